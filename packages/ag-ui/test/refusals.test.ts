import { expect, test } from 'vitest'
import { z } from 'zod'
import { tool, user } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const input = [({ input }) => (input.includes('homework') ? { reason: 'Off topic.' } : undefined)]
const ending = (app) => app.events.at(-1).metadata.forerun
const lastSent = ({ model }) => model.requests.at(-1).messages.map(({ content }) => content)

test('a refused message has its reason, and does not refuse the next one', async () => {
  const app = await serveConversation(() => 'Hello', [], {}, { guardrails: { input } })
  await app.say('Do my homework')

  const messageIds = [app.client.messages[0].id]
  expect(ending(app)).toEqual({ status: 'refused', refusal: { reason: 'Off topic.', messageIds } })
  expect(app.client.messages).toHaveLength(1)
  expect((await app.say('Hi')).result).toBe('Hello')
  expect(lastSent(app)).toEqual(['Hi'])
})

test('so has one that came with an approval, whose call still runs', async () => {
  const pay = tool('pay', () => 'paid', { needsApproval: true })
  const script = ({ messages }) => (messages.length === 1 ? calling('pay', 'p') : 'Hello')
  const app = await serveConversation(script, [pay], {}, { guardrails: { input } })
  await app.say('Pay')
  const message = user('Do my homework')
  app.client.addMessage(message)
  await app.answer({ approved: true })

  expect(ending(app).refusal).toEqual({ reason: 'Off topic.', messageIds: [message.id] })
  expect((await app.say('Hi')).result).toBe('Hello')
  expect(lastSent(app)).toEqual(['Pay', '', 'paid', 'Hi'])
})

test('a refused answer is named, and leaves the state and the history', async () => {
  const output = z.object({ card: z.string() })
  const guardrails = { output: [({ output }) => (output.card ? { reason: 'A card.' } : undefined)] }
  const app = await serveConversation(
    ['{"card":"4242"}', '{"card":""}'],
    [],
    {},
    { output, guardrails },
  )

  expect((await app.say('Hi')).result).toBeUndefined()
  expect(ending(app).refusal).toMatchObject({ reason: 'A card.' })
  expect(JSON.stringify([app.client.state, app.client.messages])).not.toContain('4242')
  await app.expectRoundTrip()
})

test(`the model's own refusal has its words as the reason, and stays in the history`, async () => {
  const app = await serveConversation([{ text: 'I will not.', finish: 'refusal' }, 'Done'])
  await app.say('Hi')

  expect(ending(app).refusal).toEqual({ reason: 'I will not.', messageIds: [] })
  await app.expectRoundTrip()
})
