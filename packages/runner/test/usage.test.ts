import { expect, test } from 'vitest'
import {
  agentAsTool,
  fallbackModel,
  ModelError,
  resume,
  run,
  stateFromJournal,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  delta,
  failure,
  never,
  start,
  store,
  text,
  throughJson,
  tool,
} from './support.js'

/** About 1,000 tokens. */
const PROMPT = 'word'.repeat(1000)
const tokens = (inputTokens, outputTokens = 1) => ({ inputTokens, outputTokens })
const named = (modelId, script) => ({ ...scriptedModel(script), provider: 'p', modelId })
const http = (status) => new ModelError('model_http', 'No.', { status, retryable: true })
const dropped = new ModelError('model_stream_failed', 'Dropped.', { retryable: true })
const rejecting = tool('a', (_, ctx) => ctx.reject('No.'), { early: { triggerFields: ['q'] } })

test.each([
  ['has no usage', [{ text: 'ok' }], 1],
  ['is cut', [[start('a'), delta('a', '{"q":"x",'), never], 'ok'], 2],
  ['is retried', [[text('Half'), dropped], 'ok'], 2],
  ['fails', [[text('Half'), new Error('down')]], 1],
  ['meets a gateway timeout', [[http(504)]], 1],
  ['stays silent', [[never]], 1, { idleTimeoutMs: 10 }],
  ['is stopped', [[text('Half'), () => sleep(2000)]], 1],
  ['is refused', ['ok'], 1, {}, { output: [() => ({ reason: 'No.' })] }],
  [
    'runs beside a check that refuses',
    [[never]],
    1,
    {},
    { input: [() => sleep(5).then(() => ({ reason: 'No.' }))], inputBesideModel: true },
  ],
])('a request that %s counts, as an estimate', async (_, turns, count, options, guardrails) => {
  const { usage, usageByModel } = await onFakeClock(() => {
    const stop = new AbortController()
    setTimeout(() => stop.abort(), 1500)
    const agent = agentOf(turns, [rejecting], { guardrails })
    return run(agent, PROMPT, { ...options, signal: stop.signal }).catch((error) => error)
  })
  expect([Math.floor(usage.inputTokens / 1000), usage.incomplete]).toEqual([count, count])
  expect(usageByModel).toEqual([{ provider: 'forerun', modelId: 'scripted', usage }])
})

test.each([400, 401, 429, 503])('a request that is turned away with %i is free', async (status) => {
  const { usage, usageByModel } = await failure(run(agentOf([[http(status)]]), PROMPT))
  expect([usage, usageByModel]).toEqual([tokens(0, 0), []])
})

test('usageByModel adds up over fallback, handoff, inner agent, pause and recovery', async () => {
  const pay = tool('pay', undefined, { needsApproval: true })
  const small = named(
    'small',
    byTurn({ ...calls('pay'), usage: tokens(1) }, { text: 'ok', usage: tokens(2) }),
  )
  const tools = [agentAsTool(agentOf([], [pay], { name: 'clerk', model: small }), { name: 'ask' })]
  const large = named(
    'large',
    byTurn(
      '',
      { ...callWith('ask', { input: 'x' }), usage: { ...tokens(10), cachedInputTokens: 4 } },
      { text: 'ok', usage: tokens(20) },
    ),
  )
  const model = fallbackModel([
    named('busy', () => [http(429)]),
    named('backup', () => ({ ...calls('transfer_to_next'), usage: tokens(100) })),
  ])
  const handoffs = [agentOf([], tools, { name: 'next', model: large })]
  const agent = agentOf([], [], { model, handoffs })
  const { entries, journal } = store()
  const { state } = await run(agent, 'go', { journal })
  const approvals = { 'ask/pay': true }
  const result = await resume(agent, throughJson(state), { journal, approvals })

  expect(result.usage).toEqual({ ...tokens(133, 5), cachedInputTokens: 4 })
  expect(result.usageByModel).toEqual([
    { provider: 'p', modelId: 'backup', usage: tokens(100) },
    { provider: 'p', modelId: 'large', usage: { ...tokens(30, 2), cachedInputTokens: 4 } },
    { provider: 'p', modelId: 'small', usage: tokens(3, 2) },
  ])
  const recovered = await resume(agent, stateFromJournal(entries))
  expect(recovered.usageByModel).toEqual(result.usageByModel)
})

test('a model that stays silent is billed, and its backup answers', async () => {
  const backup = named('backup', [{ text: 'ok', usage: tokens(7) }])
  const model = fallbackModel([named('mute', [[never]]), backup])
  const result = await onFakeClock(() =>
    run(agentOf([], [], { model }), PROMPT, { idleTimeoutMs: 100, maxRetries: 0 }),
  )
  expect(result.usageByModel).toMatchObject([
    { modelId: 'mute', usage: { incomplete: 1 } },
    { modelId: 'backup', usage: tokens(7) },
  ])
})

test('maxTokens: 0 sends nothing, and the run can go on with a budget', async () => {
  const agent = agentOf(['ok'])
  const error = await failure(run(agent, 'go', { limits: { maxTokens: 0 } }))
  expect([error.code, agent.model.requests]).toEqual(['limit_exceeded', []])
  expect((await resume(agent, error.state, { limits: { maxTokens: 9 } })).output).toBe('ok')
})

test('maxTokens ends the retries of a turn that keeps breaking off', async () => {
  const agent = agentOf(() => [text('Half'), dropped])
  const options = { maxRetries: 10, limits: { maxTokens: 1500 } }
  const error = await onFakeClock(() => failure(run(agent, PROMPT, options)))
  expect([error.code, agent.model.requests.length]).toEqual(['limit_exceeded', 2])
})

test('an estimate is that of the request, whichever requests came before it', async () => {
  const estimateOf = async (messages) =>
    (await run(agentOf(['Hi']), messages)).turns[0].usage.inputTokens
  const [short, long, last] = ['a', 'b'.repeat(4000), 'c'].map((content) => ({
    role: 'user',
    content,
  }))
  for (const history of [
    [short],
    [short, long],
    [short, long, last],
    [short, last],
    [long, last],
  ]) {
    expect(await estimateOf(history)).toBe(await estimateOf(throughJson(history)))
  }
})
