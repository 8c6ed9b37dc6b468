import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { agentAsTool, resume, run } from '@forerun/runner'
import { agentOf, calls, failure, resultsOf, tool } from './support.js'

const stored = ({ state }) => JSON.parse(JSON.stringify(state))
const payment = (amount) => ({
  toolCalls: [{ toolName: 'pay', callId: 'call_0', args: { amount } }],
})

function payer(options) {
  const paid = []
  const schema = z.object({ amount: z.number() })
  const execute = ({ amount }) => (paid.push(amount), `paid ${amount}`)
  return { paid, pay: tool('pay', execute, { schema, needsApproval: true, ...options }) }
}

describe('an old decision never counts for a new call with its id', () => {
  const approvals = { call_0: true }

  test.each([
    ['in the next turn', undefined],
    ['after the history was replaced', () => ({ history: [{ role: 'user', content: 'Summary' }] })],
  ])('%s', async (_, prepareTurn) => {
    const { paid, pay } = payer()
    const agent = agentOf([payment(5), payment(5000), 'ok'], [pay])
    const second = await resume(agent, stored(await run(agent, 'go')), { approvals, prepareTurn })
    const third = await resume(agent, stored(second), { approvals })
    expect([paid, third.pending]).toMatchObject([[5], [{ args: { amount: 5000 } }]])
    await resume(agent, stored(third), { approvals: { [third.pending[0].callId]: true } })
    expect(paid).toEqual([5, 5000])
  })

  test('in the next run of the conversation', async () => {
    const { paid, pay } = payer()
    const agent = agentOf([payment(5), 'ok', payment(5000)], [pay])
    const { messages } = await run(agent, 'go', { approve: () => true })
    const paused = await run(agent, [...messages, { role: 'user', content: 'again' }])
    expect([(await resume(agent, paused.state, { approvals })).status, paid]).toEqual([
      'paused',
      [5],
    ])
  })
})

describe('{ args }', () => {
  test('holds if the call is approved again while it waits behind another', async () => {
    const { paid, pay } = payer()
    const first = tool('first', undefined, { needsApproval: true, sequential: true })
    const toolCalls = [...calls('first').toolCalls, ...payment(5000).toolCalls]
    const agent = agentOf([{ toolCalls }, 'ok'], [first, pay])
    const edit = { call_0: { args: { amount: 5 } } }
    const second = await resume(agent, stored(await run(agent, 'go')), { approvals: edit })
    await resume(agent, stored(second), { approvals: { first: true, call_0: true } })
    expect(paid).toEqual([5])
  })

  test.each(['approve', 'resume'])(
    'from %s runs on those, and the model is told',
    async (route) => {
      const { paid, pay } = payer()
      const agent = agentOf([payment(5000), 'ok'], [pay])
      const decision = { args: { amount: 5 } }
      const result = await (route === 'approve'
        ? run(agent, 'go', { approve: () => decision })
        : resume(agent, stored(await run(agent, 'go')), { approvals: { call_0: decision } }))
      expect([paid, result.messages[1].toolCalls[0].args]).toEqual([[5], { amount: 5000 }])
      expect(resultsOf(result)).toEqual([expect.stringMatching(/\{"amount":5\}\npaid 5$/)])
    },
  )

  test('is validated', async () => {
    const { paid, pay } = payer()
    const agent = agentOf(({ messages }) => (messages.length > 1 ? 'ok' : payment(5)), [pay])
    const decision = { args: { amount: 'five' } }
    expect(resultsOf(await run(agent, 'go', { approve: () => decision }))).toEqual([
      expect.stringMatching(/do not fit the schema: amount/),
    ])
    const { state } = await run(agent, 'go')
    const error = await failure(resume(agent, state, { approvals: { call_0: decision } }))
    expect([error.code, paid]).toEqual(['invalid_input', []])
    await resume(agent, error.state, { approvals: { call_0: true } })
    expect(paid).toEqual([5])
  })

  test('is remembered while its call waits behind another', async () => {
    const { paid, pay } = payer()
    const first = tool('first', undefined, { needsApproval: true, sequential: true })
    const turn = { toolCalls: [...calls('first').toolCalls, ...payment(5000).toolCalls] }
    const agent = agentOf([turn, 'ok'], [first, pay])
    const approvals = { call_0: { args: { amount: 5 } } }
    const second = await resume(agent, stored(await run(agent, 'go')), { approvals })
    await resume(agent, stored(second), { approvals: { first: true } })
    expect(paid).toEqual([5])
  })
})

describe('an inner agent with pause', () => {
  const asks = (toolName) => ({ toolCalls: [{ toolName, callId: toolName, args: { input: 'x' } }] })
  const usage = { inputTokens: 1, outputTokens: 0 }
  const relay =
    (first) =>
    ({ messages }) =>
      messages.length === 1 ? { ...first, usage } : { text: resultsOf({ messages }).join(), usage }

  function tree(middlePauses = true) {
    const { paid, pay } = payer()
    const read = vi.fn(() => 'read')
    const turn = { toolCalls: [...calls('read').toolCalls, ...payment(5).toolCalls] }
    const deep = agentOf(relay(turn), [tool('read', read), pay], { name: 'deep' })
    const middle = agentOf(relay(asks('deep')), [agentAsTool(deep, { name: 'deep', pause: true })])
    const outer = agentAsTool(middle, { name: 'middle', pause: middlePauses })
    return { paid, read, agent: agentOf(relay(asks('middle')), [outer]) }
  }

  test('pauses the whole run, and goes on where it was', async () => {
    const onToolEnd = vi.fn()
    const paused = await run(tree().agent, 'go', { hooks: { onToolEnd } })
    const callId = 'middle/deep/call_0'
    expect(paused.pending).toEqual([
      { callId, toolName: 'pay', args: { amount: 5 }, parentCallId: 'middle' },
    ])
    expect(onToolEnd.mock.calls).toMatchObject([[{ callId: 'read' }]])

    const { agent, paid, read } = tree()
    const again = await resume(agent, stored(paused))
    expect(again.pending).toEqual(paused.pending)
    const result = await resume(agent, stored(again), { approvals: { [callId]: true } })
    expect([result.output, paid, read.mock.calls, result.usage.inputTokens]).toEqual([
      'read,paid 5',
      [5],
      [],
      6,
    ])
  })

  test('denies under an agent that cannot pause', async () => {
    expect((await run(tree(false).agent, 'go')).output).toMatch(/denied/)
  })

  test('takes no decision on a call that it never made', async () => {
    const { state } = await run(tree().agent, 'go')
    const error = await failure(resume(tree().agent, state, { approvals: { 'middle/x': true } }))
    expect(error.message).toMatch(/"middle\/x".*never made/)
  })
})
