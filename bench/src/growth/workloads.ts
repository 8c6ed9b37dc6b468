// The model here is a generator in this process, so that HTTP cannot hide the runner's own cost.
import { deepStrictEqual, ok } from 'node:assert'
import { setImmediate as nextTask } from 'node:timers/promises'
import {
  defineAgent,
  defineTool,
  run,
  type Model,
  type ModelEvent,
  type Tool,
} from '@forerun/runner'
import { z } from 'zod'

/** Work of any size. */
export interface Workload {
  /** The smaller of the two sizes that are measured. */
  size: number
  /** Gives a function that does one run, and rejects unless all of the work was done. */
  prepare(size: number): () => Promise<void>
}

/** The deltas of each call of each turn. */
type Script = string[][][]

const list = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index))

/** Plays `script` to one tool. Each delta comes in a task of its own, as from a network. */
function play(script: Script, tool: Tool): () => Promise<void> {
  let turn = 0
  const model: Model = {
    async *stream(): AsyncGenerator<ModelEvent> {
      const calls = script[turn++] ?? []
      for (const [index, deltas] of calls.entries()) {
        const callId = `call_${turn}_${index}`
        yield { type: 'tool-call-start', callId, toolName: tool.name }
        for (const delta of deltas) {
          yield { type: 'tool-call-delta', callId, delta }
          await nextTask()
        }
      }
      if (calls.length === 0) yield { type: 'text-delta', delta: 'Done.' }
      yield { type: 'finish', reason: calls.length > 0 ? 'tool-calls' : 'stop' }
    },
  }
  const agent = defineAgent({ name: 'bench', model, tools: [tool] })
  const count = script.flat().length
  return async () => {
    turn = 0
    const { calls } = await run(agent, 'go', { maxTurns: Infinity })
    const done = calls.filter(({ status, attempts }) => status === 'ok' && attempts === 1)
    deepStrictEqual(done.length, count)
    ok((calls[0]?.headStartMs ?? 0) > 0, 'The tool did not start early')
  }
}

const READ = ['{"path":', '"a.txt"', '}']

function reader(sequential: boolean): Tool {
  const schema = z.object({ path: z.string() })
  const early = { triggerFields: ['path'] } as const
  return defineTool({ name: 'read', schema, early, sequential, execute: ({ path }) => path })
}

const turns = (size: number) =>
  play(
    list(size, () => [READ]),
    reader(false),
  )

const calls = (sequential: boolean) => (size: number) =>
  play([list(size, () => READ)], reader(sequential))

/** One call whose tool awaits each field as it comes. */
const fields = (kind: 'zod' | 'json') => (size: number) => {
  const names = list(size, (index) => `field_${index}`)
  const shape = <T>(value: T) => Object.fromEntries(names.map((name) => [name, value]))
  const options = {
    name: 'fill',
    early: { triggerFields: [] },
    async execute(_: unknown, ctx: { field(name: string): Promise<unknown> }) {
      for (const name of names) ok((await ctx.field(name)) === name)
    },
  }
  const tool =
    kind === 'zod'
      ? defineTool({ ...options, schema: z.object(shape(z.string())) })
      : defineTool({
          ...options,
          schema: { type: 'object', properties: shape({ type: 'string' }), required: names },
        })
  const deltas = names.map((name, index) => `${index ? ',' : '{'}"${name}":"${name}"`)
  return play([[[...deltas, '}']]], tool)
}

/** One call whose tool reads each element of a list as it comes. */
function items(size: number) {
  const rows = list(size, (id) => ({ id, name: `row ${id}`, tags: ['a', 'b'] }))
  const row = z.object({ id: z.number().int(), name: z.string(), tags: z.array(z.string()) })
  const tool = defineTool({
    name: 'insert',
    schema: z.object({ rows: z.array(row) }),
    early: { triggerFields: [] },
    async execute(_, ctx) {
      let read = 0
      for await (const { id } of ctx.items('rows')) ok(id === read++)
      ok(read === size)
    },
  })
  const deltas = rows.map((one, id) => `${id ? ',' : '{"rows":['}${JSON.stringify(one)}`)
  return play([[[...deltas, ']}']]], tool)
}

export const WORKLOADS = {
  turns: { size: 100, prepare: turns },
  'calls in one turn': { size: 100, prepare: calls(false) },
  'sequential calls in one turn': { size: 100, prepare: calls(true) },
  'fields, with Zod': { size: 1000, prepare: fields('zod') },
  'fields, with JSON Schema': { size: 1000, prepare: fields('json') },
  'items of a list': { size: 1000, prepare: items },
} satisfies Record<string, Workload>

export type WorkloadName = keyof typeof WORKLOADS
