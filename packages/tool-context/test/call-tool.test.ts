import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { callTool, contentToText, defineTool } from '../src/index.js'

const toolOf = (definition) =>
  defineTool({ name: 't', schema: z.object({ n: z.number().default(1) }), ...definition })
const forever = () => new Promise(() => {})

test.each([
  ['a function', (args, ctx) => (ctx.sendProgress('a'), ctx.sendProgress('b'), args.n)],
  [
    'a generator',
    function* ({ n }) {
      yield* 'ab'
      return n
    },
  ],
  [
    'an async generator',
    async function* ({ n }) {
      yield* 'ab'
      return n
    },
  ],
])('runs %s, and its progress comes before the result', async (_, execute) => {
  const progress = []
  const onProgress = async ({ data }) => progress.push(await data)
  expect(await callTool(toolOf({ execute }), { n: 2 }, { onProgress })).toBe(2)
  expect(progress).toEqual(['a', 'b'])
})

test.each([
  [{ n: '3' }, 3],
  ['{"n":4}', 4],
  ['', 1],
  [undefined, 1],
])('%j is validated as if a model had written it', async (args, n) => {
  expect(await callTool(toolOf({ execute: (args) => args }), args)).toEqual({ n })
})

test.each([
  [{ n: 'x' }, 'invalid_arguments'],
  [{ n: 1n }, 'invalid_arguments'],
  [[1], 'invalid_json'],
  ['{"n":1,', 'arguments_cut'],
])('bad arguments never reach the tool, even an early one: %#', async (args, code) => {
  const execute = vi.fn()
  const tool = toolOf({ execute, early: { triggerFields: ['n'] } })
  await expect(callTool(tool, args)).rejects.toMatchObject({ code })
  expect(execute).not.toHaveBeenCalled()
})

test('the tool gets its context, and a key of its own for each call', async () => {
  const tool = toolOf({ execute: (_, { context, idempotencyKey }) => [context, idempotencyKey] })
  const [context, key] = await callTool(tool, {}, { context: 'app' })
  expect(context).toBe('app')
  expect((await callTool(tool, {}))[1]).not.toBe(key)
})

test('a throw, a timeout and an abort reject by name', async () => {
  const cause = new Error('Full.')
  const failing = callTool(toolOf({ execute: () => Promise.reject(cause) }), {})
  await expect(failing).rejects.toMatchObject({ code: 'tool_failed', cause })
  const slow = callTool(toolOf({ execute: forever, timeoutMs: 1 }), {})
  await expect(slow).rejects.toMatchObject({ code: 'tool_timeout' })
  const stop = new AbortController()
  const execute = vi.fn(() => (stop.abort(), forever()))
  const stopped = () => callTool(toolOf({ execute }), {}, { signal: stop.signal })
  await expect(stopped()).rejects.toMatchObject({ code: 'aborted' })
  await expect(stopped()).rejects.toMatchObject({ code: 'aborted' })
  expect(execute.mock.calls.map(([, ctx]) => ctx.signal.aborted)).toEqual([true])
})

describe('a call that needs approval', () => {
  const execute = vi.fn(() => 'Paid.')
  const tool = toolOf({ execute, needsApproval: ({ n }) => n > 100 })

  test.each([undefined, false, { reason: 'No.' }])('is refused with %j', async (approved) => {
    const call = callTool(tool, { n: 500 }, { approved })
    await expect(call).rejects.toMatchObject({ code: 'approval_required' })
    expect(execute).not.toHaveBeenCalled()
  })

  test('runs when approved, and others run anyway', async () => {
    expect(await callTool(tool, { n: 500 }, { approved: true })).toBe('Paid.')
    expect(await callTool(tool, { n: 5 })).toBe('Paid.')
  })
})

test('contentToText keeps text and text files, and names what it leaves out', () => {
  expect(contentToText('Plain.')).toBe('Plain.')
  const text = contentToText([
    { type: 'text', text: 'Found:' },
    { type: 'file', mediaType: 'text/csv', filename: 'a.csv', data: btoa('1,2') },
    { type: 'file', mediaType: 'application/pdf', filename: 'b.pdf', data: btoa('%PDF-') },
    { type: 'image', mediaType: 'image/png', data: 'AAAA' },
  ])
  expect(text).toMatch(
    /^Found:\n.*a\.csv.*\n1,2\n.*\n.*b\.pdf" was left out.*\n.*image was left out/,
  )
})
