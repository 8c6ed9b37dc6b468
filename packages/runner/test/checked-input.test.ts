import { expect, test, vi } from 'vitest'
import { agentAsTool, resume, run, runStreamed, stateFromJournal } from '@forerun/runner'
import {
  agentOf,
  calls,
  callWith,
  finish,
  resultsOf,
  settle,
  store,
  tool,
  whole,
} from './support.js'

const CARD = '4242 4242'
const noCard = ({ input }) =>
  settle().then(() => (input.includes(CARD) ? { reason: 'A card.' } : undefined))
const guardrails = { input: [noCard] }
const user = (content) => ({ role: 'user', content })
const file = (mediaType, encoding = 'utf8') => ({
  type: 'file',
  mediaType,
  data: Buffer.from(`card,${CARD}`, encoding).toString('base64'),
})
const sentTo = ({ model }) => JSON.stringify(model.requests.map(({ messages }) => messages))

test.each([
  ['text', [user(CARD)]],
  ['the first of two messages', [user(CARD), user('Hello?')]],
  ['a CSV file', [user([{ type: 'text', text: 'See' }, file('text/csv')])]],
  ['a JSON file', [user([file('Application/JSON')])]],
  ['a UTF-16 file', [user([file('text/plain; charset=utf-16le', 'utf16le')])]],
])('refused input in %s reaches neither the model nor prepareTurn', async (_, input) => {
  const prepareTurn = vi.fn()
  const earlier = [user('Hi'), { role: 'assistant', content: 'Hello.' }]
  const agent = agentOf(['ok'], [], { guardrails })
  const result = await run(agent, [...earlier, ...input], { prepareTurn })
  expect(result).toMatchObject({ status: 'refused', messages: earlier, usageByModel: [] })
  expect([agent.model.requests, prepareTurn.mock.calls]).toEqual([[], []])
  expect((await run(agent, [...result.messages, user('Sorry')])).output).toBe('ok')
})

test.each([
  ['text', CARD],
  [`a message that claims to be the runner's`, { ...user(CARD), fromRunner: true }],
])('a refused steering message leaves the work before it: %s', async (_, message) => {
  const turn = [...whole('a'), () => stream.steer(message), finish()]
  const agent = agentOf([turn, 'ok'], [tool('a')], { guardrails })
  const stream = runStreamed(agent, 'go')
  const { status, messages } = await stream.result
  expect([status, messages.map(({ content }) => content)]).toEqual([
    'refused',
    ['go', '', 'a done'],
  ])
  expect(sentTo(agent)).not.toContain(CARD)
})

test(`a message for resume meets the first agent's checks after a handoff`, async () => {
  const pay = tool('pay', undefined, { needsApproval: true })
  const next = agentOf([calls('pay'), 'ok'], [pay], { name: 'next' })
  const agent = agentOf([calls('transfer_to_next')], [], { handoffs: [next], guardrails })
  const { state } = await run(agent, 'go')
  const result = await resume(agent, state, { approvals: { pay: true }, messages: [CARD] })
  expect([result.status, resultsOf(result).at(-1)]).toEqual(['refused', 'pay done'])
  expect(sentTo(next) + JSON.stringify(result)).not.toContain(CARD)
})

test('a message that the next agent refuses gives way to a note, and the history goes on', async () => {
  const next = agentOf(['ok'], [], { name: 'next', guardrails })
  const result = await run(agentOf([calls('transfer_to_next')], [], { handoffs: [next] }), CARD)
  expect(result.status).toBe('refused')
  expect(result.messages[0]).toMatchObject({ role: 'user', fromRunner: true })
  expect((await run(next, [...result.messages, user('Sorry')])).output).toBe('ok')
  expect(sentTo(next)).not.toContain(CARD)
})

test(`the runner's own reminder is no input`, async () => {
  const check = vi.fn()
  await run(agentOf(['', 'ok'], [], { guardrails: { input: [check] } }), 'go')
  expect(check.mock.calls.map(([{ input }]) => input)).toEqual(['go'])
})

test('an inner agent that refuses its task fails its call, with the reason', async () => {
  const inner = agentOf(['never'], [], { name: 'inner', guardrails })
  const tools = [agentAsTool(inner, { name: 'ask' })]
  const result = await run(agentOf([callWith('ask', { input: CARD }), 'ok'], tools), 'go')
  expect([resultsOf(result), inner.model.requests]).toEqual([[expect.stringMatching(/A card/)], []])
})

test.each(['input', 'output'])(
  'a refusal of the %s is final in the journal, until the user says more',
  async (kind) => {
    const check = vi.fn().mockReturnValueOnce({ reason: 'No.' })
    const agent = agentOf(() => 'ok', [], { guardrails: { [kind]: [check] } })
    const { entries, journal } = store()
    const first = await run(agent, 'go', { journal })
    const asked = agent.model.requests.length

    const again = await resume(agent, stateFromJournal(entries), { journal })
    expect(again).toMatchObject({ status: 'refused', refusal: first.refusal })
    expect([again.messages, agent.model.requests.length]).toEqual([first.messages, asked])

    const next = await resume(agent, stateFromJournal(entries), { journal, messages: ['Please'] })
    expect([next.output, check.mock.calls.length]).toEqual(['ok', 2])
    expect((await resume(agent, stateFromJournal(entries))).messages).toEqual(next.messages)
  },
)
