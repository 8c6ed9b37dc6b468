import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { refusalOf } from '@forerun/scripted-server'
import { onTestFinished } from 'vitest'

/** A whole event stream, or a function that writes the response itself. */
export type Reply = string | Buffer | ((response: ServerResponse) => unknown)

/**
 * A loopback server that gives its replies in order, and closes when the test ends. A request that
 * a real server would refuse gets status 400, uses up no reply, and is listed in `refusals`.
 */
export function serve(...replies: Reply[]) {
  return serveEach(() => replies.shift())
}

/** The same server, with a function that makes the reply to each request. */
export async function serveEach(replyTo: (body: unknown, url: string) => Reply | undefined) {
  const bodies: unknown[] = []
  const refusals: string[] = []
  const headers: IncomingHttpHeaders[] = []
  let connections = 0
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const { url = '' } = request
      const message = refusalOf(url, body)
      if (message) {
        refusals.push(message)
        const error = { type: 'invalid_request_error', message }
        response.writeHead(400, { 'content-type': 'application/json' })
        response.end(JSON.stringify({ type: 'error', error }))
        return
      }
      const reply = replyTo(body, url)
      bodies.push(body)
      headers.push(request.headers)
      response.setHeader('content-type', 'text/event-stream')
      if (reply === undefined) response.writeHead(400).end('The test has no reply left.')
      else if (typeof reply === 'function') reply(response)
      else response.end(reply)
    })
  })
  server.on('connection', () => connections++)
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve()).closeAllConnections()
    })
  onTestFinished(close)
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { url, bodies, refusals, headers, close, connections: () => connections }
}

/** A reply that refuses the request. Bedrock has its message beside `error`, and the others in it. */
export function refusal(status: number, error: { message: string }): Reply {
  return (response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(
      JSON.stringify({
        type: 'error',
        error: { type: 'invalid_request_error', ...error },
        message: error.message,
      }),
    )
}

/** Frames events. An object with a `type` is named after it, and a string is sent as the data. */
export function sse(...events: (string | Record<string, unknown>)[]): string {
  return events
    .map((event) => {
      if (typeof event === 'string') return `data: ${event}\n\n`
      const name = typeof event.type === 'string' ? `event: ${event.type}\n` : ''
      return `${name}data: ${JSON.stringify(event)}\n\n`
    })
    .join('')
}

/** A `fetch` whose body arrives in exactly these pieces, which a socket cannot promise. */
export function fetchInPieces(pieces: Iterable<Uint8Array>): typeof fetch {
  return () => {
    const iterator = pieces[Symbol.iterator]()
    const body = new ReadableStream<Uint8Array>({
      pull(controller) {
        const next = iterator.next()
        if (next.done) controller.close()
        else controller.enqueue(next.value)
      },
    })
    return Promise.resolve(new Response(body, { headers: { 'content-type': 'text/event-stream' } }))
  }
}

/** A promise that the test opens. */
export function gate() {
  let open!: () => void
  const opened = new Promise<void>((resolve) => (open = resolve))
  return { open, opened }
}
