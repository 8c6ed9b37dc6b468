import { isToolProgress, withForerun, type UIMessageOf } from '@forerun/ai-sdk'
import { defineTool, defineToolWithContext } from '@forerun/tool-context'
import {
  convertToModelMessages,
  createUIMessageStream,
  readUIMessageStream,
  Output,
  streamText,
  tool,
  type LanguageModel,
  type InferUITools,
  type ModelMessage,
  type UIMessage,
} from 'ai'
import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'

declare const model: LanguageModel
declare const messages: ModelMessage[]
const search = defineTool({ name: 'search', schema: z.object({}), execute: () => 'hits' })
const tools = {
  clock: tool({ inputSchema: z.object({ zone: z.string() }), execute: () => ({ hour: 12 }) }),
}

it("keeps the types of the app's own tools and output", async () => {
  const result = streamText(
    withForerun(
      {
        model,
        messages,
        tools,
        output: Output.object({ schema: z.object({ n: z.number() }) }),
        onStepEnd({ staticToolCalls }) {
          expectTypeOf(staticToolCalls[0]?.input).toEqualTypeOf<{ zone: string } | undefined>()
        },
      },
      { tools: [search] },
    ),
  )
  expectTypeOf((await result.staticToolResults)[0]?.output.hour).toEqualTypeOf<number | undefined>()
  expectTypeOf(await result.output).toEqualTypeOf<{ n: number }>()
})

it('takes the names of Forerun tools where options name tools', () => {
  withForerun(
    {
      model,
      tools,
      activeTools: ['clock', 'search'],
      toolChoice: { type: 'tool', toolName: 'search' },
      prepareStep: ({ stepNumber }) => (stepNumber > 0 ? { activeTools: ['search'] } : undefined),
      toolApproval: {
        search: 'denied',
        clock(input) {
          expectTypeOf(input).toEqualTypeOf<{ zone: string }>()
          return 'approved'
        },
      },
    },
    { tools: [search] },
  )
})

it('leaves the prompt for later', () => {
  const options = withForerun({ model }, { tools: [search] })
  streamText({ ...options, messages })
  streamText({ ...options, prompt: 'go' })
  // @ts-expect-error There is no prompt.
  streamText(options)
})

it('asks for the context that the tools need', () => {
  const define = defineToolWithContext<{ user: string }>()
  const who = define({ name: 'who', schema: z.object({}), execute: (_, ctx) => ctx.context.user })
  withForerun(
    { model },
    {
      tools: [who, search],
      context: { user: 'Ada' },
      hooks: { onToolEnd: ({ context }) => expectTypeOf(context.user).toBeString() },
    },
  )
  // @ts-expect-error The context is missing.
  withForerun({ model }, { tools: [who] })
})

const upload = defineTool({
  name: 'upload',
  schema: z.object({ file: z.string() }),
  progress: z.object({ percent: z.number() }),
  execute: () => ({ url: '' }),
})
const both = [search, upload]

it("types the parts of a page's messages", () => {
  const message = {} as UIMessageOf<typeof both>
  for (const part of message.parts) {
    if (part.type === 'data-progress' && part.data.toolName === 'upload')
      expectTypeOf(part.data.data).toEqualTypeOf<{ percent: number } | undefined>()
    if (part.type !== 'dynamic-tool' || part.toolName !== 'upload') continue
    if (part.state === 'input-streaming')
      expectTypeOf(part.input?.file).toEqualTypeOf<string | undefined>()
    if (part.state === 'approval-requested') expectTypeOf(part.input.file).toBeString()
    if (part.state !== 'output-available') continue
    if (isToolProgress(part.output)) expectTypeOf(part.output.data.percent).toBeNumber()
    else expectTypeOf(part.output.url).toBeString()
  }
})

it("fits the SDK's functions, also with the app's own message", () => {
  type Own = UIMessage<{ at: number }, { note: string }, InferUITools<typeof tools>>
  type Message = UIMessageOf<typeof both, Own>
  const stream = createUIMessageStream<Message>({
    execute({ writer }) {
      writer.write({ type: 'data-note', data: 'hello' })
      withForerun({ model }, { tools: both, writer })
    },
  })
  createUIMessageStream({
    execute: ({ writer }) => void withForerun({ model }, { tools: both, writer }),
  })
  readUIMessageStream<Message>({ stream })
  void convertToModelMessages([] as Message[])
  for (const part of ({} as Message).parts) {
    if (part.type === 'tool-clock' && part.state === 'output-available')
      expectTypeOf(part.output.hour).toBeNumber()
  }
})
