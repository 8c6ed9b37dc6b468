import { ForerunError, onAbort } from '@forerun/tool-context'
import { ModelError } from '../errors.js'
import type { ModelEvent, ModelRequest } from '../model/model.js'
import { claimSignal } from '../model/run-end.js'
import { describe, requestError } from './failures.js'
import { redactor, withoutKeys } from './redact.js'
import { ResponseReader, type CreateParser } from './response-reader.js'
import type { TurnDecoder } from './turn-decoder.js'
import { ReplyWriter } from './reply-writer.js'

/** The options of `streamTurn`. */
export interface StreamTurnOptions<Event> {
  request: ModelRequest
  /** The SDK's client, or `{ apiKey }`. Its keys are taken out of errors. */
  client: object
  /** `createParser` of `eventsource-parser` 3.1 or later. */
  createParser: CreateParser
  decoder: (turn: ReplyWriter) => TurnDecoder<Event>
}

/** Runs one turn against a server that streams JSON as server-sent events. */
export function streamTurn<Event>(options: StreamTurnOptions<Event>): AsyncIterable<ModelEvent> {
  return new Unbatched(readBatches(options), options.request.signal)
}

/** A generator costs several promises for each yield, so it yields per chunk and this gives each event. */
class Unbatched implements AsyncIterableIterator<ModelEvent, void> {
  readonly #batches: AsyncGenerator<ModelEvent[], void>
  readonly #signal: AbortSignal
  #batch: ModelEvent[] = []
  #at = 0

  constructor(batches: AsyncGenerator<ModelEvent[], void>, signal: AbortSignal) {
    this.#batches = batches
    this.#signal = signal
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  next(): Promise<IteratorResult<ModelEvent, void>> {
    const value = this.#batch[this.#at++]
    if (value && !this.#signal.aborted) return Promise.resolve({ done: false, value })
    this.#batch = []
    const more = value ? this.#batches.throw(this.#signal.reason) : this.#batches.next()
    return more.then((result) => {
      if (result.done) return result
      this.#batch = result.value
      this.#at = 0
      return this.next()
    })
  }

  async return(): Promise<IteratorResult<ModelEvent, void>> {
    this.#batch = []
    await this.#batches.return()
    return { done: true, value: undefined }
  }
}

async function* readBatches<Event>(
  options: StreamTurnOptions<Event>,
): AsyncGenerator<ModelEvent[], void, undefined> {
  const { request, client, createParser } = options
  const { signal } = request
  const events: ModelEvent[] = []
  let reader: ResponseReader<Event> | undefined
  let decoder: TurnDecoder<Event> | undefined
  let unfollow: (() => void) | undefined
  // A copy, since the decoder may still get a chunk that was on its way.
  request.replySoFar?.(() => structuredClone(decoder?.partial?.() ?? {}))
  try {
    decoder = options.decoder(new ReplyWriter(events, request))
    do {
      reader?.close()
      signal.throwIfAborted()
      unfollow?.()
      // The SDKs leave their listener on a signal. The runner's lives for one request, so the first
      // send may have it. Any other send gets a signal of its own.
      const own = claimSignal(signal) ? undefined : new AbortController()
      unfollow = own && onAbort(signal, () => own.abort(signal.reason))
      const response = await decoder.send(own?.signal ?? signal)
      reader = new ResponseReader(response, createParser, decoder, events)
      while (reader.state === 'open') {
        await reader.read()
        if (events.length > 0) yield events.splice(0)
      }
    } while (reader.state === 'again')
    if (reader.state === 'failed') throw reader.failure
    if (reader.state === 'broken') throw brokenStreamError(reader, client)
  } catch (error) {
    if (signal.aborted) {
      throw new ForerunError('aborted', 'The request was aborted.', { cause: signal.reason })
    }
    throw withoutKeys(requestError(error, client), client)
  } finally {
    unfollow?.()
    reader?.close()
  }
}

function brokenStreamError<Event>(
  { failure, foreignBody }: ResponseReader<Event>,
  client: object,
): ModelError {
  if (foreignBody && failure === undefined) {
    // Redacted first, or half a key could be left.
    const start = JSON.stringify(redactor(client)(foreignBody).slice(0, 300))
    return new ModelError(
      'model_protocol',
      `The model's server did not send an event stream. Check the base URL. It sent: ${start}`,
    )
  }
  const message = "The model's stream ended before the turn did"
  return failure === undefined
    ? new ModelError('model_stream_cut', `${message}.`, { retryable: true })
    : new ModelError('model_stream_cut', `${message}: ${describe(failure)}`, {
        retryable: true,
        cause: failure,
      })
}
