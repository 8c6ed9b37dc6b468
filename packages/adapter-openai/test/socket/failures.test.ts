import { run, runStreamed } from '@forerun/runner'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket } from 'ws'
import { z } from 'zod'
import { call, calling, compare, failing, stalling, start, tides } from './helpers.js'

/** Plays a run in which something happens to the newest socket while each of `count` tools runs. */
const between =
  (act, count = 1) =>
  ({ agent, server }) => {
    let left = count
    const execute = async () => {
      const connection = server.connections.at(-1)
      if (connection && left-- > 0) await act(connection)
      return 'High at noon.'
    }
    return run(agent({ tools: [tides(execute)] }), 'Go', { maxRetries: 0 })
  }
const refusal = (status, code, headers) => ({ status, error: { message: 'No.', code }, headers })

describe('a run does not notice', () => {
  test('that the server forgot its response', async () => {
    const { routes } = await compare(
      undefined,
      between(({ forget }) => forget()),
    )
    expect(routes()).toEqual(['0 all', '0 new', '0 all', '0 new'])
  })

  test('a server that remembers nothing, and soon stops asking it to', async () => {
    const play = between(({ forget }) => forget(), 4)
    const { routes } = await compare(() => ({ turns: calling(4) }), play)
    expect(routes()).toEqual(['0 all', '0 new', '0 all', '0 new', '0 all', '0 all', '0 all'])
  })

  test('that its socket reached the time limit', async () => {
    const { routes } = await compare(
      undefined,
      between(({ expire }) => expire()),
    )
    expect(routes()).toEqual(['0 all', '0 new', '1 all', '1 new'])
  })

  test('that its socket is dropped between turns', async () => {
    const { routes } = await compare(
      undefined,
      between(({ drop }) => drop(), 2),
    )
    expect(routes()).toEqual(['0 all', '1 all', '2 all'])
  })

  test('that the network lost its idle socket without a word', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => vi.useRealTimers())
    const ping = vi.spyOn(WebSocket.prototype, 'ping')
    onTestFinished(() => ping.mockRestore())
    const pinged = new Promise((resolve) => ping.mockImplementationOnce(resolve))
    const setup = await start()
    const result = between(({ freeze }) => freeze())(setup)
    await pinged
    vi.advanceTimersByTime(5000)
    expect((await result).output).toBe('Done.')
    expect(setup.routes()).toEqual(['0 all', '1 all', '1 new'])
  })

  const notFound = { type: 'error', error: { code: 'previous_response_not_found' } }
  test.each([
    ['a drop before the first event', { rewrite: () => [null] }],
    ["a gateway's own word for a forgotten response", refusal(404, 'no_such_response')],
    ['a forgotten response without a status', { rewrite: () => [notFound] }],
    ['that the key of its socket has run out', refusal(401, 'token_expired')],
  ])('%s', async (_, change) => {
    const setup = await start({ turns: failing([2], change) })
    expect((await run(setup.agent(), 'Go', { maxRetries: 0 })).output).toBe('Done.')
    expect(setup.routes()).toEqual(['0 all', '0 new', '1 all', '1 new'])
    await setup.allClosed()
  })

  test('that every socket drops', async () => {
    const turns = (body, { connection }) =>
      connection === undefined ? calling(2)(body) : { rewrite: () => [null] }
    const { routes, warn } = await compare(() => ({ turns }))
    expect(routes()).toEqual(['0 all', 'http', '1 all', 'http', 'http'])
    expect(warn.mock.calls).toEqual([[expect.stringContaining('keeps closing')]])
  })

  test('events that come after the end of a response', async () => {
    const turns = () => failing([1], { rewrite: (all) => [...all, all[1]] })
    const { routes } = await compare(
      () => ({ turns: turns() }),
      between(({ closed }) => closed),
    )
    expect(routes()).toEqual(['0 all', '1 all', '1 new'])
  })
})

