import {
  agentAsTool,
  defineAgent,
  fallbackModel,
  ForerunError,
  formatTimeline,
  ModelError,
  resume,
  run,
  runStreamed,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test, vi } from 'vitest'
import { onFakeClock, sleep } from './fake-clock.js'
import { calls, failure, finish, tool, whole } from './support.js'

const usage = { inputTokens: 100, outputTokens: 10 }
const check = (result = 'Passed.', options = {}, ms = 2000) =>
  tool('check', () => sleep(ms).then(() => result), { expect: 'Passed.', ...options })

/** It calls `first`, and then takes two seconds to repeat the last message. */
function slowModel(first = ['check'], next = undefined) {
  return scriptedModel(({ messages }) => {
    if (messages.length === 1) return { ...calls(...first), usage }
    const answer = [{ type: 'text-delta', delta: `Got: ${messages.at(-1).content}` }]
    return next?.(messages) ?? [...answer, () => sleep(2000), { ...finish('stop'), usage }]
  })
}

/** Runs on a fake clock, and gives what every observer got. */
function play(tools, { model = slowModel(), agent: more, during, ...options } = {}) {
  return onFakeClock(async (clock) => {
    const agent = defineAgent({ name: 'main', model, tools, ...more })
    const stream = runStreamed(agent, 'Go', options)
    during?.(stream)
    const events = []
    for await (const event of stream) events.push({ ...event, at: clock() })
    return { ...(await stream.result), events, agent, requests: model.requests }
  })
}
const typesOf = ({ events }) => events.map(({ type }) => type)

test('a right guess gives the same run sooner, and nobody sees its reply before it counts', async () => {
  const waited = await play([check('Passed.', { expect: undefined })])
  const entries = []
  const ahead = await play([check()], { journal: (entry) => entries.push(entry) })
  expect([ahead.messages, typesOf(ahead), ahead.usage]).toEqual([
    waited.messages,
    typesOf(waited),
    waited.usage,
  ])
  expect([waited.durationMs, ahead.durationMs, ahead.requests.length]).toEqual([4000, 2300, 2])
  expect(ahead.turns[1]).toMatchObject({ startedAt: 300, endedAt: 2300, headStartMs: 1700 })
  expect(ahead.events.find(({ type }) => type === 'text-delta').at).toBe(2000)
  expect(entries.filter(({ durationMs }) => durationMs > 0 && durationMs < 2000)).toEqual([])
  expect(formatTimeline(ahead)).toMatch(/▚+▒+│ 2000 ms, 1700 ms head start/)
})

test('a wrong guess is aborted, costs no time, and is in the usage', async () => {
  const waited = await play([check('Failed.', { expect: undefined })])
  const wrong = await play([check('Failed.')])
  expect([wrong.messages, typesOf(wrong), wrong.durationMs]).toEqual([
    waited.messages,
    typesOf(waited),
    4000,
  ])
  expect(wrong.requests.map(({ signal }) => signal.aborted)).toEqual([false, true, false])
  const { wrongGuess } = wrong.turns[1]
  expect(wrongGuess).toMatchObject({ startedAt: 300, endedAt: 2000, usage: { incomplete: 1 } })
  expect(wrong.usage.inputTokens).toBe(200 + wrongGuess.usage.inputTokens)
  expect(JSON.stringify(wrong.events)).not.toContain('Got: Passed.')
  expect(formatTimeline(wrong)).toMatch(/×+▒+│.*after a wrong guess/)
})

test('no tool starts for a reply that does not count yet, or never does', async () => {
  for (const [result, startedAt] of [
    ['Passed.', [2000]],
    ['Failed.', []],
  ]) {
    const deploy = tool('deploy', undefined, { early: true })
    const next = (messages) => (messages.at(-1).content === 'Passed.' ? calls('deploy') : 'Done.')
    const { events } = await play([check(result), deploy], { model: slowModel(['check'], next) })
    expect(
      events.filter((e) => e.type === 'tool-start' && e.callId === 'deploy').map(({ at }) => at),
    ).toEqual(startedAt)
  }
})

