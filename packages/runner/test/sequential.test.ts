import { describe, expect, test } from 'vitest'
import { agentAsTool, resume, run } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import { agentOf, byTurn, calls, callWith, never, resultsOf, tool } from './support.js'

/** Tools that take 100 ms, and the times at which they started. */
function timed(clock) {
  const starts = []
  const work = (name, options) =>
    tool(name, () => (starts.push(`${name} ${clock()}`), sleep(100)), options)
  return { starts, work }
}
const asks = (...names) => ({
  toolCalls: names.map((toolName) => ({ toolName, args: { input: 'x' } })),
})
const inner = (name, turn, tools, options) =>
  agentAsTool(agentOf(byTurn(turn, 'ok'), tools, { name }), { name, ...options })

describe('two sequential calls never overlap', () => {
  const write = { sequential: true }
  test.each([
    [
      'across turns, though other calls do not wait for the background',
      (work) =>
        agentOf(byTurn(calls('a'), calls('read'), calls('b'), 'ok'), [
          work('a', { ...write, background: true }),
          tool('read'),
          work('b', write),
        ]),
    ],
    [
      'when the second would start early',
      (work) =>
        agentOf(byTurn(calls('a'), calls('b'), 'ok'), [
          work('a', { ...write, background: true }),
          work('b', { ...write, early: true }),
        ]),
    ],
    [
      'across a handoff',
      (work) => {
        const script = byTurn('', '', calls('b'), 'ok')
        const next = agentOf(script, [work('b', write)], { name: 'next' })
        const tools = [work('a', { ...write, background: true })]
        return agentOf([calls('a'), calls('transfer_to_next')], tools, { handoffs: [next] })
      },
    ],
    [
      'in inner agents of different depths',
      (work) =>
        agentOf(byTurn(asks('one', 'two'), 'ok'), [
          inner('one', calls('a'), [work('a', write)]),
          inner('two', asks('three'), [inner('three', calls('b'), [work('b', write)])]),
        ]),
    ],
    [
      'under a sequential ancestor, which they do not wait for',
      (work) => {
        const both = [
          inner('one', calls('a'), [work('a', write)]),
          inner('two', calls('b'), [work('b', write)]),
        ]
        return agentOf(byTurn(asks('top'), 'ok'), [inner('top', asks('one', 'two'), both, write)])
      },
    ],
  ])('%s', async (_, agentWith) => {
    const starts = await onFakeClock(async (clock) => {
      const { starts, work } = timed(clock)
      await run(agentWith(work), 'go')
      return starts
    })
    expect(starts).toEqual(['a 0', 'b 100'])
  })

  test('when one resume approves both', async () => {
    const starts = await onFakeClock(async (clock) => {
      const { starts, work } = timed(clock)
      const asking = { ...write, needsApproval: true }
      const agent = agentOf(byTurn(asks('one', 'two'), 'ok'), [
        inner('one', calls('a'), [work('a', asking)]),
        inner('two', calls('b'), [work('b', asking)]),
      ])
      const { state } = await run(agent, 'go')
      await resume(agent, state, { approve: () => true })
      return starts
    })
    expect(starts).toEqual(['a 0', 'b 100'])
  })
})

describe('maxConcurrentTools', () => {
  test('counts a call in the background', async () => {
    const starts = await onFakeClock(async (clock) => {
      const { starts, work } = timed(clock)
      const tools = [work('a', { background: true }), work('b'), work('c')]
      const agent = agentOf(byTurn(calls('a'), calls('b', 'c'), 'ok'), tools)
      await run(agent, 'go', { maxConcurrentTools: 2 })
      return starts
    })
    expect(starts).toEqual(['a 0', 'b 0', 'c 100'])
  })

  test('holds up neither wait nor cancel_call, also behind a sequential call', async () => {
    const tools = [
      tool('stuck', never, { background: true, sequential: true }),
      tool('write', undefined, { sequential: true }),
    ]
    const cancel = callWith('cancel_call', { call_id: 'stuck' })
    const turns = [
      calls('stuck'),
      callWith('wait', { timeout_seconds: 1 }),
      { toolCalls: [...calls('write').toolCalls, ...cancel.toolCalls] },
      'ok',
    ]
    const result = await onFakeClock(() =>
      run(agentOf(turns, tools), 'go', { maxConcurrentTools: 1 }),
    )
    expect(resultsOf(result).slice(1, 4)).toEqual([
      'No call ended within 1 seconds. Still running: stuck.',
      'write done',
      'Call stuck was cancelled.',
    ])
  })
})
