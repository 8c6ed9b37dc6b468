import { defineAgent, defineTool, run } from '@forerun/runner'
import OpenAI from 'openai'
import { expect, onTestFinished, vi } from 'vitest'
import { z } from 'zod'
import { startSocketServer } from '../../../../examples/scripted-server/src/socket/index.js'
import { openaiResponses } from '../../src/index.js'

export const call = (name = 'tides', args = '{ "port": "Brest" }') => ({ name, arguments: args })
export const resultsIn = ({ input }) => input.filter(({ type }) => type === 'function_call_output')

/** A model that calls `tides` in each of `count` turns, and then answers. */
export const calling =
  (count, turn = {}) =>
  (body) =>
    resultsIn(body).length < count ? { toolCalls: [call()], ...turn } : { text: 'Done.' }

/** Two calls and an answer, with `change` in place of the requests of these numbers, from 1. */
export function failing(numbers, change) {
  let count = 0
  return (body) => {
    const turn = calling(2)(body)
    if (!numbers.includes(++count)) return turn
    return change.status ? change : { ...turn, ...change }
  }
}

/** A turn that sends its first `count` events, and then nothing. */
export const stalling = (count, stalled = () => undefined) => ({
  async *rewrite(events) {
    yield* events.slice(0, count)
    stalled()
    await new Promise(() => undefined)
  },
})

export const tides = (execute = () => 'High at noon.', rest = {}) =>
  defineTool({ name: 'tides', schema: z.object({ port: z.string() }), execute, ...rest })

/** A server, and a model that talks to it. */
export async function start({ turns = calling(2), handshake, client: options, ...settings } = {}) {
  const server = await startSocketServer({ turns, handshake })
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined)
  onTestFinished(async () => {
    warn.mockRestore()
    await server.close()
  })
  const client = new OpenAI({ apiKey: 'none', baseURL: server.baseURL, maxRetries: 0, ...options })
  // With a name, the histories of two test servers can be compared.
  const model = openaiResponses({
    client,
    provider: 'openai',
    model: 'scripted',
    transport: 'websocket',
    ...settings,
  })
  const agent = (rest = {}) => defineAgent({ name: 'pilot', model, tools: [tides()], ...rest })
  return {
    server,
    client,
    model,
    agent,
    warn,
    /** How each request went: `0 all`, or `0 new` for only the new items on socket 0, or `http`. */
    routes: () =>
      server.requests.map(({ connection, sent }) =>
        connection === undefined
          ? 'http'
          : `${connection} ${sent.previous_response_id ? 'new' : 'all'}`,
      ),
    allClosed: () => Promise.all(server.connections.map(({ closed }) => closed)),
  }
}

function outcomeOf(ended) {
  const { status, output, messages, usage } = ended
  if (!(ended instanceof Error)) return { status, output, messages, usage }
  const { name, code, message, reason, retryable, retryAfterMs, providerCode } = ended
  return { name, code, message, status, reason, retryable, retryAfterMs, providerCode, messages }
}

/** The histories that the model saw, without what a replay leaves out or writes anew. */
function seenBy({ requests }) {
  const plain = ({ status, ...item }) =>
    item.arguments
      ? { ...item, arguments: JSON.parse(item.arguments, (_, value) => value ?? undefined) }
      : item
  const bodies = requests.flatMap(({ body }) => (body ? [body] : []))
  return new Set(
    bodies.map((body) => JSON.stringify(sorted({ ...body, input: body.input.map(plain) }))),
  )
}

const sorted = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value)
        .sort()
        .map((key) => [key, sorted(value[key])])
    : value

/**
 * Plays the same over HTTP and over a socket. The outcome and what the model saw must be equal,
 * and every socket must close. `options` makes those of `start`, once for each.
 */
export async function compare(options = () => ({}), play = ({ agent }) => run(agent(), 'Go')) {
  const over = async (transport) => {
    const setup = await start({ ...options(), transport })
    return { ...setup, outcome: outcomeOf(await play(setup).catch((error) => error)) }
  }
  const http = await over('http')
  const socket = await over('websocket')
  expect(http.server.connections).toEqual([])
  expect(socket.outcome).toEqual(http.outcome)
  expect(seenBy(socket.server)).toEqual(seenBy(http.server))
  await socket.allClosed()
  return socket
}
