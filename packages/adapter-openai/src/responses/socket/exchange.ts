import type { ResponsesEvent } from '../wire.js'
import type { Body } from './chain.js'
import type { Connection } from './connection.js'

/** The codes of the two errors that only a socket can get. */
export const FORGOTTEN = 'previous_response_not_found'
export const EXPIRED = 'websocket_connection_limit_reached'

const LAST_EVENT = /^response\.(completed|incomplete|failed|cancelled)$/
const BUFFERED_BYTES = 256 * 1024

/** An error event in place of a response. It stands for an HTTP status. */
export interface Refusal {
  status: number
  error?: { code?: string; headers?: Record<string, string> } | null
  headers?: Record<string, string>
}

interface Exchange {
  body: Body
  signal: AbortSignal
  onEvent: (event: ResponsesEvent) => void
  /** The connection is free again. `dropped` if it closed by itself before the response's end. */
  onEnd: (dropped: boolean) => void
}

/**
 * Asks for one response, and gives its events as the body that HTTP would have had. It gives
 * nothing if the socket closed, or `signal` aborted, before any came.
 */
export function exchange(
  connection: Connection,
  { body, signal, onEvent, onEnd }: Exchange,
): Promise<Response | Refusal | undefined> {
  return new Promise((resolve) => {
    const utf8 = new TextEncoder()
    let queue: ReadableStreamDefaultController<Uint8Array>
    let began = false
    let ended = false
    const events = new ReadableStream<Uint8Array>(
      { start: (given) => (queue = given), pull: () => connection.resume(), cancel },
      new ByteLengthQueuingStrategy({ highWaterMark: BUFFERED_BYTES }),
    )

    function end(dropped: boolean): void {
      ended = true
      signal.removeEventListener('abort', abort)
      connection.release()
      onEnd(dropped)
      resolve(undefined)
    }

    function cancel(): void {
      if (ended) return
      end(false)
      connection.close()
    }

    function abort(): void {
      cancel()
      queue.error(signal.reason)
    }

    function frame(text: string): void {
      const event = parse(text)
      const { type = '' } = event
      if (!began && isRefusal(event)) {
        resolve(event)
        end(false)
        return
      }
      const { code } = (event.error ?? {}) as { code?: unknown }
      // HTTP could not fail in these ways, so they must not fail a run. A drop is tried again.
      if (code === FORGOTTEN || code === EXPIRED) {
        connection.close()
        return
      }
      // Gateways send notices of their own, which may come before a refusal.
      if (!began && type && type !== 'error' && !type.startsWith('response.')) return
      if (!began)
        resolve(new Response(events, { headers: { 'content-type': 'text/event-stream' } }))
      began = true
      onEvent(event)
      queue.enqueue(utf8.encode(`data: ${text.replace(/[\r\n]/g, '\ndata: ')}\n\n`))
      if (LAST_EVENT.test(type)) {
        end(false)
        queue.close()
      } else if ((queue.desiredSize ?? 0) <= 0) connection.pause()
    }

    function closed(): void {
      end(true)
      // An error would throw away the events that have not been read yet.
      queue.close()
    }

    const { stream, background, ...rest } = body
    signal.addEventListener('abort', abort)
    connection.send({ ...rest, type: 'response.create' }, { frame, closed })
  })
}

/** What is no event counts as an empty one here. The turn's reader says what is wrong with it. */
function parse(text: string): ResponsesEvent {
  try {
    const event = JSON.parse(text) as ResponsesEvent
    return typeof event.type === 'string' ? event : {}
  } catch {
    return {}
  }
}

function isRefusal(event: ResponsesEvent & { status?: unknown }): event is Refusal {
  const { type, status } = event
  return type === 'error' && typeof status === 'number' && status >= 400 && status < 600
}

/** The answer that HTTP would have given, which the client retries or reports as it would that. */
export function refusalResponse({ status, error, headers }: Refusal): Response {
  // OpenAI's SDK has the headers inside the error, and its Codex server beside it.
  return Response.json({ error }, { status, headers: { ...headers, ...error?.headers } })
}