describe('no request goes out ahead', () => {
  const slow = tool('slow', () => sleep(3000))
  const handoffs = [defineAgent({ name: 'next', model: scriptedModel(() => 'Hi.') })]
  test.each([
    ['for a quick call', [check('Failed.', {}, 250)], {}],
    ['with early: false', [check('Failed.')], { early: false }],
    ['if expect gives nothing', [check('Failed.', { expect: () => undefined })], {}],
    ['if expect throws', [check('Failed.', { expect: () => JSON.parse('') })], {}],
    [
      'while a call without a guess runs',
      [check('Failed.'), slow],
      { model: slowModel(['check', 'slow']) },
    ],
    [
      'while a call waits for its approval',
      [check('Failed.', { needsApproval: true })],
      { approve: () => sleep(2000).then(() => false) },
    ],
    [
      'when a message waits',
      [check('Failed.')],
      { during: (stream) => sleep(100).then(() => stream.steer('Hi')) },
    ],
    [
      'before a handoff',
      [check('Failed.')],
      { model: slowModel(['check', 'transfer_to_next']), agent: { handoffs } },
    ],
  ])('%s', async (_, tools, options) => {
    const { requests } = await play(tools, options)
    expect(requests.filter(({ guess }) => guess)).toEqual([])
  })

  test.each([{ maxTurns: 1 }, { limits: { maxTokens: 100 } }])(
    'past the limit %j',
    async (options) => {
      const model = slowModel()
      await failure(play([check()], { model, ...options }))
      expect(model.requests).toHaveLength(1)
    },
  )
})

test('it waits for the calls without a guess, and for the last of a sequence to be confirmed', async () => {
  const tools = [
    tool('read', () => sleep(500).then(() => 'Read.')),
    check('Passed.', { sequential: true }),
  ]
  const { turns } = await play(tools, { model: slowModel(['read', 'check']) })
  expect(turns[1]).toMatchObject({ startedAt: 500, headStartMs: 2000 })
})

test('a message that comes meanwhile makes it another request', async () => {
  const during = (stream) => sleep(1000).then(() => stream.steer('Also this'))
  const { output, turns } = await play([check()], { during })
  expect([output, 'wrongGuess' in turns[1]]).toEqual(['Got: Also this', true])
})

test("each of the app's functions is called once, and may still change the request", async () => {
  const [guess, instructions, prepareTurn] = [
    vi.fn(({ n }) => (n ? '' : 'Passed.')),
    vi.fn(() => 'Be brief.'),
    vi.fn(),
  ]
  const { turns } = await play([check('Passed.', { expect: guess })], {
    agent: { instructions },
    prepareTurn,
  })
  expect([guess, instructions, prepareTurn].map(({ mock }) => mock.calls.length)).toEqual([1, 2, 2])
  expect(turns[1].headStartMs).toBe(1700)

  const other = scriptedModel(['From the other.'])
  const changed = await play([check()], {
    prepareTurn: ({ turn }) => (turn === 2 ? { model: other } : undefined),
  })
  expect(changed.output).toBe('From the other.')
})

test('it gives up guessing for instructions that change with each turn', async () => {
  const next = (messages) => (messages.length < 9 ? calls('check') : 'Done.')
  const agent = { instructions: () => `It is ${Date.now()}.` }
  const { requests } = await play([check()], { model: slowModel(['check'], next), agent })
  expect(requests.filter(({ guess }) => guess)).toHaveLength(1)
})

test('output checks hold for the prose before it, and for its own answer', async () => {
  const first = [{ type: 'text-delta', delta: 'secret' }, ...whole('check'), finish()]
  const model = scriptedModel(({ messages }) => (messages.length === 1 ? first : 'Another secret'))
  const output = [
    ({ output }) => sleep(600).then(() => (/secret/.test(output) ? { reason: 'No.' } : undefined)),
  ]
  const { status, events, requests } = await play([check()], {
    model,
    agent: { guardrails: { output } },
  })
  expect([status, requests.length]).toEqual(['refused', 2])
  expect(JSON.stringify([events, requests])).not.toContain('secret')
})

