import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { allAdapters, KEY } from '../src/adapters.js'
import { gate, serve, sse } from '../src/server.js'

describe.each(allAdapters)('$api through the runner, on a scripted server', (adapter) => {
  const opening = adapter.call('a', 'tides') + adapter.args('{"port":"Leith",')
  const whole = opening + adapter.args('"days":2}') + adapter.end()
  const answer = adapter.answer('Noon.')

  async function setUp(replies, settings?) {
    const started = gate()
    const signals = []
    const confirmed = []
    const tides = defineTool({
      name: 'tides',
      schema: z.object({ port: z.string(), days: z.number().optional() }),
      early: { triggerFields: ['port'] },
      async execute(_args, ctx) {
        signals.push(ctx.signal)
        started.open()
        confirmed.push(await ctx.confirmed())
        return 'High at noon'
      },
    })
    // A pair is a stream whose second part waits for the tool to start.
    const gated =
      ([head, tail]) =>
      (response) => {
        response.write(head)
        void started.opened.then(() => response.end(tail))
      }
    const server = await serve(
      ...replies.map((reply) => (Array.isArray(reply) ? gated(reply) : reply)),
    )
    const agent = defineAgent({
      name: 'test',
      model: adapter.model(server, settings),
      tools: [tides],
    })
    return { agent, server, signals, confirmed, started }
  }

  test('a tool starts while its arguments stream', async () => {
    const { agent, confirmed } = await setUp([[opening, whole.slice(opening.length)], answer])
    expect(await run(agent, 'Hello')).toMatchObject({
      output: 'Noon.',
      calls: [{ status: 'ok', attempts: 1 }],
    })
    expect(confirmed).toEqual([{ port: 'Leith', days: 2 }])
  })

  test.skipIf(adapter.api === 'anthropic')(
    'so it does in strict mode, where null is absence',
    async () => {
      const reply = [opening, adapter.args('"days":null}') + adapter.end()]
      const { agent, confirmed } = await setUp([reply, answer], { strict: true })
      await run(agent, 'Hello')
      expect(confirmed).toStrictEqual([{ port: 'Leith' }])
    },
  )

  test.each([
    ['an overload', sse({ type: 'error', error: { type: 'overloaded_error', message: 'Busy' } })],
    ['a cut stream', ''],
  ])('%s discards the attempt, and the turn is tried again', async (_name, tail) => {
    const { agent, server, signals, confirmed } = await setUp([[opening, tail], whole, answer])
    expect((await run(agent, 'Hello')).output).toBe('Noon.')
    expect(signals[0].aborted).toBe(true)
    expect(confirmed).toHaveLength(1)
    expect(server.bodies[1]).toEqual(server.bodies[0])
  })

  test('a raw line break and an unknown escape count as content', async () => {
    const reply = adapter.call('a', 'tides') + adapter.args('{"port":"a\n\\d"}') + adapter.end()
    const { agent, confirmed } = await setUp([reply, answer])
    const { messages } = await run(agent, 'Hello')
    expect(confirmed).toEqual([{ port: 'a\n\\d' }])
    expect(messages[1].toolCalls[0].args).toEqual(confirmed[0])
  })

  test.each([
    ['cut', adapter.args('"days":2') + adapter.end('length')],
    ['not JSON', adapter.args('"days":two}') + adapter.end()],
    ['two objects', adapter.args('"days":2}') + adapter.args('{"port":"Brest"}') + adapter.end()],
  ])('arguments that are %s fail the call, and go back as {}', async (_name, tail) => {
    const { agent, server, confirmed } = await setUp([[opening, tail], answer])
    expect(await run(agent, 'Hello')).toMatchObject({
      output: 'Noon.',
      calls: [{ status: 'error' }],
    })
    expect(confirmed).toEqual([])
    expect(JSON.stringify(server.bodies[1])).toMatch(/"arguments":"\{\}"|"input":\{\}/)
  })

  test('the history of an aborted run has a result for each call', async () => {
    const { agent, server, started } = await setUp([(response) => response.write(opening), answer])
    const controller = new AbortController()
    void started.opened.then(() => controller.abort())
    const error = await run(agent, 'Hello', { signal: controller.signal }).catch((error) => error)
    expect(error.code).toBe('aborted')
    await run(agent, [...error.messages, { role: 'user', content: 'Go on' }])
    expect(JSON.stringify(server.bodies[1]).match(/id":"a"/g)).toHaveLength(2)
  })

  test('a 401 ends the run with a typed error', async () => {
    const body = JSON.stringify({ error: { message: `Bad key ${KEY}` } })
    const { agent } = await setUp([(response) => response.writeHead(401).end(body)])
    await expect(run(agent, 'Hello')).rejects.toMatchObject({
      code: 'model_http',
      status: 401,
      message: "The model's server answered 401: Bad key [redacted]",
    })
  })

  test('a structured answer is asked for and typed', async () => {
    const server = await serve(adapter.answer('{"hour":12}'))
    const agent = defineAgent({
      name: 'test',
      model: adapter.model(server),
      output: z.object({ hour: z.number() }),
    })
    expect((await run(agent, 'Hello')).output).toEqual({ hour: 12 })
    expect(JSON.stringify(server.bodies[0])).toMatch(/"type":"json_schema".*"hour"/)
  })
})
