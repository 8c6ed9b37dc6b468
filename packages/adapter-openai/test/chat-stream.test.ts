import { describe, expect, test } from 'vitest'
import { chat, chatTurn, modelTool } from './helpers.js'

const LEITH = '{"port":"Leith"}'
const BREST = '{"port":"Brest"}'
const invented = expect.stringMatching(/^[a-z0-9]{9}$/)
const call = (id, name, args) => ({ id, name, args })
const turnOf = (deltas, request?, settings?) =>
  chatTurn([deltas.map(chat.call), chat.end('tool_calls')], request, settings)

describe('which call a delta belongs to', () => {
  const two = [call('a', 'tides', LEITH), call('b', 'tides', BREST)]
  const one = [call('a', 'tides', LEITH)]
  const [head, tail] = ['{"port":', '"Leith"}']
  const a = { index: 0, id: 'a', name: 'tides' }

  test.each([
    ['no index', [{ id: 'a', name: 'tides', args: head }, { args: tail }, two[1]], two],
    [
      'index 0 on every call',
      [
        { ...a, args: LEITH },
        { index: 0, id: 'b', name: 'tides' },
        { index: 0, args: BREST },
      ],
      two,
    ],
    [
      'an index that starts at 1',
      [
        { ...a, index: 1, args: head },
        { index: 1, args: tail },
      ],
      one,
    ],
    [
      'calls that interleave',
      [
        { ...a, args: head },
        { ...two[1], index: 1 },
        { index: 0, args: tail },
      ],
      two,
    ],
    [
      'calls that interleave by id alone',
      [{ ...two[0], args: head }, two[1], { id: 'a', args: tail }],
      two,
    ],
    [
      'an id that changes',
      [
        { ...a, args: head },
        { index: 0, id: 'other', args: tail },
      ],
      one,
    ],
    [
      'an empty id and name on later deltas',
      [
        { ...a, args: head },
        { index: 0, id: '', name: '', args: tail },
      ],
      one,
    ],
    [
      'the name in every delta',
      [
        { ...a, args: head },
        { index: 0, name: 'tides', args: tail },
      ],
      one,
    ],
    [
      'the id and name in every delta',
      [
        { ...a, args: head },
        { ...a, args: tail },
      ],
      one,
    ],
    [
      'the name after the arguments',
      [
        { index: 0, id: 'a', args: head },
        { index: 0, name: 'tides', args: tail },
      ],
      one,
    ],
    [
      'a name in pieces',
      [
        { ...a, name: 'ti' },
        { index: 0, name: 'des' },
        { index: 0, args: LEITH },
      ],
      one,
    ],
    [
      'a name in pieces among arguments',
      [
        { ...a, name: 'ti', args: head },
        { index: 0, name: 'des', args: tail },
      ],
      one,
    ],
    [
      'an entry that holds nothing',
      [
        { ...a, args: LEITH },
        { index: 1, args: '' },
      ],
      one,
    ],
    [
      'one id for two calls',
      [
        { ...a, args: LEITH },
        { ...a, index: 1, args: BREST },
      ],
      [one[0], call(invented, 'tides', BREST)],
    ],
    [
      'neither ids nor indexes',
      [
        { name: 'tides', args: LEITH },
        { name: 'tides', args: BREST },
        { name: 'wind', args: BREST },
      ],
      [
        call(invented, 'tides', LEITH),
        call(invented, 'tides', BREST),
        call(invented, 'wind', BREST),
      ],
    ],
    ['a name that never comes', [{ index: 0, id: 'a', args: LEITH }], [call('a', '', LEITH)]],
  ])('%s', async (_name, deltas, expected) => {
    expect((await turnOf(deltas)).calls).toEqual(expected)
  })

  test('a name waits while it may grow into the name of another tool', async () => {
    const tools = [modelTool('get', 'port'), modelTool('get_all', 'port')]
    const { calls } = await turnOf(
      [
        { ...a, name: 'get' },
        { index: 0, name: '_all', args: LEITH },
        { index: 1, id: 'b', name: 'get' },
      ],
      { tools },
    )
    expect(calls).toEqual([call('a', 'get_all', LEITH), call('b', 'get', '')])
  })

  test('a known name starts the call before any argument', async () => {
    const { calls, error } = await chatTurn([chat.call(a)])
    expect(calls).toEqual([call('a', 'tides', '')])
    expect(error.code).toBe('model_stream_cut')
  })
})

