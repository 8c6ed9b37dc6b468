import { inspect } from 'node:util'
import { expect, test, vi } from 'vitest'
import {
  agentAsTool,
  ModelError,
  resume,
  run,
  runStreamed,
  stateFromJournal,
} from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  calls,
  collect,
  delta,
  failure,
  never,
  resultsOf,
  start,
  store,
  tool,
} from './support.js'

const busy = (retryAfterMs) =>
  new ModelError('model_stream_failed', 'Busy', { retryable: true, retryAfterMs })
const hi = { type: 'text-delta', delta: 'Hi' }

test('error.state goes on with the agent in charge, and error.usage is what was spent', async () => {
  const usage = { inputTokens: 5, outputTokens: 1 }
  const billing = agentOf([[hi, new Error('down')], 'Refunded.'], [], { name: 'billing' })
  const triage = agentOf([{ ...calls('transfer_to_billing'), usage }], [], { handoffs: [billing] })
  const error = await failure(run(triage, 'my secret'))
  expect(error.usageByModel).toEqual([
    { provider: 'forerun', modelId: 'scripted', usage: error.usage },
  ])
  expect(error.usage.inputTokens).toBeGreaterThan(usage.inputTokens)
  expect(inspect(error, { depth: null }) + JSON.stringify(error)).not.toContain('my secret')
  expect(await resume(triage, JSON.parse(JSON.stringify(error.state)))).toMatchObject({
    lastAgent: 'billing',
    output: 'Refunded.',
    usage: { incomplete: 2 },
  })
  expect(billing.model.requests[1].messages).toEqual(billing.model.requests[0].messages)
})

test('a handoff holds although its turn was aborted', async () => {
  const controller = new AbortController()
  const stop = tool('stop', () => sleep(0).then(() => (controller.abort(), never())))
  const billing = agentOf(['Refunded.'], [], { name: 'billing' })
  const triage = agentOf([calls('transfer_to_billing', 'stop')], [stop], { handoffs: [billing] })
  const error = await failure(run(triage, 'go', { signal: controller.signal }))
  expect((await resume(triage, error.state)).output).toBe('Refunded.')
})

test('text that nobody has read does not forbid a retry, and text that a reader took does', async () => {
  const agent = () => agentOf([[hi, busy()], 'ok'])
  expect((await failure(collect(runStreamed(agent(), 'go')))).message).toBe('Busy')
  const [result, unread, allowed] = await onFakeClock(async () => {
    const stream = runStreamed(agent(), 'go')
    await stream.result
    const retried = runStreamed(agent(), 'go', { retryAfterText: true })
    return Promise.all([run(agent(), 'go'), collect(stream), collect(retried)])
  })
  const textOf = (events) => events.filter(({ type }) => type === 'text-delta').map((e) => e.delta)
  expect([result.output, textOf(unread), textOf(allowed)]).toEqual(['ok', ['ok'], ['Hi', 'ok']])
})

test(`a retry waits as long as the server asks, up to a minute`, async () => {
  const result = await onFakeClock(() => run(agentOf([[busy(11_000)], 'ok']), 'go'))
  expect(result.turns[0].startedAt).toBe(11_000)
  expect((await failure(run(agentOf([[busy(61_000)], 'ok']), 'go'))).retryAfterMs).toBe(61_000)
})

test('an abort reaches the innermost of 1,000 agents', async () => {
  const controller = new AbortController()
  let signal
  const asks = { toolCalls: [{ toolName: 't', args: { input: 'x' } }] }
  const leaf = tool('t', (_, ctx) => ((signal = ctx.signal), controller.abort(), never()))
  let agent = agentOf([asks], [leaf])
  for (let n = 0; n < 1000; n++) agent = agentOf([asks], [agentAsTool(agent, { name: 't' })])
  const error = await failure(run(agent, 'go', { signal: controller.signal }))
  expect([error.code, signal.aborted]).toEqual(['aborted', true])
}, 60_000)

test.each([
  ['void', (sent) => void sent, 100],
  ['.catch()', (sent) => sent.catch(() => undefined), 2110],
])(
  'a hung tool whose heartbeat uses %s times out, with its output so far',
  async (_, use, atMost) => {
    const hung = (_, ctx) => {
      const timer = setInterval(() => use(ctx.sendProgress(1)), 10)
      ctx.signal.addEventListener('abort', () => clearInterval(timer))
      ctx.resultSoFar(() => 'line 1')
      return never()
    }
    const agent = agentOf([calls('t'), 'ok'], [tool('t', hung, { timeoutMs: 100 })])
    const hooks = { onToolProgress: () => sleep(30) }
    const result = await onFakeClock(() => run(agent, 'go', { hooks }))
    expect(resultsOf(result)).toEqual([expect.stringMatching(/timed out.*\n.*so far:\nline 1$/)])
    expect(result.calls[0].times.endedAt).toBeLessThanOrEqual(atMost)
  },
)

