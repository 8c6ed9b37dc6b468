// The model here is a generator in this process, so that HTTP cannot hide the cost of an element.
import { deepStrictEqual, ok } from 'node:assert'
import { setImmediate as nextTask } from 'node:timers/promises'
import { defineAgent, defineTool, run, type Model } from '@forerun/runner'
import { z } from 'zod'
import { cpuMs } from '../measure.js'
import { serve } from '../workers.js'

const ELEMENTS_PER_ROUND = 10_000

await serve(async (count: number) => {
  const rows = Array.from({ length: count }, (_, id) => ({
    id,
    name: `row ${id}`,
    tags: ['a', 'b'],
  }))
  const deltas = [...rows.map((row, id) => `${id ? ',' : '{"rows":['}${JSON.stringify(row)}`), ']}']
  let read = 0

  const model: Model = {
    async *stream({ messages }) {
      if (messages.length === 1) {
        yield { type: 'tool-call-start', callId: 'call', toolName: 'insert' }
        for (const delta of deltas) {
          if (delta === ']}') ok(read === count, 'The tool did not get each element as it came')
          yield { type: 'tool-call-delta', callId: 'call', delta }
          await nextTask()
        }
      }
      yield { type: 'finish', reason: 'stop' }
    },
  }
  const row = z.object({ id: z.number().int(), name: z.string(), tags: z.array(z.string()) })
  const insert = defineTool({
    name: 'insert',
    schema: z.object({ rows: z.array(row) }),
    early: { triggerFields: [] },
    async execute(_, ctx) {
      for await (const { id, name } of ctx.items('rows'))
        ok(id === read++ && name === rows[id]?.name)
    },
  })
  const agent = defineAgent({ name: 'bench', model, tools: [insert] })

  async function once(): Promise<void> {
    read = 0
    const { calls } = await run(agent, 'go')
    deepStrictEqual([read, calls[0]?.status, calls[0]?.attempts], [count, 'ok', 1])
  }
  const round = () => cpuMs(once, ELEMENTS_PER_ROUND / count)
  await round()
  return round
})
