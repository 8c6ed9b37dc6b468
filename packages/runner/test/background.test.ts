import { describe, expect, test, vi } from 'vitest'
import { agentAsTool, formatTimeline, resume, run, runStreamed } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  finish,
  whole,
  collect,
  failure,
  never,
  resultsOf,
  tool,
} from './support.js'

const slow = (ms, options) =>
  tool('tests', () => sleep(ms).then(() => 'all green'), { background: true, ...options })
const finals = ({ messages }) => messages.filter(({ resultOf }) => resultOf)
const call = (toolName, args) => ({ toolCalls: [{ toolName, args }] })

describe('a slow call', () => {
  test('lets the model go on, and its result is appended before the next request', async () => {
    const work = tool('work', () => sleep(600).then(() => 'worked'))
    const agent = agentOf([calls('tests'), calls('work'), calls('work'), 'ok'], [slow(1000), work])
    const result = await onFakeClock(() => run(agent, 'go'))
    const { requests } = agent.model
    expect(result.durationMs).toBe(1200)
    expect(requests.map((request) => finals(request).length)).toEqual([0, 0, 0, 1])
    expect(finals(result)).toMatchObject([
      { role: 'tool', resultOf: 'tests', content: expect.stringMatching(/\nall green$/) },
    ])
    expect(result.messages.filter(({ role }) => role === 'user')).toHaveLength(1)
    for (const { messages, tools } of requests) {
      expect(result.messages.slice(0, messages.length)).toEqual(messages)
      expect(tools.map(({ name }) => name)).toEqual(['tests', 'work', 'wait', 'cancel_call'])
    }
    expect((await run(agentOf(['valid']), result.messages)).output).toBe('valid')
    expect(formatTimeline(result)).toMatch(/tests +│.*░/)
  })

  test('leaves no trace if it ends within afterMs', async () => {
    const historyWith = async (background) => {
      const agent = agentOf([calls('tests'), 'ok'], [slow(99, { background })])
      return (await onFakeClock(() => run(agent, 'go'))).messages
    }
    expect(await historyWith({ afterMs: 100 })).toEqual(await historyWith(false))
  })

  test('leaves no trace if another call holds the turn for longer', async () => {
    const tools = [slow(100), tool('work', () => sleep(200))]
    const result = await onFakeClock(() =>
      run(agentOf([calls('tests', 'work'), 'ok'], tools), 'go'),
    )
    expect(resultsOf(result)).toEqual(['all green', '(no output)'])
  })

  test('gives the model one more turn for each result after an answer, and no other', async () => {
    const other = { ...slow(9000), name: 'build' }
    const agent = agentOf(
      [calls('tests', 'build'), 'Started.', 'One.', 'Both.'],
      [slow(5000), other],
    )
    const result = await onFakeClock(() => run(agent, 'go'))
    expect([result.output, result.turns.map(({ startedAt }) => startedAt)]).toEqual([
      'Both.',
      [0, 0, 5000, 9000],
    ])
  })

  test('is not missed if it ends while the model writes its answer', async () => {
    const answer = [() => sleep(50), { type: 'finish', reason: 'stop' }]
    const agent = agentOf([calls('tests'), answer, 'Green.'], [slow(10)])
    expect((await onFakeClock(() => run(agent, 'go'))).output).toBe('Green.')
  })

  test('reports progress across turns, and ends once, for the agent that made it', async () => {
    const execute = async function* () {
      for (const n of [1, 2]) yield await sleep(100).then(() => n)
      return 'done'
    }
    const onToolEnd = vi.fn()
    const next = agentOf(['Waiting.', 'ok'], [], { name: 'next' })
    const agent = agentOf([calls('tests', 'transfer_to_next')], [slow(0, { execute })], {
      handoffs: [next],
      hooks: { onToolEnd },
    })
    const events = await onFakeClock(() => collect(runStreamed(agent, 'go')))
    const own = events.filter(({ tool }) => tool?.name === 'tests')
    expect(own.map(({ type, agent }) => `${type} ${agent.name}`)).toEqual(
      ['start', 'background', 'progress', 'progress', 'end'].map((type) => `tool-${type} main`),
    )
    expect(onToolEnd.mock.calls.at(-1)).toMatchObject([{ callId: 'tests', result: 'done' }])
    expect(next.model.requests[0].tools).toMatchObject([{ waits: true }, { name: 'cancel_call' }])
  })

  test('keeps its own result when a server uses its id again', async () => {
    const sameId = (toolName) => ({ toolCalls: [{ toolName, callId: 'call_0' }] })
    const turns = [sameId('tests'), sameId('read'), sameId('tests'), 'a', 'b', 'c']
    const result = await onFakeClock(() => run(agentOf(turns, [slow(100), tool('read')]), 'go'))
    expect(new Set(result.calls.map(({ callId }) => callId)).size).toBe(3)
    expect(finals(result).map(({ resultOf }) => resultOf)).toEqual(['call_0', 'call_0_3'])
  })

  test('still comes before a sequential call of its turn', async () => {
    const result = await onFakeClock((clock) => {
      const write = tool('write', () => `at ${clock()}`, { sequential: true })
      return run(agentOf([calls('tests', 'write'), 'ok'], [slow(500), write]), 'go')
    })
    expect(resultsOf(result)).toEqual(['all green', 'at 500'])
  })

  test('may be an inner agent', async () => {
    const inner = agentOf([calls('work'), 'found it'], [tool('work', () => sleep(100))])
    const research = agentAsTool(inner, { name: 'research', background: true })
    const agent = agentOf([call('research', { input: 'x' }), 'Asked.', 'ok'], [research])
    const result = await onFakeClock(() => run(agent, 'go'))
    expect(finals(result)).toMatchObject([{ content: expect.stringContaining('found it') }])
  })
})