describe('as over HTTP', () => {
  test.each([
    [400, 'context_length_exceeded', 'context_overflow'],
    [401, 'invalid_api_key', 'auth'],
    [429, 'rate_limit_exceeded', 'rate_limit'],
    [500, 'server_error', undefined],
  ])('the status %i fails a run', async (status, code, reason) => {
    const change = refusal(status, code, { 'retry-after': '7' })
    const { outcome } = await compare(() => ({ turns: failing([2, 3], change) }))
    expect(outcome).toMatchObject({ code: 'model_http', status, reason, retryAfterMs: 7000 })
  })

  test('headers inside the error count too', async () => {
    const headers = { 'retry-after': '7', 'x-should-retry': 'false' }
    const turns = () => ({ status: 429, error: { message: 'Slow down.', headers } })
    const { agent, routes } = await start({ turns, client: { maxRetries: 1 } })
    await expect(run(agent(), 'Go')).rejects.toMatchObject({ retryAfterMs: 7000, retryable: false })
    expect(routes()).toEqual(['0 all'])
  })

  test('the client retries a refusal', async () => {
    const change = refusal(429, 'rate_limit_exceeded', { 'retry-after-ms': '1' })
    const { routes, outcome } = await compare(() => ({
      turns: failing([2, 3], change),
      client: { maxRetries: 2 },
    }))
    expect(outcome.output).toBe('Done.')
    expect(routes()).toEqual(['0 all', '0 new', '1 all', '2 all', '2 new'])
  })

  test("the client's timeout ends a request without an answer", async () => {
    const client = { timeout: 1000 }
    const { outcome } = await compare(() => ({ turns: failing([1], stalling(0)), client }))
    expect(outcome.code).toBe('model_connection')
  })

  const error = { code: 'server_error', message: 'Oops.' }
  test.each([
    ['a drop', [null], '1'],
    ['an error event', [{ type: 'error', error }], '1'],
    ['a failed response', [{ type: 'response.failed', response: { error } }], '0'],
  ])('the runner retries a turn after %s', async (_, end, socket) => {
    const rewrite = (all) => [...all.slice(0, 3), ...end]
    const { routes, outcome } = await compare(() => ({ turns: failing([2], { rewrite }) }))
    expect(outcome.output).toBe('Done.')
    expect(routes()).toEqual(['0 all', '0 new', `${socket} all`, `${socket} new`])
  })

  test('a drop in the text gives the text so far, and a retryable error', async () => {
    const turns = () => ({ text: 'Half of it', rewrite: (all) => [...all.slice(0, 3), null] })
    const { agent } = await start({ turns })
    let text = ''
    const read = async () => {
      for await (const event of runStreamed(agent(), 'Go')) {
        if (event.type === 'text-delta') text += event.delta
      }
    }
    await expect(read()).rejects.toMatchObject({ code: 'model_stream_cut', retryable: true })
    expect(text).toBe('Half of it')
  })

  test.each(
    [
      ['is not JSON', '<html>', 'model_protocol'],
      ['is null', 'null', 'model_protocol'],
      ['is too long', JSON.stringify({ pad: 'x'.repeat(17 * 2 ** 20) }), 'limit_exceeded'],
    ].map(([name, frame, code]) => ({ name, frame, code })),
  )('an event fails that $name', async ({ frame, code }) => {
    const rewrite = (all) => [all[0], frame, ...all.slice(1)]
    const { outcome } = await compare(() => ({ turns: calling(1, { rewrite }) }))
    expect(outcome.code).toBe(code)
  })

  test('a turn that ran out of tokens is truncated', async () => {
    const turns = () => ({ text: 'Half', incomplete: 'max_output_tokens' })
    expect((await compare(() => ({ turns }))).outcome.status).toBe('truncated')
  })

  test('a long answer arrives whole', async () => {
    const text = 'ebb and flow 🌊 '.repeat(5000)
    const { outcome } = await compare(() => ({ turns: calling(2, { text }) }))
    expect(outcome.messages[3].content).toBe(text)
  })

  test.each([0, 3])('an abort after %i events ends the run, and the response', async (count) => {
    let controller
    const { outcome } = await compare(
      () => ({
        turns: failing(
          [2],
          stalling(count, () => controller.abort()),
        ),
      }),
      ({ agent }) => run(agent(), 'Go', { signal: (controller = new AbortController()).signal }),
    )
    expect(outcome.code).toBe('aborted')
  })

  test('a rejected call cuts the turn, and none of its events reach the next', async () => {
    const doomed = call('tides', `{"port":"Oz","note":"${'x'.repeat(99)}"}`)
    const tool = tides((args, ctx) => (args.port === 'Oz' ? ctx.reject('No such port.') : 'Low.'), {
      schema: z.object({ port: z.string(), note: z.string().optional() }),
      early: { triggerFields: ['port'] },
    })
    const { routes, outcome } = await compare(
      () => ({ turns: failing([1], { toolCalls: [doomed], ...stalling(4) }) }),
      ({ agent }) => run(agent({ tools: [tool] }), 'Go'),
    )
    expect(outcome.messages[2].content).toContain('No such port.')
    expect(routes()).toEqual(['0 all', '1 all', '1 new'])
  })
})

test('a frame past the size limit closes the socket, and the run goes on', async () => {
  const rewrite = (all) => ['x'.repeat(49 * 2 ** 20), ...all]
  const { agent, routes } = await start({ turns: failing([1], { rewrite }) })
  expect((await run(agent(), 'Go')).output).toBe('Done.')
  expect(routes()).toEqual(['0 all', 'http', '1 all', '1 new'])
})
