import { describe, expect, test } from 'vitest'
import { m, turnOf } from './helpers.js'

const LEITH = '{"port":"Leith"}'
const search = { type: 'server_tool_use', id: 'srv_1', name: 'web_search', input: {} }
const searching = [m.block(0, search), m.args(0, '{"query":'), m.args(0, '"tides"}')]

test('blocks may overlap, and need no stop', async () => {
  const { calls } = await turnOf([
    [
      m.start(),
      m.call(0, 'a', 'tides'),
      m.call(1, 'b', 'tides'),
      m.args(1, '{}'),
      m.args(0, LEITH),
      m.end('tool_use'),
    ],
  ])
  expect(calls).toEqual([
    { id: 'a', name: 'tides', args: LEITH },
    { id: 'b', name: 'tides', args: '{}' },
  ])
})

test('input may come whole, with the block or with the message', async () => {
  const block = { type: 'tool_use', id: 'a', name: 'tides', input: { port: 'Leith' } }
  const inMessage = {
    type: 'message_start',
    message: { content: [block], stop_reason: 'tool_use' },
  }
  for (const events of [
    [m.start(), m.block(0, block), m.end('tool_use')],
    [inMessage, { type: 'message_stop' }],
  ]) {
    expect(await turnOf([events])).toMatchObject({ calls: [{ args: LEITH }], reason: 'tool-calls' })
  }
})

test('the placeholder input does not stand in for arguments that were cut', async () => {
  const turn = await turnOf([[m.start(), m.call(0, 'a', 'tides'), m.end('max_tokens')]])
  expect(turn).toMatchObject({ calls: [{ args: '' }], reason: 'length' })
})

test.each(['server_tool_use', 'mcp_tool_use'])(
  "a %s is no call, even under a tool's name",
  async (type) => {
    const turn = await turnOf([
      [m.start(), m.block(0, { ...search, type, name: 'tides' }), m.args(0, LEITH), m.end()],
    ])
    expect(turn).toMatchObject({ calls: [], reason: 'stop' })
  },
)

test.each([
  ['end_turn', 'tool-calls'],
  ['pause_turn', 'tool-calls'],
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'refusal'],
  ['schema_enforcement_failed', 'filtered'],
])('%s after a call is %s', async (stop, reason) => {
  const turn = await turnOf([[m.start(), m.call(0, 'a', 'tides'), m.args(0, LEITH), m.end(stop)]])
  expect(turn.reason).toBe(reason)
})

test.each([
  ['overloaded_error', true],
  ['api_error', true],
  ['rate_limit_error', true],
  ['invalid_request_error', false],
  ['billing_error', false],
])('%s in the stream', async (type, retryable) => {
  const { error } = await turnOf([
    [m.start(), { type: 'error', error: { type, message: 'Sorry' } }],
  ])
  expect(error).toMatchObject({ code: 'model_stream_failed', providerCode: type, retryable })
})

test('a delta for a block that never started fails the turn', async () => {
  expect((await turnOf([[m.start(), m.args(3, LEITH), m.end()]])).error.code).toBe('model_protocol')
})

test('usage takes the last figures, and counts the cache as input', async () => {
  const start = m.start({
    input_tokens: 10,
    output_tokens: 1,
    cache_read_input_tokens: 60,
    cache_creation_input_tokens: 5,
  })
  const end = m.end('end_turn', {
    input_tokens: null,
    output_tokens: 30,
    output_tokens_details: { thinking_tokens: 20 },
  })
  expect((await turnOf([[start, end]])).usage).toEqual({
    inputTokens: 75,
    outputTokens: 30,
    cachedInputTokens: 60,
    cacheWriteTokens: 5,
    reasoningTokens: 20,
  })
})

describe('a turn that the server pauses', () => {
  const paused = [
    m.start({ input_tokens: 10 }),
    searching,
    m.end('pause_turn', { output_tokens: 4 }, { container: { id: 'box' } }),
  ]

  const settings = { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }

  test('goes on as one turn', async () => {
    const found = { type: 'web_search_tool_result', tool_use_id: 'srv_1', content: [] }
    const turn = await turnOf(
      [
        paused,
        [
          m.start({ input_tokens: 20 }),
          m.block(0, found),
          m.text(1, 'Noon.'),
          m.end('end_turn', { output_tokens: 3 }),
        ],
      ],
      {},
      settings,
    )
    const searched = { ...search, input: { query: 'tides' } }
    expect(turn.bodies[1].messages.at(-1)).toEqual({ role: 'assistant', content: [searched] })
    expect(turn.bodies[1].container).toBe('box')
    expect(turn).toMatchObject({
      text: 'Noon.',
      reason: 'stop',
      usage: { inputTokens: 30, outputTokens: 7 },
    })
    expect(turn.providerData.anthropicMessages.blocks).toEqual([
      searched,
      found,
      { type: 'text', text: 'Noon.' },
    ])
  })

  test('ends with length after ten more requests', async () => {
    const turn = await turnOf(Array(12).fill(paused), {}, settings)
    expect(turn.reason).toBe('length')
    expect(turn.bodies).toHaveLength(11)
  })
})
