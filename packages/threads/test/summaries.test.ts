import { ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { agentOf, calls, contents, processOn, say, stores, tool, watching } from './support.js'

const long = (n) => `${n} ${'x'.repeat(1000)}`
const summariser = () =>
  scriptedModel(() => ({ text: 'SUMMARY', usage: { inputTokens: 1, outputTokens: 1_000_000 } }))
const hasSummary = (messages) => JSON.stringify(messages).includes('SUMMARY')

describe.each(stores)('on %s', (_, emptyStore) => {
  test('a long thread never overflows, and its user keeps every message and sees no summary', async () => {
    const overflow = new ModelError('model_http', 'Too long.', {
      status: 400,
      reason: 'context_overflow',
    })
    const script = (_, { messages }) =>
      JSON.stringify(messages).length > 8000 ? [overflow] : undefined
    const model = summariser()
    const agent = agentOf([], { script, compact: { model } })
    const store = await emptyStore()
    const { until, events } = watching(processOn(store, agent).thread)
    await until('snapshot')
    const said = Array.from({ length: 12 }, (_, n) => long(n))
    let state
    for (const message of said) state = await say(processOn(store, agent).thread, message)
    await until(({ message }) => message?.content === `Got: ${said.at(-1)}`)

    expect(contents(state)).toEqual(said.flatMap((message) => [message, `Got: ${message}`]))
    expect(hasSummary(events)).toBe(false)
    // A summary is kept for later runs, and counts.
    expect(model.requests.length).toBeLessThanOrEqual(4)
    expect(Math.floor(state.usage.outputTokens / 1e6)).toBe(model.requests.length)
    expect(hasSummary(agent.model.requests.at(-1).messages)).toBe(true)
  })

  test('another process goes on from a summary and a found tool, after a question', async () => {
    const tools = [
      tool('read', () => long(0)),
      tool('pay', undefined, { defer: true, needsApproval: true }),
    ]
    const find = { toolCalls: [{ toolName: 'find_tools', args: { query: 'pay' } }] }
    const turns = [find, ...Array(6).fill(calls('read')), calls('pay')]
    const compact = { atTokens: 1000, model: summariser() }
    const agent = agentOf(tools, { script: () => turns.shift(), compact })
    const store = await emptyStore()
    const { pending } = await say(processOn(store, agent).thread, 'Go')

    const { thread } = processOn(store, agent)
    await thread.decide(pending[0].callId, true)
    const { messages } = await thread.settled()
    expect([messages.length, messages.at(-1).content]).toEqual([18, 'Got: pay done'])
    expect(hasSummary(agent.model.requests.at(-1).messages)).toBe(true)
    expect((await say(thread, 'use pay')).pending).toMatchObject([{ toolName: 'pay' }])
  })

  test('an unanswered message that a later run refuses leaves the thread, also after a summary', async () => {
    const script = (content) => (content === 'Unanswered' ? [new Error('Down.')] : undefined)
    const input = [({ input }) => (input.includes('Again') ? { reason: 'No.' } : undefined)]
    const agent = agentOf([], { script, guardrails: { input } })
    const prepareTurn = ({ messages }) => ({ history: messages.slice(-3) })
    const { thread } = processOn(await emptyStore(), agent, { prepareTurn })
    for (const message of ['One', 'Two', 'Unanswered', 'Again']) await say(thread, message)
    const state = await say(thread, 'Three')

    expect(contents(state)).toEqual(['One', 'Two', 'Three'].flatMap((n) => [n, `Got: ${n}`]))
    expect(contents(agent.model.requests.at(-1))).toEqual(['Two', 'Got: Two', 'Three'])
  })

  test('a message that the next agent refuses after a summary leaves the thread', async () => {
    const next = agentOf([], { name: 'next', guardrails: { input: [() => ({ reason: 'No.' })] } })
    const turns = [...Array(6).fill(calls('read')), calls('transfer_to_next')]
    const compact = { atTokens: 1000, model: summariser() }
    const options = { script: () => turns.shift(), compact, handoffs: [next] }
    const agent = agentOf([tool('read', () => long(0))], options)
    const state = await say(processOn(await emptyStore(), agent).thread, 'Forbidden')
    expect([state.lastRun.status, compact.model.requests.length > 0]).toEqual(['refused', true])
    expect(contents(state)).not.toContain('Forbidden')
  })
})
