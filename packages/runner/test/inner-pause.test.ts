import { describe, expect, test, vi } from 'vitest'
import { agentAsTool, resume, run, stateFromJournal, wrapTool } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  failure,
  resultsOf,
  store,
  throughJson,
  tool,
} from './support.js'

const ask = callWith('ask', { input: 'x' })
const idsOf = ({ pending }) => pending.map(({ callId }) => callId)
const yesTo = ({ pending }) => Object.fromEntries(pending.map(({ callId }) => [callId, true]))

/** An inner agent that notes its task, pays for it once approved, and says what it did. */
function clerk(options) {
  const effects = []
  const effect = (name, more) =>
    tool(name, ({ q }, ctx) => void effects.push([`${name} ${q}`, ctx.idempotencyKey]), more)
  const script = (request) => {
    const q = request.messages[0].content
    return byTurn(callWith('note', { q }), callWith('pay', { q }), `Paid ${q}.`)(request)
  }
  const tools = [effect('note'), effect('pay', { needsApproval: true })]
  const askTool = agentAsTool(agentOf(script, tools, { name: 'clerk' }), {
    name: 'ask',
    ...options,
  })
  return { askTool, effects, done: () => effects.map(([what]) => what).sort() }
}

test('with pause: false, a call that nobody decides is denied', async () => {
  const { askTool, done } = clerk({ pause: false })
  const result = await run(agentOf([ask, 'ok'], [askTool]), 'go')
  expect([result.status, done()]).toEqual(['completed', ['note x']])
})

test('a paused inner agent gives up its place, so the other calls finish first', async () => {
  const turn = { toolCalls: [...ask.toolCalls, ...calls('a').toolCalls] }
  const agent = agentOf([turn], [clerk().askTool, tool('a')])
  const result = await run(agent, 'go', { maxConcurrentTools: 1 })
  expect([idsOf(result), resultsOf(result)[1]]).toEqual([['ask/pay'], 'a done'])
})

describe('an inner agent in the background', () => {
  test.each([
    ['has answered', ['Soon.']],
    ['waits', [calls('wait')]],
    ['works on', [calls('slow')]],
    ['has handed off', [calls('transfer_to_next')]],
  ])('pauses a run whose model %s, and its result comes after the resume', async (_, turns) => {
    const { askTool, done } = clerk({ background: true })
    const late = wrapTool(askTool, (args, ctx, next) => sleep(10).then(() => next()))
    const next = agentOf(() => 'ok', [], { name: 'next' })
    const tools = [late, tool('slow', () => sleep(100))]
    const agent = agentOf(byTurn(ask, ...turns, 'ok'), tools, { handoffs: [next] })
    const paused = await onFakeClock(() => run(agent, 'go'))
    expect(paused.pending).toMatchObject([{ callId: 'ask/pay', parentCallId: 'ask' }])
    const result = await onFakeClock(() =>
      resume(agent, throughJson(paused.state), { approvals: yesTo(paused) }),
    )
    expect([result.output, done()]).toEqual(['ok', ['note x', 'pay x']])
    expect(result.messages.filter(({ resultOf }) => resultOf)).toMatchObject([
      { resultOf: 'ask', content: expect.stringContaining('Paid x.') },
    ])
  })

  test('that waits for a decision gets its final result if the run fails', async () => {
    const { askTool, done } = clerk({ background: true })
    const late = wrapTool(askTool, (args, ctx, next) => sleep(10).then(() => next()))
    const agent = agentOf([ask, [() => sleep(100), new Error('down')], 'ok'], [late])
    const error = await onFakeClock(() => failure(run(agent, 'go')))
    expect(error.messages.at(-1)).toMatchObject({ resultOf: 'ask', isError: true })
    expect([(await resume(agent, error.state)).output, done()]).toEqual(['ok', ['note x']])
  })
})