test('a resumed call is guessed too, but a message that no check has seen goes nowhere', async () => {
  const input = [({ input }) => (input === 'secret' ? { reason: 'No.' } : undefined)]
  for (const messages of [[], ['secret']]) {
    const { agent, state, requests } = await play([check('Passed.', { needsApproval: true })], {
      agent: { guardrails: { input } },
    })
    const { turns } = await onFakeClock(() =>
      resume(agent, state, { approvals: { check: true }, messages }),
    )
    expect([turns[1]?.headStartMs, requests.length]).toEqual(
      messages.length ? [undefined, 1] : [1700, 2],
    )
  }
})

test('a request that fails ahead is simply made again, with every fallback', async () => {
  const broken = new ModelError('model_stream_cut', 'Cut.', { retryable: true })
  const primary = slowModel(['check'], vi.fn().mockReturnValueOnce([broken]))
  const backup = scriptedModel([])
  const result = await play([check()], { model: fallbackModel([primary, backup]) })
  expect([result.output, typesOf(result).includes('model-error'), backup.requests]).toEqual([
    'Got: Passed.',
    false,
    [],
  ])
})

test('one that fails after it counts is retried as any other', async () => {
  const broken = new ModelError('model_stream_cut', 'Cut.', { retryable: true })
  const model = slowModel(['check'], vi.fn().mockReturnValueOnce([() => sleep(1900), broken]))
  const { output, turns, usage } = await play([check()], { model })
  expect([output, turns[1].headStartMs, usage.incomplete]).toEqual(['Got: Passed.', undefined, 1])
})

test('a pause and an abort drop it, and count it', async () => {
  const paused = await play([check()], { stopWhen: () => true })
  expect([paused.status, paused.requests[1].signal.aborted, paused.usage.incomplete]).toEqual([
    'paused',
    true,
    1,
  ])

  const [model, controller] = [slowModel(), new AbortController()]
  const during = () => sleep(1000).then(() => controller.abort())
  const error = await failure(play([check()], { model, signal: controller.signal, during }))
  expect([model.requests[1].signal.aborted, error.usage.incomplete]).toEqual([true, 1])
})

test('an inner agent runs its turns ahead too', async () => {
  const inner = defineAgent({ name: 'inner', model: slowModel(), tools: [check()] })
  const ask = { toolCalls: [{ toolName: 'inner', args: { input: 'Go' } }] }
  const outer = defineAgent({
    name: 'outer',
    model: scriptedModel([ask, 'Done.']),
    tools: [agentAsTool(inner, { name: 'inner' })],
  })
  expect((await onFakeClock(() => run(outer, 'Go'))).durationMs).toBe(2300)
})

test('a backup that declines a guess after it has proved right gets the real request', async () => {
  const busy = new ModelError('model_http', 'Busy.', { status: 429, retryable: true })
  const first = slowModel(['check'], () => [() => sleep(3000), busy])
  const backup = scriptedModel(({ guess }) =>
    guess ? [new ForerunError('invalid_input', 'No guesses.')] : 'Done.',
  )
  const { output } = await play([check()], { model: fallbackModel([first, backup]) })
  expect(output).toBe('Done.')
  expect(backup.requests.map(({ guess }) => Boolean(guess))).toEqual([true, false])
})

test('a guess that is not text is refused at definition', () => {
  expect(() => check('Passed.', { expect: { ok: true } })).toThrow('needs expect to be')
})

test('a quick call whose arguments were edited leaves no timer behind its run', async () => {
  const tools = [check('Passed.', { needsApproval: true }, 10)]
  const agent = defineAgent({ name: 'main', model: slowModel(['check'], () => 'Done.'), tools })
  const ending = await onFakeClock(async () => {
    const { status } = await run(agent, 'Go', { approve: () => ({ args: { all: true } }) })
    return [status, vi.getTimerCount()]
  })
  expect(ending).toEqual(['completed', 0])
})
