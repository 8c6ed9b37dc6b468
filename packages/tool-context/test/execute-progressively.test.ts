import { expect, test } from 'vitest'
import { defineTool, executeToolProgressively } from '@forerun/tool-context'
import { gate, settle } from './support.js'

const info = { messages: [], callId: 'call_1' }

function setUp(definition = {}) {
  const pause = gate()
  const signals = []
  const lookup = defineTool({
    name: 'lookup',
    schema: {
      type: 'object',
      properties: { query: { type: 'string' }, limit: { type: 'number' } },
    },
    execute: async ({ query, limit }, ctx) => {
      signals.push(ctx.signal)
      await ctx.sendProgress(query)
      return `q=${query}&limit=${limit ?? 20}`
    },
    ...definition,
  })
  async function* chunks() {
    yield '{"query":"tide tables"'
    yield await pause.opened
  }
  return { lookup, chunks: chunks(), signals, send: pause.open }
}

test('the tool starts before the second chunk, and the result is that of waiting', async () => {
  const { lookup, chunks, signals, send } = setUp()
  const events = []
  const { execution, finalArgs } = executeToolProgressively(lookup, chunks, info, {
    triggerFields: ['query'],
    onField: ({ field }) => events.push(field),
    onProgress: ({ attempt, data }) => events.push([attempt, data]),
  })
  await settle()
  expect([signals.length, finalArgs]).toEqual([1, { query: 'tide tables' }])
  send(', "limit": 5}')
  expect(await execution).toBe('q=tide tables&limit=5')
  expect(finalArgs).toEqual({ query: 'tide tables', limit: 5 })
  expect(events).toEqual(['query', [1, 'tide tables'], 'limit', [2, 'tide tables']])
})

test.each([
  ['the option', { early: { triggerFields: ['limit'] } }, { triggerFields: ['query'] }, 1],
  [`the tool's early`, { early: { triggerFields: ['limit'] } }, {}, 0],
  ['the first field', {}, {}, 1],
])('the trigger is %s', async (_, definition, options, starts) => {
  const { lookup, chunks, signals } = setUp(definition)
  executeToolProgressively(lookup, chunks, info, options)
  await settle()
  expect(signals).toHaveLength(starts)
})

test('a discard names its field', async () => {
  const { lookup, chunks, send } = setUp()
  const discards = []
  send(', "limit": 5}')
  await executeToolProgressively(lookup, chunks, info, { onDiscard: (e) => discards.push(e) })
    .execution
  expect(discards).toMatchObject([{ callId: 'call_1', attempt: 1, field: 'limit' }])
})

test('rerun: false keeps the early result', async () => {
  const { lookup, chunks, signals, send } = setUp()
  send(', "limit": 5}')
  const { execution } = executeToolProgressively(lookup, chunks, info, { rerun: false })
  expect([await execution, signals.length]).toEqual(['q=tide tables&limit=20', 1])
})

test.each([
  ['is cut', () => ', "limit": 5', /cut off/],
  ['fails', () => Promise.reject(new Error('socket closed')), /socket closed/],
  ['gives bytes', () => new Uint8Array(1), /not text/],
])('if the stream %s, execution rejects and the signal aborts', async (_, next, message) => {
  const { lookup, chunks, signals, send } = setUp()
  const { execution } = executeToolProgressively(lookup, chunks, info)
  send(next())
  await expect(execution).rejects.toThrow(message)
  expect(signals.map(({ aborted }) => aborted)).toEqual([true])
})

test('an abort does not wait for a stalled stream', async () => {
  const { lookup, chunks } = setUp()
  const controller = new AbortController()
  const { execution } = executeToolProgressively(lookup, chunks, {
    ...info,
    signal: controller.signal,
  })
  controller.abort()
  await expect(execution).rejects.toMatchObject({ code: 'aborted' })
})

test('bad text closes the source', async () => {
  const source = ['{oops', '}'].values()
  await expect(
    executeToolProgressively(setUp().lookup, { [Symbol.iterator]: () => source }, info).execution,
  ).rejects.toThrow()
  expect([...source]).toEqual(['}'])
})

test('a tool with needsApproval, or an unknown trigger, is refused', () => {
  expect(() => executeToolProgressively(setUp({ needsApproval: true }).lookup, [], info)).toThrow(
    /"lookup" has needsApproval/,
  )
  expect(() =>
    executeToolProgressively(setUp().lookup, [], info, { triggerFields: ['q'] }),
  ).toThrow(/"lookup" has the trigger field "q"/)
})

test('a bare object without a schema gets a clear error', () => {
  const bare = { name: 'bare', execute: () => 1 }
  expect(() => executeToolProgressively(bare, [], info)).toThrow(
    'The schema of tool "bare" must be',
  )
})
