import { getEventListeners } from 'node:events'
import { inspect } from 'node:util'
import { ModelError } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { allAdapters, KEY } from '../src/adapters.js'
import { fetchInPieces, gate, serve, sse } from '../src/server.js'
import { modelRequest, readTurn } from '../src/turn.js'

const LIMIT = 16 * 1024 * 1024
const everything = (error) =>
  inspect(error, { depth: null, showHidden: true, maxStringLength: null })
const refuse =
  (status, error, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ error }))

describe.each(allAdapters)('$api', (adapter) => {
  const failureOf = async (reply, connection = {}) => {
    const { url } = await serve(reply)
    return (await readTurn(adapter.model({ url, ...connection }))).error
  }
  const inPieces = (pieces) =>
    adapter.model({ url: 'http://127.0.0.1', fetch: fetchInPieces(pieces) })

  test.each([
    [401, 'authentication_error', false],
    [404, 'not_found_error', false],
    [429, 'rate_limit_error', true],
    [429, 'insufficient_quota', false],
    [500, 'api_error', true],
  ])(
    "a %i (%s) is typed, with the provider's message and no key",
    async (status, type, retryable) => {
      const body = {
        type,
        message: `Not with ${KEY}, sorry.`,
        seen: { url: `/?key=${encodeURIComponent(KEY)}` },
      }
      const error = await failureOf(refuse(status, body, { 'x-seen': KEY, 'retry-after': '7' }))
      expect(error).toBeInstanceOf(ModelError)
      expect(error).toMatchObject({
        code: 'model_http',
        message: `The model's server answered ${status}: Not with [redacted], sorry.`,
        status,
        providerCode: type,
        retryable,
      })
      expect(error.cause.headers.get('retry-after')).toBe('7')
      expect(everything(error)).not.toContain('0123456789')
    },
  )

  test('a refused connection is typed', async () => {
    const server = await serve()
    await server.close()
    const { error } = await readTurn(adapter.model(server))
    expect(error).toMatchObject({ code: 'model_connection', retryable: true })
    expect(error.message).toContain('ECONNREFUSED')
    expect(everything(error)).not.toContain(KEY)
  })

  test.each([
    [
      'an error in the stream',
      sse({ type: 'error', error: { message: `Bad ${KEY}` } }),
      'model_stream_failed',
    ],
    ['an error in plain text', `event: error\ndata: Bad ${KEY}\n\n`, 'model_stream_failed'],
    ['an event that is not JSON', sse(`Bad ${KEY}`), 'model_protocol'],
    [
      'a refusal in plain text',
      (response) => response.writeHead(403).end(`Bad ${KEY}`),
      'model_http',
    ],
    [
      'a web page',
      (response) => response.writeHead(200, { 'content-type': 'text/html' }).end(`Bad ${KEY}`),
      'model_protocol',
    ],
  ])('%s holds no key', async (_name, reply, code) => {
    const error = await failureOf(reply)
    expect(error.code).toBe(code)
    expect(everything(error)).toContain('Bad [redacted]')
    expect(everything(error)).not.toContain(KEY)
  })

  test('nor does an error hold a key from a header, or one that no header can carry', async () => {
    const defaultHeaders = { 'proxy-token': 'Bearer other-0123456789' }
    const echoed = await failureOf(refuse(401, { message: 'Bad other-0123456789' }), {
      defaultHeaders,
    })
    const unsent = await failureOf('', { apiKey: 'two\nlines-0123456789' })
    expect([echoed.code, unsent.code]).toEqual(['model_http', 'model_failed'])
    expect(everything([echoed, unsent])).not.toContain('0123456789')
  })

  test('a stand-in key does not eat the message', async () => {
    const error = await failureOf(refuse(404, { message: 'The latest model' }), { apiKey: 'test' })
    expect(error.message).toContain('The latest model')
  })

  test.each([
    ['between events', (response, text) => response.end(text)],
    ['inside an event', (response, text) => response.end(`${text}data: {"ty`)],
    ['with a reset', (response, text) => response.write(text, () => response.destroy())],
  ])('a stream that ends %s is cut', async (_name, end) => {
    const error = await failureOf((response) =>
      end(response, adapter.call('a', 'tides') + adapter.args('{"po')),
    )
    expect(error).toMatchObject({ code: 'model_stream_cut', retryable: true })
  })

  test('an event without end is refused at the limit', async () => {
    const piece = Buffer.alloc(1024 * 1024, 'x')
    let sent = 0
    function* endless() {
      yield Buffer.from('data: ')
      for (; ; sent++) yield piece
    }
    const { error } = await readTurn(inPieces(endless()))
    expect(error).toMatchObject({
      code: 'limit_exceeded',
      message: expect.stringContaining(`${LIMIT}`),
    })
    expect(sent).toBeLessThan(20)
  })

  test('the limit holds for an event that arrives whole', async () => {
    const turnWith = (length) =>
      readTurn(inPieces([Buffer.from(sse('{}'.padEnd(length)) + adapter.answer('Hi'))]))
    expect((await turnWith(LIMIT)).text).toBe('Hi')
    expect((await turnWith(LIMIT + 1)).error.code).toBe('limit_exceeded')
  })

  test.each(['abort', 'break'])('%s in mid-stream closes the connection', async (how) => {
    const closed = gate()
    const server = await serve((response) =>
      response.on('close', closed.open).write(adapter.call('a', 'tides') + adapter.args('{"po')),
    )
    const controller = new AbortController()
    const reading = async () => {
      for await (const { type } of adapter
        .model(server)
        .stream(modelRequest({ signal: controller.signal }))) {
        if (type !== 'tool-call-delta') continue
        if (how === 'break') return 'left'
        setImmediate(() => controller.abort())
      }
    }
    expect(await reading().catch((error) => error.code)).toBe(how === 'break' ? 'left' : 'aborted')
    await closed.opened
  })

  test('an abort also stops events that have already arrived', async () => {
    const controller = new AbortController()
    const model = inPieces([Buffer.from(adapter.answer('Hi'))])
    const stream = model.stream(modelRequest({ signal: controller.signal }))
    const events = stream[Symbol.asyncIterator]()
    expect((await events.next()).value.delta).toBe('Hi')
    controller.abort()
    await expect(events.next()).rejects.toMatchObject({ code: 'aborted' })
  })

  test('a turn ends with its last event, though the server keeps the response open', async () => {
    const closed = gate()
    const server = await serve((response) =>
      response.on('close', closed.open).write(adapter.answer('Hi')),
    )
    expect((await readTurn(adapter.model(server))).text).toBe('Hi')
    await closed.opened
  })

  test('turns share connections, and leave no listener on the signal', async () => {
    const server = await serve(...Array(10).fill(adapter.answer('Hi')))
    const { signal } = new AbortController()
    for (let turn = 0; turn < 10; turn++) await readTurn(adapter.model(server), { signal })
    expect(getEventListeners(signal, 'abort')).toEqual([])
    expect(server.connections()).toBeLessThanOrEqual(2)
  })

  test.each([': working\n\n', sse({ type: 'ping' })])(
    '%j shows that the stream is alive',
    async (ping) => {
      const stream = inPieces([Buffer.from(ping)]).stream(modelRequest())
      expect((await stream[Symbol.asyncIterator]().next()).value).toEqual({
        type: 'reasoning-delta',
        delta: '',
      })
    },
  )

  test.each(['\n', '\r\n', '\r'])(
    'lines that end in %j give one result, however bytes are cut',
    async (eol) => {
      const args = '{"port":"Tromsø 🌊"}'
      const text = adapter.call('a', 'tides') + adapter.args(args) + adapter.end()
      // A byte order mark comes first, and the last event lacks its blank line.
      const bytes = Buffer.from(`\uFEFF${text.trimEnd().replaceAll('\n', eol)}`)
      const cuts = Array.from(bytes, (_byte, at) => [bytes.subarray(0, at), bytes.subarray(at)])
      for (const pieces of [...cuts, Array.from(bytes, (byte) => Uint8Array.of(byte))]) {
        expect(await readTurn(inPieces(pieces))).toMatchObject({
          calls: [{ args }],
          reason: 'tool-calls',
        })
      }
    },
  )
})
