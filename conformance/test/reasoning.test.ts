import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'
import { refusal, serveEach } from '../src/server.js'
import { targets } from '../src/targets.js'
import { readTurn } from '../src/turn.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const tools = [defineTool({ name: 'look', schema: { type: 'object' }, execute: () => 'seen' })]
const look = { thinks: true, calls: [{ id: 'a', name: 'look', args: '{}' }] }
const more = { role: 'user', content: 'More' }
const ask = async (model, input, rest = {}) =>
  (await run(defineAgent({ name: 'a', model, tools, ...rest }), input)).messages
const sentReasoning = ({ bodies }) =>
  /"sealed"|"signature"|"Hm\."|"c2ln"/.test(JSON.stringify(bodies.at(-1)))

describe.each([
  'claude',
  'chat',
  'responses, not stored',
  'AI SDK claude',
  'AI SDK responses, not stored',
  'AI SDK gemini',
  'AI SDK bedrock claude',
])('%s', (target) => {
  test('reasoning goes back to its own server only, unless it was stored without one', async () => {
    const [own, other] = [await serveTurns(look), await serveTurns()]
    const stored = JSON.stringify([...(await ask(targets[target](own), 'Go')), more])
    expect(stored).not.toContain('127.0.0.1')

    await ask(targets[target](own), JSON.parse(stored))
    await ask(targets[target](other), JSON.parse(stored))
    expect([sentReasoning(own), sentReasoning(other)]).toEqual([true, false])

    const older = JSON.parse(stored, (key, value) => (key === 'server' ? undefined : value))
    await ask(targets[target](other), older)
    expect(sentReasoning(other)).toBe(true)
    expect([...own.refusals, ...other.refusals]).toEqual([])
  })
})

test('a server that the app has named keeps its reasoning at a new address', async () => {
  const [before, after] = [await serveTurns(look), await serveTurns()]
  const at = (server) => adapters.chat.model(server, { provider: 'ours' })
  await ask(at(after), [...(await ask(at(before), 'Go')), more])
  expect(sentReasoning(after)).toBe(true)
})

test.each([
  ['responses, not stored', { code: 'invalid_encrypted_content', message: 'No.' }],
  ['responses', { message: "Item with id 'rs_pair1' not found." }],
  ['AI SDK responses, not stored', { message: 'The encrypted content gAA could not be verified.' }],
  ['chat with gemini', { message: 'Corrupted thought signature.' }],
  [
    'AI SDK gemini',
    { code: 400, status: 'INVALID_ARGUMENT', message: 'Corrupted thought signature.' },
  ],
])('%s goes on when its server refuses stored reasoning', async (target, error) => {
  const server = await serveTurns(look)
  const model = targets[target](server)
  const history = [...(await ask(model, 'Go')), more]
  server.turns.push({ refuses: error }, look)
  const asked = server.bodies.length
  expect((await ask(model, history)).at(-1).content).toBe('Done.')

  const count = (body) => JSON.stringify(body).match(/"type":"reasoning"|"c2ln"/g)?.length ?? 0
  const [refused, again, next] = server.bodies.slice(asked).map(count)
  expect([refused > 0, again, next]).toEqual([true, 0, 1])
  expect(server.refusals).toEqual([])
})

test.each([
  ['claude-opus-5', true],
  ['claude-sonnet-5-20260630', true],
  ['claude-opus-5-5', false],
  ['claude-fable-5-1', false],
])('whether %s keeps its thinking under new instructions', async (name, keeps) => {
  const server = await serveTurns()
  const model = adapters.anthropic.model(server, { model: name })
  await ask(model, [...(await ask(model, 'Go')), more], { instructions: 'New.' })
  expect(sentReasoning(server)).toBe(keeps)
})

describe('a turn of calls that the server did not write', () => {
  const call = { callId: 'late', toolName: 'wait' }
  const foreign = [
    { role: 'assistant', content: '', toolCalls: [{ ...call, args: {} }] },
    { role: 'tool', ...call, content: 'Ended.' },
  ]

  test('gets a stand-in once the server has sent reasoning, and not before', async () => {
    const server = await serveTurns(look)
    const model = adapters.chat.model(server, { model: 'some-host/thinker' })
    await ask(model, [...(await ask(model, [more, ...foreign])), more])
    expect(server.bodies.map(({ messages }) => messages[1].reasoning_content)).toEqual([
      undefined,
      ' ',
      ' ',
    ])
  })

  test.each([
    [
      'chat',
      'reasoning_content',
      'thinking is enabled but reasoning_content is missing in assistant tool call message',
    ],
    [
      'anthropic',
      '"thinking"',
      'The `content[].thinking` in the thinking mode must be passed back to the API.',
    ],
  ])('gets one when an unknown server of %s asks for it', async (api, field, message) => {
    const server = await serveEach((body) =>
      JSON.stringify(body).includes(field) ? adapters[api].answer('Hi') : refusal(400, { message }),
    )
    const turn = await readTurn(adapters[api].model(server), { messages: [more, ...foreign] })
    expect(turn.text).toBe('Hi')
  })
})
