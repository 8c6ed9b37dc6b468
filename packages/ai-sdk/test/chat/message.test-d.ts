import { chatHandler, type ChatMessage } from '@forerun/ai-sdk/chat'
import { defineAgent, defineTool, type Model } from '@forerun/runner'
import { createThreads, memoryStore } from '@forerun/threads'
import type { AbstractChat, UIMessage } from 'ai'
import { expectTypeOf, test } from 'vitest'
import { z } from 'zod'

declare const model: Model

const build = defineTool({
  name: 'build',
  schema: z.object({ target: z.string() }),
  progress: z.object({ done: z.number() }),
  execute: () => ({ files: 3 }),
})
const refund = defineTool({
  name: 'refund',
  schema: z.object({ cents: z.number() }),
  progress: z.string(),
  execute: () => true,
})
const billing = defineAgent({ name: 'billing', model, tools: [refund] })
export const builder = defineAgent({ name: 'builder', model, tools: [build] })
const desk = defineAgent({ name: 'desk', model, tools: [build], handoffs: [billing] })

type Message = ChatMessage<typeof desk>
type NamesIn<Each extends ChatMessage> = Extract<
  Each['parts'][number],
  { toolName: string }
>['toolName']
declare const part: Message['parts'][number]

test('a chat takes it', () => {
  expectTypeOf<Message>().toExtend<UIMessage>()
  expectTypeOf<AbstractChat<Message>['messages']>().toEqualTypeOf<Message[]>()
  const send = (chat: AbstractChat<Message>) => chat.sendMessage({ text: 'Hi' })
  expectTypeOf(send).returns.resolves.toBeVoid()
})

test("a tool's name narrows its input, output and progress", () => {
  if (part.type === 'dynamic-tool' && part.toolName === 'build') {
    if (part.state === 'output-available') {
      expectTypeOf(part.input).toEqualTypeOf<{ target: string }>()
      expectTypeOf(part.output).toEqualTypeOf<{ files: number }>()
    }
    if (part.state === 'input-streaming') {
      expectTypeOf(part.input?.target).toEqualTypeOf<string | undefined>()
    }
  }
  if (part.type === 'data-progress' && part.data.toolName === 'build') {
    expectTypeOf(part.data.data).toEqualTypeOf<{ done: number } | undefined>()
    expectTypeOf(part.data.background).toEqualTypeOf<true | undefined>()
  }
})

test('it has the tools of handoffs, and of each agent of a union', () => {
  expectTypeOf<NamesIn<Message>>().toEqualTypeOf<'build' | 'refund'>()
  expectTypeOf<NamesIn<ChatMessage<typeof builder>>>().toEqualTypeOf<'build'>()
  type Both = ChatMessage<typeof builder | typeof billing>
  expectTypeOf<NamesIn<Both>>().toEqualTypeOf<'build' | 'refund'>()
  expectTypeOf<NamesIn<ChatMessage>>().toEqualTypeOf<string>()
})

test('only a refused or failed answer has a reason', () => {
  const reasonOf = ({ metadata }: Message) => metadata?.status === 'refused' && metadata.reason
  expectTypeOf(reasonOf).returns.toEqualTypeOf<string | false>()
})

test('the handler needs to know who is asking', () => {
  const threads = createThreads({ agent: desk, store: memoryStore() })
  expectTypeOf(
    chatHandler(threads, { userId: () => 'ann' }),
  ).returns.resolves.toEqualTypeOf<Response>()
  // @ts-expect-error -- userId is required
  chatHandler(threads, {})
})
