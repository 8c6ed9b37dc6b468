import { agUiHandler } from '@forerun/ag-ui'
import { describe, expect, test } from 'vitest'
import { body, connect, eventsOf, init, serve, tool, user } from './helpers.js'

const withPart = (part) => body({ messages: [user([part])] })
const call = { id: 'c', type: 'function', function: { name: 'a', arguments: '{}' } }

function chunked(next) {
  const pull = (controller) => {
    const chunk = next()
    if (chunk) controller.enqueue(chunk)
    else controller.close()
  }
  return { ...init(), body: new ReadableStream({ pull }), duplex: 'half' }
}

test.each([
  ['nothing', '', /not JSON/],
  ['cut JSON', '{"threadId":', /not JSON/],
  ['null', 'null', /the top/],
  ['no thread', body({ threadId: undefined }), /threadId/],
  ['an unknown role', body({ messages: [{ id: '1', role: 'root' }] }), /messages\.0\.role/],
  ['no message', body({ messages: [{ id: '1', role: 'system', content: 'x' }] }), /no message/],
  ['deep nesting', '['.repeat(100_000) + ']'.repeat(100_000), /nested too deeply/],
  ['audio', withPart({ type: 'audio', source: { type: 'url', value: 'x' } }), /audio/],
  ['a file URL', withPart({ type: 'image', source: { type: 'url', value: 'file:a' } }), /https:/],
  [
    'twin calls',
    body({ messages: [{ id: '1', role: 'assistant', toolCalls: [call, call] }] }),
    /same id/,
  ],
])('%s gets 400, with the cause', async (_, data, cause) => {
  const app = await serve([])
  const response = await fetch(app.url, init(data))

  expect(response.status).toBe(400)
  expect((await response.json()).error.message).toMatch(cause)
  expect(app.model.requests).toEqual([])
})

test('only a JSON POST is served', async () => {
  const { url } = await serve(() => 'Done')
  const statusFor = async (type) =>
    (await fetch(url, init(body(), { 'content-type': type }))).status

  const get = await fetch(url)
  expect([get.status, get.headers.get('allow')]).toEqual([405, 'POST'])
  expect(await statusFor('text/plain; application/json')).toBe(415)
  expect(await statusFor('Application/JSON; charset=utf-8')).toBe(200)
})

describe('the size limit', () => {
  const text = JSON.stringify(body({ messages: [user('日本語 🙂')] }))
  const bytes = new TextEncoder().encode(text)

  test.each([
    [0, 200],
    [1, 413],
  ])('%i bytes over it gets %i, with or without a length', async (over, status) => {
    const app = await serve(() => 'Done', [], { maxBodyBytes: bytes.length - over })
    let at = 0
    for (const request of [init(text), chunked(() => at < bytes.length && bytes.slice(at, ++at))]) {
      const response = await fetch(app.url, request)
      await response.text()
      expect(response.status).toBe(status)
    }
    const heard = app.model.requests.map(({ messages }) => messages[0].content)
    expect(heard).toEqual(over ? [] : ['日本語 🙂', '日本語 🙂'])
  })

  test('stops the reading of an endless body', async () => {
    const { handler, url } = await serve([], [], { maxBodyBytes: 10_000 })
    let chunks = 0
    const endless = chunked(() => (chunks++, new Uint8Array(1000)))

    expect((await handler(new Request(url, endless))).status).toBe(413)
    expect(chunks).toBeLessThan(15)
  })

  test('also counts values', async () => {
    const { url } = await serve([])
    const response = await fetch(url, init(body({ messages: Array(300_000).fill(0) })))
    expect(response.status).toBe(413)
  })
})

describe('context', () => {
  test('comes from the request, and reaches instructions and tools', async () => {
    const context = async (request, input) => `${request.headers.get('user')} ${input.threadId}`
    const script = [{ toolCalls: [{ toolName: 'who' }] }, 'Done']
    const who = tool('who', (_, ctx) => ctx.context)
    const app = await serve(script, [who], { context }, { instructions: (c) => `For ${c}` })
    await connect(app.url, { threadId: 't1', headers: { user: 'ann' } }).say('Hi')

    expect(app.model.requests[1].instructions).toBe('For ann t1')
    expect(app.model.requests[1].messages[2].content).toBe('ann t1')
  })

  const denied = () => new Response('Sign in', { status: 401 })
  test.each([
    ['throwing a response', () => Promise.reject(denied())],
    ['returning a response', denied],
    ['returning a static response', () => Response.json('Sign in', { status: 401 })],
  ])('refuses a request by %s', async (_, context) => {
    const app = await serve([], [], { context })
    const response = await fetch(app.url, init())

    expect([response.status, await response.text()]).toEqual([
      401,
      expect.stringMatching('Sign in'),
    ])
    expect([app.model.requests, app.errors]).toEqual([[], []])
  })

  test.each([
    ['context throws', { context: () => Promise.reject(new Error('private')) }],
    ['userId gives nothing', { userId: () => undefined }],
  ])('when %s, the client gets a bare 500', async (_, options) => {
    const app = await serve([], [], options)
    const response = await fetch(app.url, init())

    expect(response.status).toBe(500)
    expect(await response.json()).toEqual({
      error: { code: 'internal', message: 'The server met an error.' },
    })
    expect(app.errors).toHaveLength(1)
  })
})

test('a minimal input from an older client works', async () => {
  const { url } = await serve(['Done'])
  const events = await eventsOf(fetch(url, init(body({ state: null, resume: [] }))))
  expect(events.at(-1)).toMatchObject({ type: 'RUN_FINISHED', threadId: 't', runId: 'r' })
})

test.each([{ secret: '' }, { maxBodyBytes: NaN }, { pauseTtlMs: Infinity }, { context: {} }])(
  'the option %o is refused at once',
  async (options) => {
    const { agent } = await serve([])
    expect(() => agUiHandler(agent, options)).toThrow(Object.keys(options)[0])
  },
)
