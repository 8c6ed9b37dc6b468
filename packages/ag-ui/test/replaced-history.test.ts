import { scriptedModel } from '@forerun/runner/testing'
import { expect, test, vi } from 'vitest'
import { connect, finish, tool } from './helpers.js'
import { calling, serveConversation, slowTool } from './conversation.js'

const look = tool('look', () => 'seen')

/** Summarises a history of `limit` messages or more. */
function compaction(limit, summary = 'Summary') {
  const summarise = vi.fn(() => ({ history: [{ role: 'user', content: summary }] }))
  return {
    summarise,
    prepareTurn: ({ messages }) => (messages.length < limit ? undefined : summarise()),
  }
}

test('a summary holds for later requests, and the page keeps its whole thread', async () => {
  const { summarise, prepareTurn } = compaction(7)
  const script = [...['a', 'b', 'c', 'd'].map((id) => calling('look', id)), 'Done', 'Done']
  const app = await serveConversation(script, [look], { prepareTurn })
  await app.say('Go')

  expect(app.histories[0][0].content).toBe('Summary')
  await app.expectRoundTrip()
  expect(summarise).toHaveBeenCalledTimes(1)
  expect(app.client.messages[0].content).toBe('Go')
})

test('it holds across a pause, and a call that outlives it still gives its result', async () => {
  const slow = slowTool('tests')
  const pay = tool('pay', () => 'paid', { needsApproval: true })
  const prepareTurn = ({ turn, messages }) =>
    turn === 2 ? { history: [{ role: 'user', content: `${messages.length} messages` }] } : undefined
  const script = [calling('tests', 't'), calling('pay', 'p'), 'Done', 'Done']
  const app = await serveConversation(script, [slow.tool, pay], { prepareTurn })
  void app
    .sees((e) => e.type === 'TOOL_CALL_END' && e.toolCallId === 'p')
    .then(() => slow.end('passed'))
  await app.say('Go')
  await app.answer({ approved: true })

  expect(app.histories[1]).toMatchObject([
    { content: '3 messages' },
    {},
    {},
    {},
    { resultOf: 't' },
    {},
  ])
  await app.expectRoundTrip()
})

test('the thread keeps only the latest, and without that turn the rest is as it was', async () => {
  const providerData = { acme: 'signature' }
  const turn = [{ type: 'text-delta', delta: 'Done' }, finish('stop', { providerData })]
  let isOn = true
  const history = [{ role: 'user', content: 'x'.repeat(10_000) }]
  const app = await serveConversation(() => turn, [], {
    prepareTurn: () => (isOn ? { history } : undefined),
  })
  for (const said of ['One', 'Two', 'Three']) await app.say(said)
  expect(JSON.stringify(app.client.messages).length).toBeLessThan(20_000)

  isOn = false
  await connect(app.url, { initialMessages: app.client.messages.slice(0, 2) }).say('Again')
  expect(app.model.requests.at(-1).messages).toMatchObject([
    { content: 'One' },
    { providerData },
    {},
  ])
})

test('one that would crowd the body is not kept, so the thread goes on', async () => {
  const { summarise, prepareTurn } = compaction(1, 'x'.repeat(10_000))
  const app = await serveConversation(() => 'Done', [], { prepareTurn, maxBodyBytes: 10_000 })
  await app.say('One')

  expect((await app.say('Two')).result).toBe('Done')
  expect(summarise).toHaveBeenCalledTimes(2)
})

test("compact's summary is made once and never shown, and a found tool stays found", async () => {
  const compact = { atTokens: 1500, model: scriptedModel(() => 'SUMMARY') }
  const tools = [tool('read', () => 'x'.repeat(1000)), tool('pay', () => 'paid', { defer: true })]
  const reads = [...'abcdef'].map((id) => calling('read', id))
  const script = [calling('find_tools', 'find', { query: 'pay' }), ...reads, 'Done', 'Done']
  const app = await serveConversation(script, tools, {}, { compact })
  await app.say('Go')

  await app.expectRoundTrip()
  expect(compact.model.requests).toHaveLength(1)
  expect(JSON.stringify(app.client.messages)).not.toContain('SUMMARY')
  expect(app.model.requests.at(-1).tools.at(-1).name).toBe('pay')
})