describe('the arguments', () => {
  const argsOf = async (pieces, settings?) => {
    const deltas = pieces.map((args) => ({ index: 0, id: 'a', name: 'tides', args }))
    return turnOf(deltas, {}, settings)
  }

  test.each([
    ['nothing', [''], ''],
    ['null', ['nu', 'll'], '{}'],
    ['a bare {}', ['{', '}'], '{}'],
    ['a placeholder first', ['{}', '{"port":', '"Leith"}'], LEITH],
    ['a placeholder in pieces, with spaces', ['{ ', '}', ' ', '{', '"port":"Leith"}'], LEITH],
    ['null as the placeholder', ['null', LEITH], LEITH],
    ['an object as the placeholder', [{}, LEITH], LEITH],
    ['an object', [{ port: 'Leith' }], LEITH],
    ['encoded twice', [...JSON.stringify(LEITH)], LEITH],
    ['a string that never closes', ['"{\\"port'], '"{\\"port'],
    ['two objects, left for the runner to refuse', [LEITH, BREST], LEITH + BREST],
    ['a piece that begins like the text so far', ['{"a":', '{"a":1}}'], '{"a":{"a":1}}'],
  ])('%s', async (_name, pieces, expected) => {
    expect((await argsOf(pieces)).calls[0].args).toBe(expected)
  })

  test('cumulative arguments, when asked for', async () => {
    const settings = { cumulativeArguments: true }
    const good = await argsOf(['{}', '{"port"', '{"port":"Lei', LEITH, LEITH], settings)
    expect(good.calls[0].args).toBe(LEITH)
    expect(good.body).not.toHaveProperty('cumulativeArguments')
    expect((await argsOf(['{"port":"Lei', BREST], settings)).error.code).toBe('model_protocol')
  })

  test('a {} at a cut does not count as the arguments', async () => {
    const { calls } = await chatTurn([
      chat.call({ index: 0, id: 'a', name: 'tides', args: '{}' }),
      chat.call({ index: 1, id: 'b', name: 'tides', args: '{}' }),
      chat.end('length'),
    ])
    expect(calls.map(({ args }) => args)).toEqual(['{}', ''])
  })

  test('the {} of a tool without fields goes out when the next call begins', async () => {
    const { calls } = await chatTurn([
      chat.call({ index: 0, id: 'a', name: 'ports', args: '{}' }),
      chat.call({ index: 1, id: 'b', name: 'tides' }),
    ])
    expect(calls[0].args).toBe('{}')
  })
})

describe('how the turn ends', () => {
  const whole = chat.call({ index: 0, id: 'a', name: 'tides', args: LEITH })
  const open = chat.call({ index: 0, id: 'a', name: 'tides', args: '{"port":"Le' })

  test.each([
    ['stop with calls', [whole, chat.end('stop')], 'tool-calls'],
    ['tool_calls without any', [chat.text('Hi'), chat.end('tool_calls')], 'stop'],
    ['[DONE] alone after whole calls', [whole, '[DONE]'], 'tool-calls'],
    ['a reason without [DONE]', [whole, chat.end('tool_calls')[0]], 'tool-calls'],
    [
      'a cut that only the native reason tells',
      [open, chat.end('tool_calls', { native_finish_reason: 'MAX_TOKENS' })],
      'length',
    ],
    ['a cut, then another reason', [open, chat.end('length')[0], chat.end('stop')], 'length'],
    ['a filter', [whole, chat.end('content_filter')], 'filtered'],
  ])('%s', async (_name, events, reason) => {
    expect((await chatTurn(events)).reason).toBe(reason)
  })

  test.each([
    ['[DONE] alone in an open call', [open, '[DONE]'], 'model_stream_cut', true],
    ['no reason and no [DONE]', [whole], 'model_stream_cut', true],
    ['nothing but [DONE]', ['[DONE]'], 'model_stream_cut', true],
    ['the reason "error"', [open, chat.end('error')], 'model_stream_failed', true],
    [
      'an error after the reason',
      [chat.end('length')[0], { error: { code: 400, message: 'No' } }],
      'model_stream_failed',
      false,
    ],
    [
      'an error on the choice',
      [chat.end('error', { error: { code: 502, message: 'Down' } })],
      'model_stream_failed',
      true,
    ],
    [
      'an error as the whole event',
      [{ object: 'error', code: 503, message: 'Down' }],
      'model_stream_failed',
      true,
    ],
    ['calls that are not a list', [chat.delta({ tool_calls: 7 })], 'model_protocol', false],
  ])('%s', async (_name, events, code, retryable) => {
    expect((await chatTurn(events)).error).toMatchObject({ code, retryable })
  })

  test('a refusal is text', async () => {
    const turn = await chatTurn([
      chat.delta({ refusal: 'No' }),
      chat.delta({ refusal: '.' }),
      chat.end(),
    ])
    expect(turn).toMatchObject({ text: 'No.', reason: 'refusal' })
  })
})

test.each([
  [{ reasoning_content: 'Hm', reasoning: 'Hm', content: 'Hi' }],
  [{ reasoning: 'Hm', content: 'Hi' }],
  [
    {
      content: [
        { type: 'thinking', thinking: [{ text: 'Hm' }] },
        { type: 'text', text: 'Hi' },
      ],
    },
  ],
])('reasoning in %j', async (delta) => {
  expect(await chatTurn([chat.delta(delta), chat.end()])).toMatchObject({
    reasoning: 'Hm',
    text: 'Hi',
  })
})

test.each([
  ['within the completion', 30, 130],
  ['beside the completion', 10, 130],
])('usage is the last figure, with reasoning counted %s', async (_name, completion, total) => {
  const usage = {
    prompt_tokens: 100,
    completion_tokens: completion,
    total_tokens: total,
    prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 5 },
    completion_tokens_details: { reasoning_tokens: 20 },
  }
  const [reason, done] = chat.end()
  const turn = await chatTurn([
    { ...reason, usage: { prompt_tokens: 1 } },
    { choices: [], usage },
    done,
  ])
  expect(turn.usage).toEqual({
    inputTokens: 100,
    outputTokens: 30,
    cachedInputTokens: 60,
    cacheWriteTokens: 5,
    reasoningTokens: 20,
  })
})