describe('wait and cancel_call', () => {
  test.each([
    [{}, 1000, /A call has ended/],
    [{ timeout_seconds: 0.2 }, 200, /within 0.2 seconds. Still running: tests/],
  ])('wait with %j', async (args, nextTurnAt, text) => {
    const agent = agentOf([calls('tests'), call('wait', args), 'a', 'b'], [slow(1000)])
    const result = await onFakeClock(() => run(agent, 'go'))
    expect([result.turns[2].startedAt, resultsOf(result)[1]]).toEqual([
      nextTurnAt,
      expect.stringMatching(text),
    ])
  })

  test('wait covers a call of its own turn, and returns at once with none', async () => {
    const agent = agentOf([calls('tests', 'wait'), calls('wait'), 'ok'], [slow(1000)])
    expect(resultsOf(await onFakeClock(() => run(agent, 'go')))).toEqual([
      'all green',
      'A call has ended.',
      'Nothing is running in the background.',
    ])
  })

  test('cancel_call aborts the tool, whose one final result has its output so far', async () => {
    let signal
    const execute = (_, ctx) => ((signal = ctx.signal), ctx.resultSoFar(() => '3 of 9'), never())
    const cancel = call('cancel_call', { call_id: 'tests' })
    const agent = agentOf([calls('tests'), cancel, cancel, 'ok'], [slow(0, { execute })])
    const result = await onFakeClock(() => run(agent, 'go'))
    expect(signal.aborted).toBe(true)
    expect(finals(result)).toMatchObject([
      { isError: true, content: expect.stringMatching(/cancelled[^]*3 of 9/) },
    ])
    expect(resultsOf(result).at(-1)).toMatch(/"tests" is not running/)
  })

  test('a tool of the app may have such a name only without background tools', () => {
    expect(agentOf([], [tool('wait')]).tools).toHaveLength(1)
    expect(() => agentOf([], [tool('wait'), slow(1)])).toThrow(/"wait".*Rename/)
  })
})

describe('each call gets one final result', () => {
  test('at a timeout', async () => {
    const agent = agentOf([calls('tests'), 'a', 'b'], [slow(5000, { timeoutMs: 300 })])
    const result = await onFakeClock(() => run(agent, 'go'))
    expect([result.durationMs, finals(result)]).toMatchObject([
      300,
      [{ isError: true, content: expect.stringContaining('timed out') }],
    ])
  })

  test.each([
    ['an abort', () => 'Started.'],
    ['a failing model', () => [new Error('down')]],
  ])('at %s', async (_, second) => {
    const onToolEnd = vi.fn()
    const controller = new AbortController()
    const agent = agentOf([calls('tests'), second()], [slow(5000)])
    const error = await onFakeClock(() => {
      setTimeout(() => controller.abort(), 100)
      return failure(run(agent, 'go', { signal: controller.signal, hooks: { onToolEnd } }))
    })
    expect(finals(error)).toMatchObject([{ content: expect.stringContaining('had an effect') }])
    expect(onToolEnd.mock.calls).toMatchObject([[{ status: 'aborted' }]])
  })

  test('at a refusal', async () => {
    const agent = agentOf([calls('tests'), { finish: 'refusal' }], [slow(5000)])
    const result = await onFakeClock(() => run(agent, 'go'))
    expect([result.status, result.durationMs, finals(result).length]).toEqual(['refused', 0, 1])
  })

  test('at a pause, which lets it end, and it never runs again', async () => {
    const execute = vi.fn(() => sleep(500).then(() => 'all green'))
    const tools = [slow(0, { execute }), tool('pay', undefined, { needsApproval: true })]
    const agent = agentOf([calls('tests'), calls('pay'), 'ok'], tools)
    const paused = await onFakeClock(() => run(agent, 'go'))
    expect([paused.status, finals(paused).length]).toEqual(['paused', 1])
    const state = JSON.parse(JSON.stringify(paused.state))
    const result = await resume(agent, state, { approvals: { pay: true } })
    expect([execute.mock.calls.length, ...resultsOf(result).slice(1)]).toEqual([
      1,
      'pay done',
      expect.stringContaining('all green'),
    ])
  })
})

test('an inner agent that only prepareTurn offers goes on after it paused in the background', async () => {
  const pay = tool('pay', undefined, { needsApproval: true })
  const inner = agentOf(byTurn([() => sleep(50), ...whole('pay'), finish()], 'Paid.'), [pay])
  const tools = [agentAsTool(inner, { name: 'clerk', background: true })]
  const agent = agentOf(byTurn(callWith('clerk', { input: 'Pay.' }), 'Started.', 'Done.'))
  const prepareTurn = () => ({ tools })
  const { state } = await onFakeClock(() => run(agent, 'go', { prepareTurn }))
  const approvals = { 'clerk/pay': true }
  const result = await onFakeClock(() => resume(agent, state, { prepareTurn, approvals }))
  expect(resultsOf(result).at(-1)).toContain('Paid.')
})
