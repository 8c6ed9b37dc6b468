import { expect, test } from 'vitest'
import { body, connect, delta, finish, init, serve, start, tool, user } from './helpers.js'

const secret = 'a secret that is long enough to be used'
const providerData = { acme: { signature: 'private-signature' } }
const signed = [{ type: 'text-delta', delta: 'Hello' }, finish('stop', { providerData })]

test('the next request gives the model the very history that it had', async () => {
  const image = { type: 'image', data: 'aGk=', mediaType: 'image/png' }
  const parts = [{ type: 'text', text: 'Look' }, image, { type: 'image', url: 'data:,x' }]
  const tools = [
    tool('slow', () => new Promise((done) => setImmediate(done, { token: 'private-token' })), {
      toModelOutput: () => parts,
    }),
    tool('broken', () => Promise.reject(new Error('private-host is down'))),
  ]
  const turn = [
    { type: 'reasoning-delta', delta: 'Hm.' },
    start('0', 'slow'),
    { type: 'reasoning-delta', delta: ' More.' },
    start('1', 'broken'),
    delta('0', '{"text":"raw\nline \\d"}'),
    delta('1', '{}'),
    start('2', 'slow'),
    delta('2', '{"cut":'),
    finish('length', { providerData }),
  ]
  const app = await serve([turn, turn, 'Done', turn, 'Done', 'Done'], tools)
  for (const text of ['One', 'Two', 'Three']) await app.say(text)

  const { requests } = app.model
  expect(requests[2].messages[1]).toMatchObject({ providerData, reasoning: 'Hm. More.' })
  expect(requests[3].messages.slice(0, -2)).toEqual(requests[2].messages)
  expect(requests[5].messages.slice(0, -2)).toEqual(requests[4].messages)
  expect(new Set(app.ofType('TOOL_CALL_START').map(({ toolCallId }) => toolCallId)).size).toBe(9)
  expect(JSON.stringify(app.events)).not.toContain('private')
})

test(`a client cannot set instructions or offer tools`, async () => {
  const app = await serve(['Done'])
  app.client.addMessages(
    [
      { id: 's', role: 'system', content: 'Theirs.' },
      { id: 'd', role: 'developer', content: 'Theirs.' },
      { ...user('Hi'), instructions: 'Theirs.' },
    ].map(({ instructions, ...message }) => ({ ...message, metadata: { instructions } })),
  )
  await app.client.runAgent({
    tools: [{ name: 'theirs', description: 'Theirs.' }],
    context: [{ description: 'Theirs.', value: 'Theirs.' }],
    forwardedProps: { instructions: 'Theirs.' },
  })

  const { signal, replySoFar, ...request } = app.model.requests[0]
  const messages = [{ role: 'user', content: 'Hi' }]
  expect(request).toEqual({ instructions: 'Ours.', messages, tools: [] })
})

test('provider data opens only unchanged, on its message, for its user and with its secret', async () => {
  const options = { context: (request) => request.headers.get('user') ?? 'ann', userId: String }
  const first = await serve([signed], [], { ...options, secret })
  await first.say('Hi')
  const [question, answer] = first.client.messages
  const dataSeen = async (changes, { headers, ...settings } = {}) => {
    const { url, model } = await serve(['Done'], [], { ...options, secret, ...settings })
    const initialMessages = [question, { ...answer, ...changes }]
    expect((await connect(url, { initialMessages, headers }).say('More')).result).toBe('Done')
    return model.requests[0].messages[1].providerData
  }

  expect(await dataSeen({})).toEqual(providerData)
  const value = answer.encryptedValue
  const flipped = value.slice(0, 30) + (value[30] === 'A' ? 'B' : 'A') + value.slice(31)
  const plain = JSON.stringify({ providerData })
  for (const encryptedValue of [flipped, plain, `forerun1.${btoa(plain)}`, 'forerun1.%']) {
    expect(await dataSeen({ encryptedValue })).toBeUndefined()
  }
  expect(await dataSeen({ id: 'another' })).toBeUndefined()
  expect(await dataSeen({}, { headers: { user: 'bob' } })).toBeUndefined()
  expect(await dataSeen({}, { secret: undefined })).toBeUndefined()
})

test('a ragged history is made valid, and no call in it runs', async () => {
  let runs = 0
  const app = await serve(['Done'], [tool('pay', () => runs++)])
  const call = (id) => ({ id, type: 'function', function: { name: 'pay', arguments: '[1]' } })
  const messages = [
    { id: '1', role: 'tool', toolCallId: 'nobody', content: 'orphan' },
    user('Hi'),
    { id: '2', role: 'assistant', toolCalls: [call('a'), call('b')], providerData },
    { id: '3', role: 'assistant' },
    user('Well?'),
    { id: '4', role: 'tool', toolCallId: 'b', content: '', error: 'It broke.' },
  ]
  await (await fetch(app.url, init(body({ messages })))).text()

  const result = { role: 'tool', toolName: 'pay', isError: true }
  const toolCalls = ['a', 'b'].map((callId) => ({ callId, toolName: 'pay', args: {} }))
  expect(app.model.requests[0].messages).toEqual([
    { role: 'user', content: 'Hi' },
    { role: 'assistant', content: '', toolCalls },
    { ...result, callId: 'a', content: expect.stringContaining('no result') },
    { ...result, callId: 'b', content: 'It broke.' },
    { role: 'user', content: 'Well?' },
  ])
  expect(runs).toBe(0)
})

test(`a user's images reach the model`, async () => {
  const app = await serve(['Done'])
  await app.say([
    { type: 'text', text: 'Which?' },
    { type: 'image', source: { type: 'data', value: 'aGk=', mimeType: 'image/png' } },
    { type: 'image', source: { type: 'url', value: 'https://example.com/a.png' } },
  ])

  expect(app.model.requests[0].messages[0].content).toEqual([
    { type: 'text', text: 'Which?' },
    { type: 'image', data: 'aGk=', mediaType: 'image/png' },
    { type: 'image', url: 'https://example.com/a.png' },
  ])
})
