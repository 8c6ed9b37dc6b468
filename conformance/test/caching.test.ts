import { createAnthropic } from '@ai-sdk/anthropic'
import { fromAiSdk } from '@forerun/ai-sdk'
import { describe, expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'
import { refusal, serveEach } from '../src/server.js'
import { targets } from '../src/targets.js'
import { modelTool, readTurn } from '../src/turn.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const model = 'claude-sonnet-4-6'
const tools = [modelTool('tides', 'port')]
const ephemeral = { type: 'ephemeral' }
const sdk = ({ url }, settings) =>
  fromAiSdk(createAnthropic({ baseURL: `${url}/v1`, apiKey: 'none' })(model), {
    maxRetries: 0,
    ...settings,
  })
const ways = {
  anthropic: (server, settings) => adapters.anthropic.model(server, { model, ...settings }),
  chat: (server, settings) => adapters.chat.model(server, { model, ...settings }),
  responses: (server, settings) => adapters.responses.model(server, { model, ...settings }),
  'AI SDK': sdk,
}
const placeOf = (body) =>
  body.cache_control
    ? 'request'
    : JSON.stringify(body).includes('cache_control')
      ? 'message'
      : 'nowhere'

/** A server that refuses each request for which `why` gives a message. */
const picky = (way, why) =>
  serveEach((body) => {
    const message = why(body)
    return message ? refusal(400, { message }) : (adapters[way] ?? adapters.anthropic).answer('Hi')
  })

describe.each(Object.keys(ways))('Claude through %s', (way) => {
  test.each([
    ['is asked to cache a request with tools', { tools }, {}, ephemeral],
    ['is not asked without tools', {}, {}, undefined],
    ['is not asked after an opt-out', { tools }, { cache_control: null }, undefined],
    [
      "gets the app's own setting",
      {},
      { cache_control: { ...ephemeral, ttl: '1h' } },
      { ...ephemeral, ttl: '1h' },
    ],
  ])('%s', async (_, request, settings, expected) => {
    const server = await picky(way, () => undefined)
    await readTurn(ways[way](server, settings), request)
    expect(server.bodies[0].cache_control).toEqual(expected)
    expect(placeOf(server.bodies[0])).toBe(expected ? 'request' : 'nowhere')
  })

  test('answers where the field is refused, and the model remembers', async () => {
    const server = await picky(
      way,
      (body) => body.cache_control && 'cache_control: Extra inputs are not permitted',
    )
    const claude = ways[way](server)
    for (let turn = 0; turn < 2; turn++) expect((await readTurn(claude, { tools })).text).toBe('Hi')
    const next = way === 'responses' ? 'nowhere' : 'message'
    expect(server.bodies.map(placeOf)).toEqual(['request', next, next])
  })

  test('answers where every mark is refused', async () => {
    const server = await picky(
      way,
      (body) => placeOf(body) !== 'nowhere' && 'Unknown field: cache_control',
    )
    expect((await readTurn(ways[way](server), { tools })).text).toBe('Hi')
  })

  test('keeps caching after an error that only quoted the field', async () => {
    let isDown = true
    const server = await picky(way, () => isDown && 'Bad request: {"cache_control":{}}')
    const claude = ways[way](server)
    expect((await readTurn(claude, { tools })).error.status).toBe(400)
    isDown = false
    await readTurn(claude, { tools })
    expect(placeOf(server.bodies.at(-1))).toBe('request')
  })
})

test.each(['chat', 'responses', 'messages with deepseek', 'AI SDK bedrock llama'])(
  '%s is not asked to cache',
  async (target) => {
    const server = await serveTurns()
    await readTurn(targets[target](server), { tools })
    expect(JSON.stringify(server.bodies[0])).not.toMatch(/cache/i)
  },
)

test("Claude on Bedrock's Converse gets a cache point after the last message", async () => {
  const server = await serveTurns()
  await readTurn(targets['AI SDK bedrock claude'](server), { tools })
  expect(server.bodies[0].messages.at(-1).content).toEqual([
    { text: 'Hello' },
    { cachePoint: { type: 'default' } },
  ])
})

test('Chat leaves out stream_options once a server refuses them', async () => {
  const asks = (body) => 'stream_options' in body
  const server = await picky('chat', (body) => asks(body) && 'Unknown field: stream_options')
  const chat = adapters.chat.model(server)
  for (let turn = 0; turn < 2; turn++) await readTurn(chat)
  expect(server.bodies.map(asks)).toEqual([true, false, false])
})

describe('eager_input_streaming', () => {
  const early = [{ ...tools[0], early: { triggerFields: ['port'] } }]
  const isEager = (body) => 'eager_input_streaming' in body.tools[0]

  test.each(['anthropic', 'AI SDK'])('%s leaves it out once a gateway refuses it', async (way) => {
    const server = await picky(
      way,
      (body) =>
        isEager(body) && 'tools.0.custom.eager_input_streaming: Extra inputs are not permitted',
    )
    const claude = ways[way](server)
    for (let turn = 0; turn < 2; turn++) await readTurn(claude, { tools: early })
    expect(server.bodies.map(isEager)).toEqual([true, false, false])
  })

  test('can be turned off', async () => {
    const server = await serveTurns()
    await readTurn(ways.anthropic(server, { eager_input_streaming: false }), { tools: early })
    expect(JSON.stringify(server.bodies)).not.toContain('eager')
  })
})
