import type { FinishReason } from '@forerun/hooks'
import { ForerunError, messageOf } from '@forerun/tool-context'
import { deferred, startTimer } from '@forerun/tool-context/internal'
import { ModelError, protocolError, streamEndedEarly } from '../errors.js'
import type { Model, ModelEvent, ModelRequest, PartialTurn } from './model.js'
import type { RunEnd } from './run-end.js'

/** Any event of a reply but its last. */
export type ReplyPiece = Exclude<ModelEvent, { type: 'finish' }>

/** How the reading of one reply ended, with what the model had of it by then. */
export type ReadingEnd = PartialTurn &
  (
    | { type: 'finished'; reason: FinishReason }
    | { type: 'cut' }
    /** `unsent` is set if the model was never asked. */
    | { type: 'failed'; error: ForerunError; unsent?: boolean }
  )

const REASONS: FinishReason[] = ['stop', 'tool-calls', 'length', 'refusal', 'filtered']

/** The reading of one reply. It ends at once when told to, also if the model ignores its signal. */
export class ModelReading {
  readonly #controller = new AbortController()
  readonly #ended = deferred<ReadingEnd>()
  readonly #idleTimeoutMs: number
  #state: 'new' | 'reading' | 'over' = 'new'
  #lastEventAt = 0
  #stopTimer: (() => void) | undefined
  #readSoFar: ((why: 'cut' | ForerunError) => PartialTurn) | undefined
  #iterator: AsyncIterator<ModelEvent> | undefined

  constructor(runEnd: RunEnd, idleTimeoutMs = 300_000) {
    runEnd.adopt(this.#controller.signal)
    this.#idleTimeoutMs = idleTimeoutMs
  }

  /** Sends the request, and passes on each event until the reading ends. It never rejects. */
  read(
    model: Model,
    request: Omit<ModelRequest, 'signal'>,
    onPiece: (piece: ReplyPiece) => void,
  ): Promise<ReadingEnd> {
    if (this.#state === 'new') {
      this.#state = 'reading'
      this.#lastEventAt = performance.now()
      this.#checkIdle()
      this.#pump(model, request, onPiece).catch((thrown: unknown) => this.fail(asError(thrown)))
    }
    return this.#ended.promise
  }

  /** Stops the model on purpose. The reply so far counts as its turn. */
  cut(): void {
    if (this.#state === 'over') return
    this.#end({ ...this.#replySoFar('cut'), type: 'cut' })
    this.#controller.abort()
  }

  /** Stops the model, and drops its reply. */
  fail(error: ForerunError): void {
    if (this.#state === 'over') return
    this.#end({ ...this.#replySoFar(error), type: 'failed', error, unsent: this.#state === 'new' })
    this.#controller.abort(error)
  }

  async #pump(
    model: Model,
    request: Omit<ModelRequest, 'signal'>,
    onPiece: (piece: ReplyPiece) => void,
  ): Promise<void> {
    const { signal } = this.#controller
    const replySoFar: ModelRequest['replySoFar'] = (read) => void (this.#readSoFar = read)
    const iterator = model.stream({ ...request, signal, replySoFar })[Symbol.asyncIterator]()
    this.#iterator = iterator
    while (this.#isReading()) {
      const step = await iterator.next()
      if (!this.#isReading()) return
      if (step.done) throw streamEndedEarly()
      this.#lastEventAt = performance.now()
      const event = step.value
      if (event.type !== 'finish') onPiece(event)
      else if (REASONS.includes(event.reason)) this.#end({ ...event, type: 'finished' })
      else throw protocolError(`the finish reason "${event.reason}"`)
    }
  }

  #isReading(): boolean {
    return this.#state === 'reading'
  }

  /** One timer that looks at the clock costs less than resetting one for each event. */
  #checkIdle(): void {
    const leftMs = this.#lastEventAt + this.#idleTimeoutMs - performance.now()
    if (leftMs > 0) this.#stopTimer = startTimer(() => this.#checkIdle(), leftMs)
    else {
      const message = `The model sent nothing for ${this.#idleTimeoutMs} ms (idleTimeoutMs).`
      this.fail(new ModelError('model_stream_idle', message, { retryable: true }))
    }
  }

  #replySoFar(why: 'cut' | ForerunError): PartialTurn {
    try {
      return this.#readSoFar?.(why) ?? {}
    } catch (error) {
      console.error("Forerun: a model's replySoFar threw:", error)
      return {}
    }
  }

  #end(ending: ReadingEnd): void {
    this.#state = 'over'
    this.#stopTimer?.()
    this.#ended.resolve(ending)
    // Not at once, so that the model's signal has aborted by then.
    void this.#ended.promise.then(() => this.#iterator?.return?.()).catch(ignore)
  }
}

/** The turn's outcome is known, and a failure to let go of the stream does not change it. */
function ignore(): void {}

function asError(cause: unknown): ForerunError {
  if (cause instanceof ForerunError) return cause
  return new ModelError('model_failed', `The model failed: ${messageOf(cause)}`, { cause })
}
