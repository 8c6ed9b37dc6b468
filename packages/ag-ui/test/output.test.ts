import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { body, connect, eventsOf, finish, init, serve, tool } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const output = z.object({ title: z.string(), steps: z.array(z.string()) })
const plan = { title: 'Tea', steps: ['Boil', 'Pour'] }
const json = JSON.stringify(plan)
const text = (delta) => ({ type: 'text-delta', delta })
const bubbles = ({ client }) =>
  client.messages
    .filter(({ role, content }) => role === 'assistant' && content)
    .map((m) => m.content)

test('a structured answer grows in the state, and no chat bubble has its JSON', async () => {
  const turn = [
    text('\n '),
    text(json.slice(0, 27)),
    () => half,
    text(json.slice(27)),
    finish('stop'),
  ]
  const app = await serveConversation([turn, json], [], {}, { output })
  app.client.setState({ theme: 'dark' })
  const states = []
  const onStateChanged = ({ state }) => void states.push(state.forerun.output)
  const half = app.sees(({ type }) => type === 'STATE_DELTA')

  expect((await app.say('Plan', { onStateChanged })).result).toEqual(plan)
  expect(states).toEqual([{ title: 'Tea', steps: ['Bo'] }, plan])
  expect(app.client.state).toEqual({ theme: 'dark', forerun: { output: plan } })
  expect(bubbles(app)).toEqual([])
  await app.expectRoundTrip()
})

test('a client without a state gets one', async () => {
  const { url } = await serve([json], [], {}, { output })
  const events = await eventsOf(fetch(url, init(body())))

  const { snapshot } = events.findLast(({ type }) => type === 'STATE_SNAPSHOT')
  expect(snapshot).toEqual({ forerun: { output: plan } })
})

test('prose before a call stays text', async () => {
  const script = [{ text: 'Let me look.', ...calling('look', 'l') }, json, json]
  const app = await serveConversation(script, [tool('look', () => 'seen')], {}, { output })
  await app.say('Plan')

  expect(bubbles(app)).toEqual(['Let me look.'])
  await app.expectRoundTrip()
})

test('an answer that is repaired round-trips, with what the model was told', async () => {
  const script = ['{"title":1}', json, json]
  const app = await serveConversation(script, [], {}, { output, repairOutput: true })
  await app.say('Plan')

  expect([app.client.state.forerun.output, bubbles(app)]).toEqual([plan, []])
  expect(app.histories[0].map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'user',
    'assistant',
  ])
  await app.expectRoundTrip()
})

test('an answer outlives the secret', async () => {
  const app = await serve([json], [], {}, { output })
  await app.say('Plan')
  const other = await serve([json], [], {}, { output })
  await connect(other.url, { initialMessages: app.client.messages }).say('Again')

  expect(other.model.requests[0].messages[1]).toEqual({ role: 'assistant', content: json })
})

test(`an inner agent's answer is neither text nor state`, async () => {
  const inner = defineAgent({ name: 'inner', model: scriptedModel([json]), output })
  const script = [calling('ask', 'a', { input: 'Plan' }), 'Done']
  const app = await serve(script, [agentAsTool(inner, { name: 'ask' })])
  await app.say('Plan')

  expect([app.client.state, bubbles(app)]).toEqual([{}, ['Done']])
})

test('outputAsText sends the JSON as text', async () => {
  const app = await serve([json], [], { outputAsText: true }, { output })
  await app.say('Plan')

  expect([app.client.state, bubbles(app)]).toEqual([{}, [json]])
})

test('the bytes sent for an answer grow no faster than the answer', async () => {
  async function bytesFor(count) {
    const long = JSON.stringify({ title: 'Tea', steps: Array(count).fill('Stir once more') })
    const { url } = await serve([long], [], {}, { output })
    return (await (await fetch(url, init(body({ state: {} })))).text()).length
  }
  expect((await bytesFor(3000)) / (await bytesFor(300))).toBeLessThan(11)
})
