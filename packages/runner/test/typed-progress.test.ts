import { afterEach, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { defineAgent, defineTool, isCallOf, run, wrapTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { callTool } from '@forerun/tool-context'

afterEach(() => vi.restoreAllMocks())

async function send(progress, updates) {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const tool = defineTool({
    name: 'upload',
    schema: z.object({}),
    progress,
    async *execute() {
      yield* updates
      return 'done'
    },
  })
  const seen = []
  const result = await callTool(tool, {}, { onProgress: ({ data }) => seen.push(data) })
  return { seen, result, logged: logged.mock.calls.flat() }
}

test('hooks get an update as its schema gives it', async () => {
  const schema = z.object({ percent: z.number().default(0) })
  const { seen, logged } = await send(schema, [{ token: 'secret' }, { percent: 5 }])
  expect(seen).toEqual([{ percent: 0 }, { percent: 5 }])
  expect(logged).toEqual([])
})

test.each([
  ['a Standard Schema', z.number()],
  ['JSON Schema', { type: 'number' }],
])('updates that do not fit %s are dropped, and the first is logged', async (_, schema) => {
  const { seen, result, logged } = await send(schema, [1, 'two', 3n, undefined, 4])
  expect({ seen, result }).toEqual({ seen: [1, 4], result: 'done' })
  expect(logged).toEqual([expect.stringMatching(/progress of tool "upload" was dropped.*number/)])
})

test('an async schema is named as the cause, and cannot fail the tool', async () => {
  const schema = z.number().refine(() => Promise.reject(new Error('down')))
  const { result, logged } = await send(schema, [1])
  expect(result).toBe('done')
  expect(logged).toEqual([expect.stringContaining('cannot be async')])
})

test('progress that is no schema is refused at definition', () => {
  const definition = { name: 't', schema: z.object({}), progress: true, execute: () => 1 }
  expect(() => defineTool(definition)).toThrow('needs progress to be a schema')
})

test('isCallOf knows a tool in events, questions and pending calls, also when it is wrapped', async () => {
  const schema = z.object({})
  const look = defineTool({ name: 'look', schema, execute: (_, ctx) => ctx.sendProgress(1) })
  const pay = defineTool({ name: 'pay', schema, needsApproval: true, execute: () => 'paid' })
  const model = scriptedModel([
    {
      toolCalls: [
        { toolName: 'look', args: {} },
        { toolName: 'pay', args: {} },
      ],
    },
  ])
  const tools = [wrapTool(look, (_args, _ctx, next) => next()), pay]
  const seen = {}
  const note = (where) => (event) =>
    void (seen[where] = [isCallOf(look, event), isCallOf(pay, event)])
  const result = await run(defineAgent({ name: 'a', model, tools }), 'go', {
    hooks: { onAgentStart: note('start'), onToolProgress: note('progress') },
    approve: note('approve'),
  })
  note('pending')(result.pending[0])
  expect(seen).toEqual({
    start: [false, false],
    progress: [true, false],
    approve: [false, true],
    pending: [false, true],
  })
})