describe('several inner runs under one wrapper', () => {
  const atOnce = (args, ctx, next) => Promise.all(['a', 'b'].map((input) => next({ input })))
  const inTurn = async (args, ctx, next) => [await next({ input: 'a' }), await next({ input: 'b' })]
  const ALL = ['note a', 'note b', 'pay a', 'pay b']

  async function approveAll(agent, first, options) {
    const asked = []
    let result = first
    while (result.status === 'paused') {
      asked.push(idsOf(result))
      result = await resume(agent, throughJson(result.state), {
        ...options,
        approvals: yesTo(result),
      })
    }
    return { asked, result }
  }

  test.each([
    ['at once', atOnce, [['ask/pay', 'ask#2/pay']]],
    ['in turn', inTurn, [['ask/pay'], ['ask#2/pay']]],
  ])('%s each pause, go on where they were, and have their own keys', async (_, wrapper, ids) => {
    const { askTool, effects, done } = clerk()
    const agent = agentOf(byTurn(ask, 'ok'), [wrapTool(askTool, wrapper)])
    const { asked, result } = await approveAll(agent, await run(agent, 'go'))
    expect([asked, resultsOf(result), done()]).toEqual([ids, ['["Paid a.","Paid b."]'], ALL])
    expect(new Set(effects.map(([, key]) => key)).size).toBe(4)
  })

  test('keep their own answers when the wrapper has cached the first by the resume', async () => {
    const { askTool, done } = clerk()
    const cache = new Map()
    const cached = wrapTool(askTool, async ({ input }, ctx, next) => {
      if (!cache.has(input)) cache.set(input, await next())
      return cache.get(input)
    })
    const agent = agentOf(byTurn(ask, 'ok'), [wrapTool(cached, inTurn)])
    const { result } = await approveAll(agent, await run(agent, 'go'))
    expect([resultsOf(result), done()]).toEqual([['["Paid a.","Paid b."]'], ALL])
  })

  test('go on, though the wrapper words the task anew each time', async () => {
    const { askTool, done } = clerk()
    let count = 0
    const stamped = wrapTool(askTool, (args, ctx, next) => next({ input: `x${++count}` }))
    const agent = agentOf(byTurn(ask, 'ok'), [stamped])
    const { asked } = await approveAll(agent, await run(agent, 'go'))
    expect([asked, done()]).toEqual([[['ask/pay']], ['note x1', 'pay x1']])
  })

  test.each([
    ['at once', atOnce, false],
    ['in turn', inTurn, false],
    ['in the background', atOnce, true],
  ])('%s repeat no effect after a crash at any entry', async (_, wrapper, background) => {
    for (let lostAt = 1, crashed = true; crashed; lostAt++) {
      const { askTool, done } = clerk({ background })
      const newAgent = () => agentOf(byTurn(ask, 'ok'), [wrapTool(askTool, wrapper)])
      const { entries, journal } = store()
      const dying = (entry) => (entry.seq < lostAt ? journal(entry) : Promise.reject('lost'))
      const finish = async (agent, started, options) =>
        (await approveAll(agent, await started(agent, options), options)).result
      crashed = await finish(newAgent(), (agent, options) => run(agent, 'go', options), {
        journal: dying,
      }).then(
        () => false,
        () => true,
      )
      const recover = (agent, options) => resume(agent, stateFromJournal(entries), options)
      const result = await finish(newAgent(), recover, { journal })
      expect(done()).toEqual([...new Set(done())])
      expect(resultsOf(result).join()).toContain('["Paid a.","Paid b."]')
      expect(result.usageByModel.map(({ usage }) => usage)).toEqual([result.usage])
    }
  })
})

describe('an approval request', () => {
  const pay = tool('pay', undefined, { needsApproval: true })
  const untilIdle = ({ whenIdle }) => whenIdle()

  test('has the id that a pause gives its call, at any depth', async () => {
    const twice = wrapTool(clerk().askTool, (args, ctx, next) => Promise.all([next(), next()]))
    const middle = agentOf(byTurn(ask), [twice], { name: 'middle' })
    const turn = { toolCalls: [...calls('pay').toolCalls, ...ask.toolCalls] }
    const approve = vi.fn()
    const agent = agentOf([turn], [pay, agentAsTool(middle, { name: 'ask' })])
    const result = await run(agent, 'go', { approve })
    expect(idsOf(result)).toEqual(['pay', 'ask/ask/pay', 'ask/ask#2/pay'])
    expect(approve.mock.calls.map(([{ pendingId }]) => pendingId)).toEqual(idsOf(result))
  })

  test('is idle only when the other calls have ended, and a sooner answer counts', async () => {
    const runWith = (answerAt) =>
      onFakeClock(async (clock) => {
        const tools = [pay, tool('slow', () => sleep(1000), { background: true })]
        const approve = (request) =>
          Promise.race([sleep(answerAt).then(() => true), untilIdle(request)])
        const agent = agentOf(byTurn(calls('slow'), calls('pay'), 'ok'), tools)
        const { status } = await run(agent, 'go', { approve })
        return [status, Math.round(clock() / 1000)]
      })
    expect([await runWith(900), await runWith(5000)]).toEqual([
      ['completed', 1],
      ['paused', 1],
    ])
  })

  test.each([
    ['by itself', ['Soon.'], {}, ['ask/pay']],
    ['while the model waits', [calls('wait')], {}, ['ask/pay']],
    ['beside another question', [calls('pay')], {}, ['ask/pay', 'pay']],
    ['when stopWhen pauses the run', [], { stopWhen: () => true }, ['ask/pay']],
  ])('from the background becomes idle %s', async (_, turns, options, ids) => {
    const late = wrapTool(clerk({ background: true }).askTool, (args, ctx, next) =>
      sleep(10).then(() => next()),
    )
    const agent = agentOf([ask, ...turns], [late, pay])
    const result = await run(agent, 'go', {
      ...options,
      approve: untilIdle,
      signal: AbortSignal.timeout(3000),
    })
    expect(idsOf(result)).toEqual(ids)
  })
})
