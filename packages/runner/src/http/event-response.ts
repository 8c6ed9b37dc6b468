import { onAbort } from '@forerun/tool-context'
import { publicError, type PublicError } from './errors.js'

/** Proxies drop a silent response, and some servers notice a disconnect only when they write. */
const KEEP_ALIVE_MS = 15_000

/** What a response of server-sent events is made of. */
export interface EventResponseOptions<Event> {
  /** Gets a signal that aborts when the client leaves or one of `signals` aborts. */
  events: (signal: AbortSignal) => AsyncGenerator<Event>
  /** An event as it goes out, with its `data:` and its blank line. */
  encode: (event: Event) => string
  /** The last event, if `events` or `encode` throws. */
  failure: (error: PublicError) => Event
  /** Read late, since in Node a request's signal is dead once the request has been collected. */
  signals: () => (AbortSignal | undefined)[]
  report: (error: unknown) => void
  headers?: Record<string, string> | undefined
}

/** A response of server-sent events. It takes each event only when the client is ready for it. */
export function eventResponse<Event>(options: EventResponseOptions<Event>): Response {
  const { events, encode, failure, signals, report, headers } = options
  const encoder = new TextEncoder()
  const stop = new AbortController()
  const source = events(stop.signal)
  let unwatch: (() => void)[] | undefined
  let keepAlive: ReturnType<typeof setInterval> | undefined
  let open = true

  async function finish(): Promise<void> {
    open = false
    clearInterval(keepAlive)
    for (const undo of unwatch ?? []) undo()
    // First, because a generator that is waiting for an event cannot return.
    stop.abort('the client left')
    await source.return(undefined)
  }

  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const write = (text: string) => controller.enqueue(encoder.encode(text))
    // Here, so that a response that nobody reads leaves nothing on a signal that lives on.
    unwatch ??= signals().map((signal) => onAbort(signal, () => stop.abort(signal?.reason)))
    keepAlive = setInterval(() => {
      if (controller.desiredSize === 0) write(':\n\n')
    }, KEEP_ALIVE_MS)
    try {
      const step = await source.next()
      if (!open) return
      if (!step.done) {
        write(encode(step.value))
        return
      }
    } catch (error) {
      if (!open) return
      report(error)
      write(encode(failure(publicError(error))))
    } finally {
      clearInterval(keepAlive)
    }
    controller.close()
    await finish()
  }

  return new Response(new ReadableStream({ pull, cancel: finish }, { highWaterMark: 0 }), {
    headers: {
      ...headers,
      'content-type': 'text/event-stream',
      // The rest keeps compression and nginx from holding events back.
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  })
}