test('the JSON of an event names the agent and the tool, and leaves out the context', async () => {
  const seen = []
  const keep = (event) => void seen.push(event)
  const next = agentOf(['ok'], [], { name: 'next', instructions: 'SECRET' })
  const pay = tool('pay', undefined, { description: 'SECRET', needsApproval: true })
  const agent = agentOf([calls('pay', 'transfer_to_next')], [pay], { handoffs: [next] })
  const context = { key: 'SECRET' }
  const hooks = { onToolEnd: keep, onHandoff: keep }
  const approve = (request) => (keep(request), true)
  const events = await collect(runStreamed(agent, 'go', { context, hooks, approve }))
  expect(JSON.stringify([events, seen])).not.toMatch(/SECRET|properties/)
  const end = events.find(({ type, callId }) => type === 'tool-end' && callId === 'pay')
  expect(JSON.parse(JSON.stringify(end))).toMatchObject({
    agent: { name: 'main' },
    tool: { name: 'pay' },
  })
  expect([end.context, end.tool, end.agent]).toEqual([context, pay, agent])
})

test('with no listener, no turn reads the history', async () => {
  const content = vi.fn(() => 'go')
  const first = Object.defineProperty({ role: 'user' }, 'content', {
    get: content,
    enumerable: true,
  })
  await run(agentOf([...Array(15).fill(calls('a')), 'ok'], [tool('a')]), [first])
  expect(content.mock.calls.length).toBeLessThanOrEqual(3)
})

test('limits.maxResultLength cuts the middle of a result or an error, and says so', async () => {
  const long = `head${'😀'.repeat(500)}tail`
  const tools = [tool('a', () => long), tool('b', () => Promise.reject(new Error(long)))]
  const limits = { maxResultLength: 201 }
  for (const text of resultsOf(
    await run(agentOf([calls('a', 'b'), 'ok'], tools), 'go', { limits }),
  )) {
    expect(text).toMatch(/head😀+\n\[… cut here.*\n😀+tail$/u)
    expect([text.length <= 201, text.isWellFormed()]).toEqual([true, true])
  }
})

test('a result spells out what JSON would show as {}', async () => {
  const result = { rows: new Map([['a', new Set([1])]]), error: new Error('boom'), half: '\ud83d' }
  const tools = [tool('a', () => result), tool('b', () => 'x\ud83d')]
  expect(resultsOf(await run(agentOf([calls('a', 'b'), 'ok'], tools), 'go'))).toEqual([
    '{"rows":{"a":[1]},"error":{"name":"Error","message":"boom"},"half":"\\ud83d"}',
    'x\ufffd',
  ])
})

test('a recovery that is stopped at once says that a begun call may have had an effect', async () => {
  const { entries, journal } = store()
  const agent = agentOf([calls('pay'), 'Done.'], [tool('pay')])
  await run(agent, 'Go', { journal })
  const begun = entries.findIndex((entry) => JSON.stringify(entry).includes('"begun":true'))
  const state = stateFromJournal(entries.slice(0, begun + 1))
  const { messages } = await failure(resume(agent, state, { signal: AbortSignal.abort() }))
  expect(messages.at(-1).content).toContain('may have had an effect')
})

test('a journal can be read however soon after a cut its run was stopped', async () => {
  for (let ticks = 0; ticks < 20; ticks++) {
    const controller = new AbortController()
    const stopSoon = async () => {
      for (let tick = 0; tick < ticks; tick++) await null
      controller.abort()
    }
    const execute = (_, ctx) => {
      void stopSoon()
      ctx.reject('No such file.')
    }
    const write = tool('write', execute, { early: { triggerFields: [] } })
    const turns = [[start('write'), delta('write', '{'), never], [never]]
    const { entries, journal } = store()
    await failure(run(agentOf(turns, [write]), 'Go', { journal, signal: controller.signal }))
    const resumed = await resume(agentOf(['Done.'], [write]), stateFromJournal(entries))
    expect(resumed.output).toBe('Done.')
  }
})
