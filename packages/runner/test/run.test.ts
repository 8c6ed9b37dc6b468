import { getEventListeners } from 'node:events'
import { inspect } from 'node:util'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { defineAgent, ForerunError, formatTimeline, ModelError, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import {
  agentOf,
  calls,
  delta,
  failure,
  finish,
  gate,
  never,
  resultsOf,
  settle,
  start,
  tool,
  whole,
} from './support.js'

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const onFakeClock = async (work) => {
  vi.useFakeTimers()
  const promise = work()
  await vi.runAllTimersAsync()
  return promise
}

afterEach(() => vi.useRealTimers())

describe('a run', () => {
  test('sends instructions, images and tools, and adds up usage', async () => {
    const input = [
      {
        role: 'user',
        content: [
          { type: 'text', text: 'What?' },
          { type: 'image', url: 'data:image/png;base64,AA' },
        ],
      },
    ]
    const first = [
      ...whole('a'),
      {
        ...finish(),
        usage: { inputTokens: 5, outputTokens: 2, reasoningTokens: 1 },
        providerData: { key: 1 },
      },
    ]
    const second = {
      text: 'A cat.',
      usage: { inputTokens: 9, outputTokens: 3, cachedInputTokens: 4 },
    }
    const agent = agentOf(
      [first, second],
      [tool('a', undefined, { early: true, description: 'Does a.' })],
      { instructions: async ({ user }) => `Help ${user}.` },
    )
    const result = await run(agent, input, { context: { user: 'Ada' } })
    expect(agent.model.requests[0]).toMatchObject({
      instructions: 'Help Ada.',
      messages: input,
      tools: [{ name: 'a', description: 'Does a.', early: true, schema: { type: 'object' } }],
    })
    expect(result).toMatchObject({ status: 'completed', output: 'A cat.', lastAgent: 'main' })
    expect(result.usage).toEqual({
      inputTokens: 14,
      outputTokens: 5,
      reasoningTokens: 1,
      cachedInputTokens: 4,
    })
    expect(result.messages).toEqual([
      input[0],
      {
        role: 'assistant',
        content: '',
        toolCalls: [{ callId: 'a', toolName: 'a', args: {} }],
        providerData: { key: 1 },
      },
      { role: 'tool', callId: 'a', toolName: 'a', content: 'a done' },
      { role: 'assistant', content: 'A cat.' },
    ])
    expect(input).toHaveLength(1)
  })

  test('is truncated when its answer is cut', async () => {
    expect(await run(agentOf([{ text: 'Once upon', finish: 'length' }]), 'go')).toMatchObject({
      status: 'truncated',
      output: 'Once upon',
    })
  })

  test('stops after 20 turns', async () => {
    const agent = agentOf(() => calls('a'), [tool('a')])
    const error = await failure(run(agent, 'go'))
    expect(error).toBeInstanceOf(ForerunError)
    expect([error.code, agent.model.requests.length, resultsOf(error).length]).toEqual([
      'max_turns',
      20,
      20,
    ])
  })

  test('keeps the conversation out of a logged error', async () => {
    const error = await failure(run(agentOf([[new Error('down')]]), 'my secret'))
    expect(error.messages).toEqual([{ role: 'user', content: 'my secret' }])
    expect(inspect(error, { depth: null })).not.toContain('my secret')
  })

  test('takes raw newlines and unknown escapes in arguments as content', async () => {
    const agent = agentOf(
      [{ toolCalls: [{ toolName: 'a', args: '{"q":"\\d\n"}' }] }, 'ok'],
      [tool('a', ({ q }) => q)],
    )
    expect(resultsOf(await run(agent, 'go'))).toEqual(['\\d\n'])
  })

  test('shows the model what toModelOutput gives, and the hooks the whole result', async () => {
    const onToolEnd = vi.fn()
    const short = tool('a', () => [1, 2, 3], { toModelOutput: (rows) => ({ count: rows.length }) })
    expect(
      resultsOf(await run(agentOf([calls('a'), 'ok'], [short]), 'go', { hooks: { onToolEnd } })),
    ).toEqual(['{"count":3}'])
    expect(onToolEnd.mock.calls).toMatchObject([[{ result: [1, 2, 3], content: '{"count":3}' }]])
  })

  test('shares one listener with other runs on its signal, and leaves none', async () => {
    const { signal } = new AbortController()
    const go = gate()
    const agent = agentOf(() => [
      () => go.opened,
      { type: 'text-delta', delta: 'ok' },
      finish('stop'),
    ])
    const runs = Array.from({ length: 100 }, () => run(agent, 'go', { signal }))
    await settle()
    expect(getEventListeners(signal, 'abort')).toHaveLength(1)
    go.open()
    await Promise.all(runs)
    expect(getEventListeners(signal, 'abort')).toHaveLength(0)
  })
})

describe('order', () => {
  const logging =
    (log) =>
    async (_, { toolName }) => {
      log.push(`+${toolName}`)
      await settle()
      log.push(`-${toolName}`)
    }

  test.each([
    ['calls run side by side', {}, {}, '+a +b +c +d -a -b -c -d'],
    ['a sequential call runs alone', { sequential: true }, {}, '+a -a +b -b +c +d -c -d'],
    ['maxConcurrentTools bounds them', {}, { maxConcurrentTools: 1 }, '+a -a +b -b +c -c +d -d'],
  ])('%s', async (_, middle, options, expected) => {
    const log = []
    const tools = [...'abcd'].map((name) =>
      tool(name, logging(log), { early: true, ...(name === 'b' && middle) }),
    )
    await run(agentOf([calls(...'abcd'), 'ok'], tools), 'go', options)
    expect(log.join(' ')).toBe(expected)
  })
})

describe('bad input', () => {
  test('two tools with one name fail at definition', () => {
    expect(() => agentOf([], [tool('a'), tool('a')])).toThrow(
      'Agent "main" has two tools named "a"',
    )
  })

  test('so do a missing model and a tool that was not defined', () => {
    expect(() => defineAgent({ name: 'main', model: 'gpt' })).toThrow('needs a model')
    expect(() => agentOf([], { a: tool('a') })).toThrow('must be an array')
    expect(() => agentOf([], [{ name: 'a' }])).toThrow('not made by defineTool')
  })

  const user = { role: 'user', content: 'go' }
  const asks = {
    role: 'assistant',
    content: '',
    toolCalls: ['x', 'y'].map((callId) => ({ callId, toolName: 'a', args: {} })),
  }
  const answer = (callId) => ({ role: 'tool', callId, toolName: 'a', content: callId })

  test.each([
    [[], /one or more messages/],
    [[{ role: 'system', content: 'x' }], /messages\[0\].*"system".*instructions/],
    [[{ role: 'user', content: [{ type: 'image_url' }] }], /messages\[0\] needs content/],
    [[user, asks, answer('x'), user], /"y" has no result/],
    [[user, answer('x')], /messages\[1\] answers "x"/],
  ])('a bad history is refused (%#)', async (input, message) => {
    expect(await failure(run(agentOf([]), input))).toMatchObject({
      code: 'invalid_input',
      message: expect.stringMatching(message),
    })
  })

  test('results in another order are put in call order', async () => {
    expect(resultsOf(await run(agentOf(['ok']), [user, asks, answer('y'), answer('x')]))).toEqual([
      'x',
      'y',
    ])
  })

  test.each([
    { maxTurns: 0 },
    { signal: new AbortController() },
    { hooks: [] },
    { maxConcurrentTools: NaN },
    { limits: { maxArgumentDepth: -1 } },
  ])('%j is refused', async (options) => {
    expect((await failure(run(agentOf(['ok']), 'go', options))).code).toBe('invalid_input')
  })

  test.each([
    [[delta('ghost', '{}')], /before the start of that call/],
    [[finish('tool_calls')], /finish reason "tool_calls"/],
    [[{ type: 'text', text: 'hi' }], /"text" event/],
    [[{ type: 'thought', delta: 'hi' }], /"thought" event/],
    [[{ type: 'tool-call-start', callId: 'a' }], /without a callId and a toolName/],
  ])('a model that breaks its contract is named (%#)', async (turn, message) => {
    expect(await failure(run(agentOf([turn]), 'go'))).toMatchObject({
      code: 'model_protocol',
      message: expect.stringMatching(message),
    })
  })
})

describe('limits', () => {
  const endless = (next) => ({
    async *stream() {
      for (let n = 0; ; n++) yield next(n)
    },
  })

  test.each([
    ['calls', (n) => start(`c${n}`, 'a'), /1000 calls.*maxCallsPerTurn/],
    ['text', () => ({ type: 'text-delta', delta: 'x'.repeat(2 ** 20) }), /maxTurnLength/],
  ])('a turn with endless %s fails the run', async (_, next, message) => {
    const error = await failure(run(agentOf([], [tool('a')], { model: endless(next) }), 'go'))
    expect(error).toMatchObject({ code: 'limit_exceeded', message: expect.stringMatching(message) })
  })

  test.each([{ maxArgumentLength: 8 }, { maxArgumentDepth: 2 }])(
    '%j fails only the call',
    async (limits) => {
      const agent = agentOf(
        [{ toolCalls: [{ toolName: 'a', args: { deep: [[1]] } }] }, 'ok'],
        [tool('a')],
      )
      expect(resultsOf(await run(agent, 'go', { limits }))).toEqual([
        expect.stringContaining('too large'),
      ])
    },
  )

  test('a stream may be slow, but not silent for 5 minutes', async () => {
    const alive = [() => sleep(299_000), { type: 'reasoning-delta', delta: '' }]
    let waited
    const error = await onFakeClock(() => {
      const begun = Date.now()
      return failure(run(agentOf([[...alive, ...alive, never]]), 'go')).finally(
        () => (waited = Date.now() - begun),
      )
    })
    expect([error.code, error.retryable, waited]).toEqual(['model_stream_idle', true, 898_000])
  })
})

describe('retries', () => {
  const overloaded = () => new ModelError('model_stream_failed', 'Overloaded', { retryable: true })

  test('discard early attempts, and leave no trace in the history', async () => {
    const commits = []
    const staged = tool('a', (_, ctx) => ctx.confirmed().then(() => commits.push(ctx.callId)), {
      early: true,
    })
    const agent = agentOf(
      [[start('lost', 'a'), delta('lost', '{}'), overloaded()], calls('a'), 'ok'],
      [staged],
    )
    const onToolDiscard = vi.fn()
    const result = await onFakeClock(() => run(agent, 'go', { hooks: { onToolDiscard } }))
    expect([commits, result.messages.length, result.calls.length]).toEqual([['a'], 4, 1])
    expect(onToolDiscard.mock.calls).toMatchObject([[{ callId: 'lost' }]])
  })

  test('happen twice at most, with a growing wait', async () => {
    const times = []
    const agent = agentOf(() => [() => times.push(Date.now()), overloaded()])
    const onModelError = vi.fn()
    await onFakeClock(() => failure(run(agent, 'go', { hooks: { onModelError } })))
    expect(onModelError.mock.calls.map(([{ willRetry }]) => willRetry)).toEqual([true, true, false])
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(500)
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(1000)
  })

  test.each([
    ['the error is final', [new ModelError('model_stream_failed', 'No quota')]],
    [
      'the client has already retried',
      [new ModelError('model_http', 'Slow down', { retryable: true })],
    ],
  ])('do not happen if %s', async (_, turn) => {
    expect(await failure(run(agentOf([turn, 'ok']), 'go'))).toBe(turn.at(-1))
  })
})

describe('the timeline', () => {
  const timed = (early) => {
    const model = scriptedModel(
      [{ toolCalls: [{ toolName: 'a', args: '{"q":"x","limit":1}' }] }, 'ok'],
      { chunkSize: 10, delayMs: 100 },
    )
    const slow = tool('a', () => sleep(200), { early: { triggerFields: ['q'] } })
    return onFakeClock(() => run(agentOf([], [slow], { model }), 'go', { early }))
  }

  test('shows the head start', async () => {
    const [early, waiting] = [await timed(true), await timed(false)]
    expect([
      early.durationMs,
      early.calls[0].headStartMs,
      waiting.durationMs,
      waiting.calls[0].headStartMs,
    ]).toEqual([400, 100, 500, 0])
    expect(formatTimeline(early, { width: 10, scaleMs: 500 }).split('\n').slice(0, 3)).toEqual([
      'main │▒▒▒▒▒     │ 200 ms',
      '  a  │··▓▓███   │ ok, 100 ms head start',
      'main │      ▒▒▒ │ 100 ms',
    ])
  })

  test('keeps a name from the model as text', async () => {
    const text = formatTimeline(await run(agentOf([calls('\u001b[2J\nx'), 'ok']), 'go'))
    expect(text).toContain('?[2J?x')
  })
})
