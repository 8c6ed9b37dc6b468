import { expectTypeOf, test } from 'vitest'
import { z } from 'zod'
import {
  agentAsTool,
  defineAgent,
  defineTool,
  run,
  runStreamed,
  type Agent,
  type RunHooks,
  type ToolContext,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'

const model = scriptedModel([])
const plain = defineTool({ name: 'plain', schema: z.object({ a: z.string() }), execute: () => 1 })
const personal = defineTool({
  name: 'personal',
  schema: z.object({}),
  execute: (_, ctx: ToolContext<{ user: string }>) => ctx.context.user,
})

test('the output is text by default', async () => {
  const result = await run(defineAgent({ name: 'a', model, tools: [plain] }), 'hi')
  expectTypeOf(result.output).toEqualTypeOf<string>()
})

test('structured output is typed once the run has completed', async () => {
  const agent = defineAgent({ name: 'a', model, output: z.object({ n: z.number() }) })
  const result = await run(agent, 'hi')
  expectTypeOf(result.output).toEqualTypeOf<{ n: number } | undefined>()
  if (result.status === 'completed') expectTypeOf(result.output).toEqualTypeOf<{ n: number }>()
})

test('the output includes that of each agent that may take over', async () => {
  const billing = defineAgent({ name: 'b', model, output: z.object({ n: z.number() }) })
  const result = await run(defineAgent({ name: 'a', model, handoffs: [billing] }), 'hi')
  if (result.status === 'completed')
    expectTypeOf(result.output).toEqualTypeOf<string | { n: number }>()
})

test('handoffs may differ in output, and pass on their need of a context', async () => {
  const counter = defineAgent({ name: 'b', model, output: z.object({ n: z.number() }) })
  const talker = defineAgent({ name: 'c', model, tools: [personal] })
  const agent = defineAgent({ name: 'a', model, handoffs: [counter, talker] })
  const result = await run(agent, 'hi', { context: { user: 'a' } })
  if (result.status === 'completed')
    expectTypeOf(result.output).toEqualTypeOf<string | { n: number }>()
  // @ts-expect-error -- the context is missing
  run(agent, 'hi')
})

test('agents can name each other, with one annotation', async () => {
  const a: Agent<unknown, string> = defineAgent({ name: 'a', model, handoffs: () => [b] })
  const b = defineAgent({ name: 'b', model, handoffs: [a] })
  expectTypeOf((await run(b, 'hi')).output).toEqualTypeOf<string>()
})

test('a tool that needs a context makes the run need it', () => {
  const hooks: RunHooks = {}
  const inner = defineAgent({ name: 'i', model, tools: [plain, personal], hooks })
  const agent = defineAgent({ name: 'a', model, tools: [plain, agentAsTool(inner, { name: 'i' })] })
  run(agent, 'hi', {
    context: { user: 'a' },
    hooks: { onToolEnd: ({ context }) => expectTypeOf(context).toEqualTypeOf<{ user: string }>() },
  })
  run(agent, 'hi', { context: { user: 'a' }, hooks })
  // @ts-expect-error -- the context is missing
  run(agent, 'hi')
  // @ts-expect-error -- the context has the wrong type
  run(agent, 'hi', { context: { user: 1 } })
})

test('events narrow by their tag', async () => {
  for await (const event of runStreamed(defineAgent({ name: 'a', model }), 'hi')) {
    if (event.type === 'text-delta') expectTypeOf(event.delta).toEqualTypeOf<string>()
    if (event.type === 'tool-progress') expectTypeOf(event.attempt).toEqualTypeOf<number>()
    if (event.type === 'tool-end' && event.status !== 'ok')
      expectTypeOf(event.error.message).toBeString()
  }
})
