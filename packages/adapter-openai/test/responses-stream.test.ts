import { describe, expect, test } from 'vitest'
import { responses as r, responsesTurn, tools } from './helpers.js'

const LEITH = '{"port":"Leith"}'
const BREST = '{"port":"Brest"}'
const added = r.added(0, r.call('a', 'tides'))
const whole = r.call('a', 'tides', LEITH, { status: 'completed' })
const argsDone = (args) => r.event('function_call_arguments.done', 0, { arguments: args })
const completed = (...output) => r.end('completed', { output })

describe('a call and its arguments', () => {
  test.each([
    [
      'an item id that changes',
      [added, r.args(0, '{"port":', 'x'), r.args(0, '"Leith"}', 'y'), r.end()],
    ],
    ['a call id that changes', [added, r.args(0, LEITH), completed({ ...whole, call_id: 'z' })]],
    ['only in arguments.done', [added, argsDone(LEITH), r.end()]],
    ['only in the finished item', [r.done(0, whole), completed(whole)]],
    ['only in the last event', [completed(whole)]],
    ['the rest in the last event', [added, r.args(0, '{"port":"Le'), completed(whole)]],
    ['whole in the new item', [r.added(0, whole), r.done(0, whole), r.end()]],
    [
      'a placeholder in the new item',
      [r.added(0, r.call('a', 'tides', '{}')), r.args(0, LEITH), completed(whole)],
    ],
    [
      'a name that comes last',
      [r.added(0, r.call('a', '')), r.args(0, LEITH), r.done(0, whole), r.end()],
    ],
    [
      'a final text with other spaces',
      [added, r.args(0, LEITH), argsDone('{ "port": "Leith" }'), r.end()],
    ],
    [
      'encoded twice',
      [
        added,
        r.args(0, JSON.stringify(LEITH)),
        r.done(0, { ...whole, arguments: JSON.stringify(LEITH) }),
        completed({ ...whole, arguments: JSON.stringify(LEITH) }),
      ],
    ],
  ])('%s', async (_name, events) => {
    expect(await responsesTurn(events)).toMatchObject({
      calls: [{ id: 'a', name: 'tides', args: LEITH }],
      reason: 'tool-calls',
    })
  })

  test('calls without indexes are told apart by id', async () => {
    const second = r.call('b', 'tides', BREST)
    const { calls } = await responsesTurn([
      r.added(undefined, r.call('a', 'tides')),
      r.added(undefined, r.call('b', 'tides')),
      r.args(undefined, LEITH, 'a'),
      r.args(undefined, BREST, 'b'),
      r.done(undefined, whole),
      r.done(undefined, second),
      completed(whole, second),
    ])
    expect(calls.map(({ id, args }) => id + args)).toEqual([`a${LEITH}`, `b${BREST}`])
  })

  test.each([[[argsDone(LEITH), r.end()]], [[completed(whole)]]])(
    'a final text that contradicts the deltas fails the turn',
    async (rest) => {
      const { error } = await responsesTurn([added, r.args(0, '{"port":"Br'), rest])
      expect(error).toMatchObject({
        code: 'model_protocol',
        message: expect.stringContaining('contradict'),
      })
    },
  )

  test("a server's own tool is no call", async () => {
    const search = { type: 'web_search_call', id: 'ws_1', status: 'completed' }
    const turn = await responsesTurn([r.added(0, search), r.done(0, search), completed(search)])
    expect(turn).toMatchObject({ calls: [], reason: 'stop' })
  })
})

describe('how the turn ends', () => {
  const cut = [added, r.args(0, '{"port":"Le'), argsDone('{"port":"Le')]

  test.each([
    ['max_output_tokens', 'length'],
    ['reasoning_deadline_exceeded', 'length'],
    ['content_filter', 'filtered'],
  ])('incomplete for %s', async (why, reason) => {
    const turn = await responsesTurn([
      cut,
      r.end('incomplete', { incomplete_details: { reason: why } }),
    ])
    expect(turn).toMatchObject({ reason, calls: [{ args: '{"port":"Le' }] })
  })

  test('a response that spent all its tokens was cut, whatever its status', async () => {
    const end = r.end('completed', { usage: { input_tokens: 5, output_tokens: 16 } })
    expect((await responsesTurn([cut, end], {}, { max_output_tokens: 16 })).reason).toBe('length')
    expect((await responsesTurn([end], {}, { max_output_tokens: 17 })).reason).toBe('stop')
  })

  test.each([
    [{ type: 'error', code: 'server_error', message: 'Down' }, 'server_error', true],
    [
      { type: 'error', error: { code: 'insufficient_quota', message: 'Down' } },
      'insufficient_quota',
      false,
    ],
    [
      r.end('failed', { error: { code: 'rate_limit_exceeded', message: 'Down' } }),
      'rate_limit_exceeded',
      true,
    ],
  ])('the error %j', async (event, providerCode, retryable) => {
    const { error } = await responsesTurn([event])
    expect(error).toMatchObject({ code: 'model_stream_failed', providerCode, retryable })
    expect(error.message).toContain('Down')
  })

  test('a refusal is text', async () => {
    const turn = await responsesTurn([r.event('refusal.delta', 0, { delta: 'No.' }), r.end()])
    expect(turn).toMatchObject({ text: 'No.', reason: 'refusal' })
  })
})

test('text that the deltas left out comes from the last event, once', async () => {
  const message = r.message('High at noon')
  expect((await responsesTurn([r.text(0, 'High'), completed(message)])).text).toBe('High at noon')
  expect((await responsesTurn([r.done(0, message), completed(message)])).text).toBe('High at noon')
})

test('commentary stays out of a structured answer', async () => {
  const events = [
    r.done(0, r.message('One moment.', { phase: 'commentary' })),
    r.done(1, r.message(LEITH, { phase: 'final_answer' })),
    r.end(),
  ]
  const output = { name: 'answer', schema: tools[0].schema }
  expect(await responsesTurn(events, { output })).toMatchObject({
    text: LEITH,
    reasoning: 'One moment.',
  })
})

test('usage has cached and reasoning tokens', async () => {
  const usage = {
    input_tokens: 100,
    output_tokens: 30,
    input_tokens_details: { cached_tokens: 60, cache_write_tokens: 5 },
    output_tokens_details: { reasoning_tokens: 20 },
  }
  expect((await responsesTurn([r.end('completed', { usage })])).usage).toEqual({
    inputTokens: 100,
    outputTokens: 30,
    cachedInputTokens: 60,
    cacheWriteTokens: 5,
    reasoningTokens: 20,
  })
})
