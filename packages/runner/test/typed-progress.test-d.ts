import { describe, expectTypeOf, test } from 'vitest'
import { z } from 'zod'
import {
  agentAsTool,
  defineAgent,
  defineTool,
  defineToolWithContext,
  isCallOf,
  run,
  runStreamed,
  wrapTool,
  type Agent,
  type Tool,
  type ToolContext,
  type ToolsOf,
  type ToolTypes,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'

const model = scriptedModel([])
const schema = z.object({ file: z.string() })
const progress = z.object({ stage: z.enum(['read', 'write']), done: z.number().default(0) })
type Progress = z.output<typeof progress>

const convert = defineTool({
  name: 'convert',
  schema,
  progress,
  async *execute({ file }) {
    yield { stage: 'read' }
    return { pages: file.length }
  },
})
const refund = defineTool({
  name: 'refund',
  schema: z.object({ amount: z.number() }),
  progress: z.string(),
  execute: (_, ctx: ToolContext<{ user: string }>) => ctx.context.user,
})

describe('a progress schema', () => {
  test('types sendProgress, and leaves the result alone', () => {
    const tool = defineTool({
      name: 't',
      schema,
      progress,
      async execute(_, { sendProgress }) {
        await sendProgress({ stage: 'write', done: 1 })
        // @ts-expect-error -- no such stage
        await sendProgress({ stage: 'wirte' })
        return { next: 'page' }
      },
      toModelOutput: ({ next }) => next,
    })
    expectTypeOf<ToolTypes<typeof tool>['result']>().toEqualTypeOf<{ next: string }>()
  })

  test('takes a function that returns nothing, or anything', () => {
    defineTool({ name: 't', schema, progress, execute() {} })
    defineTool({ name: 't', schema, progress, execute: (): unknown => 1 })
    defineTool({ name: 't', schema, progress, execute: () => JSON.parse('1') })
  })

  test('types yield', () => {
    defineTool({
      name: 't',
      schema,
      progress,
      // @ts-expect-error -- not an update
      async *execute() {
        yield 'half'
      },
    })
    defineTool({
      name: 't',
      schema,
      progress,
      *execute() {
        yield { stage: 'read' }
      },
    })
  })

  test('may be JSON Schema, and goes with a typed context', () => {
    const tool = defineToolWithContext<{ user: string }>()({
      name: 't',
      schema,
      progress: { type: 'number' },
      execute: (_, ctx) => expectTypeOf(ctx.sendProgress).parameter(0).toEqualTypeOf<number>(),
    })
    expectTypeOf<ToolTypes<typeof tool>['progress']>().toEqualTypeOf<number>()
  })

  test('is optional', () => {
    const tool = defineTool({ name: 't', schema, execute: (_, ctx) => ctx.sendProgress(Symbol()) })
    expectTypeOf<ToolTypes<typeof tool>['progress']>().toBeUnknown()
  })
})

describe('isCallOf', () => {
  const agent = defineAgent({ name: 'a', model, tools: [convert, refund] })
  const context = { user: 'ada' }

  test('narrows in hooks, approve and pending', async () => {
    const result = await run(agent, 'hi', {
      context,
      hooks: {
        onToolProgress(event) {
          if (isCallOf(convert, event)) expectTypeOf(event.data).toEqualTypeOf<Progress>()
          else if (isCallOf(refund, event)) expectTypeOf(event.data).toEqualTypeOf<string>()
          else expectTypeOf(event.data).toBeUnknown()
        },
        onToolEnd(event) {
          if (!isCallOf(convert, event)) return
          expectTypeOf(event.result).toEqualTypeOf<{ pages: number } | undefined>()
          if (event.status === 'ok') expectTypeOf(event.result.pages).toBeNumber()
        },
      },
      approve: (request) => isCallOf(refund, request) && request.args.amount < 100,
    })
    for (const call of result.pending) {
      if (isCallOf(refund, call)) expectTypeOf(call.args).toEqualTypeOf<{ amount: number }>()
    }
    for (const call of result.calls) {
      // @ts-expect-error -- these are the model's own arguments, which may be invalid
      if (isCallOf(refund, call)) call.args.amount.toFixed()
    }
  })

  test('narrows in the stream, before or after the tag', async () => {
    for await (const event of runStreamed(agent, 'hi', { context })) {
      if (event.type === 'tool-progress' && isCallOf(convert, event))
        expectTypeOf(event.data).toEqualTypeOf<Progress>()
      if (isCallOf(convert, event) && event.type === 'tool-progress')
        expectTypeOf(event.data).toEqualTypeOf<Progress>()
      if (!isCallOf(convert as Tool, event) && event.type === 'tool-progress')
        expectTypeOf(event.attempt).toBeNumber()
    }
  })
})

describe('types that are carried', () => {
  type Converts = {
    name: 'convert'
    args: { file: string }
    result: { pages: number }
    progress: Progress
  }

  test('by a tool, also when it is wrapped or copied', () => {
    const wrapped = wrapTool(convert, (_args, _ctx, next) => next())
    const copied = { ...convert, timeoutMs: 5 }
    expectTypeOf<ToolTypes<typeof convert>>().toEqualTypeOf<Converts>()
    expectTypeOf<ToolTypes<typeof wrapped>>().toEqualTypeOf<Converts>()
    expectTypeOf<ToolTypes<typeof copied>>().toEqualTypeOf<Converts>()
  })

  test('by an agent, with the tools of its handoffs', () => {
    const billing = defineAgent({ name: 'b', model, tools: [refund] })
    const talker = defineAgent({ name: 'c', model })
    const ask = agentAsTool(talker, { name: 'ask' })
    const agent = defineAgent({
      name: 'a',
      model,
      tools: [convert, ask],
      handoffs: [billing, talker],
    })
    type Names<A> = ToolTypes<ToolsOf<A>>['name']
    expectTypeOf<Names<typeof agent>>().toEqualTypeOf<'convert' | 'ask' | 'refund'>()
    const copied = { ...billing, model }
    expectTypeOf<Names<typeof copied>>().toEqualTypeOf<'refund'>()
    expectTypeOf<Names<Agent>>().toEqualTypeOf<string>()
    const annotated: Agent<{ user: string }, string> = agent
    const tools: Tool<{ user: string }>[] = [convert, refund, ...annotated.tools]
    const mixed = defineAgent({ name: 'm', model, tools: [convert, ...tools] })
    expectTypeOf<
      Extract<ToolTypes<ToolsOf<typeof mixed>>, { name: 'convert' }>
    >().toEqualTypeOf<Converts>()
  })
})
