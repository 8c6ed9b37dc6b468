import type { FinishReason } from '@forerun/hooks'
import { ForerunError, messageOf } from '@forerun/tool-context'
import { deferred, startTimer } from '@forerun/tool-context/internal'
import { TurnLength } from '../adapter/turn-length.js'
import { ModelError, protocolError, streamEndedEarly } from '../errors.js'
import type { RunSettings } from '../options.js'
import type { Model, ModelEvent, ModelRequest, PartialTurn } from './model.js'
import type { RunEnd } from './run-end.js'

/** Any event of a reply but its last. */
export type ReplyPiece = Exclude<ModelEvent, { type: 'finish' }>

type Verdict =
  | { type: 'finished'; reason: FinishReason }
  | { type: 'cut' }
  /** `unsent` is set if the model was never asked. */
  | { type: 'failed'; error: ForerunError; unsent?: boolean }

/** How the reading of one reply ended, with what the model had of it, and the characters `written`. */
export type ReadingEnd = Verdict & PartialTurn & { written: number }

const DELTAS = ['tool-call-delta', 'text-delta', 'reasoning-delta']
const REASONS: FinishReason[] = ['stop', 'tool-calls', 'length', 'refusal', 'filtered']

/** The reading of one reply. It ends at once when told to, also if the model ignores its signal. */
export class ModelReading {
  readonly #controller: AbortController
  readonly #ended = deferred<ReadingEnd>()
  readonly #idleTimeoutMs: number
  readonly #maxCalls: number
  readonly #limit: TurnLength
  #calls = 0
  #written = 0
  #state: 'new' | 'reading' | 'over' = 'new'
  #lastEventAt = 0
  #stopTimer: (() => void) | undefined
  #readSoFar: ((why: 'cut' | ForerunError) => PartialTurn) | undefined
  #iterator: AsyncIterator<ModelEvent> | undefined

  constructor(runEnd: RunEnd, { idleTimeoutMs = 300_000, limits }: RunSettings<never>) {
    this.#controller = runEnd.newRequest()
    this.#idleTimeoutMs = idleTimeoutMs
    this.#maxCalls = limits?.maxCallsPerTurn ?? 1000
    this.#limit = new TurnLength(limits?.maxTurnLength, 0)
  }

  /** Sends the request, and passes on each event that holds anything until the reading ends. It never rejects. */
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
    this.#end({ type: 'cut' }, this.#replySoFar('cut'))
    this.#controller.abort()
  }

  /** Stops the model, and drops its reply. */
  fail(error: ForerunError): void {
    if (this.#state === 'over') return
    this.#end({ type: 'failed', error, unsent: this.#state === 'new' }, this.#replySoFar(error))
    this.#controller.abort(error)
  }

  async #pump(
    model: Model,
    request: Omit<ModelRequest, 'signal'>,
    onPiece: (piece: ReplyPiece) => void,
  ): Promise<void> {
    const { signal } = this.#controller
    const replySoFar: ModelRequest['replySoFar'] = (read) => void (this.#readSoFar = read)
    const whole = Object.assign({}, request, { signal, replySoFar })
    const iterator = model.stream(whole)[Symbol.asyncIterator]()
    this.#iterator = iterator
    while (this.#isReading()) {
      const step = await iterator.next()
      if (!this.#isReading()) return
      if (step.done) throw streamEndedEarly()
      this.#lastEventAt = performance.now()
      const event = step.value
      if (event.type === 'finish') this.#finish(event)
      else if (event.type === 'tool-call-start') onPiece(this.#checkStart(event))
      else if (this.#checkDelta(event) !== '') onPiece(event)
    }
  }

  #checkStart(start: ReplyPiece & { callId: unknown; toolName: unknown }): ReplyPiece {
    if (typeof start.callId !== 'string' || typeof start.toolName !== 'string') {
      throw protocolError('the start of a call without a callId and a toolName')
    }
    if (++this.#calls <= this.#maxCalls) return start
    const message = `The model made more than ${this.#maxCalls} calls in one turn (limits.maxCallsPerTurn).`
    throw new ForerunError('limit_exceeded', message)
  }

  #checkDelta({ type, delta }: { type: string; delta: unknown }): string {
    if (!DELTAS.includes(type) || typeof delta !== 'string') {
      throw protocolError(`a "${type}" event that is not a ModelEvent`)
    }
    this.#written += delta.length
    this.#limit.add(delta.length)
    return delta
  }

  #finish(event: Extract<ModelEvent, { type: 'finish' }>): void {
    const { reason } = event
    if (!REASONS.includes(reason)) throw protocolError(`the finish reason "${reason}"`)
    this.#end({ type: 'finished', reason }, event)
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

  #end(verdict: Verdict, { usage, providerData, model, hasBackup }: PartialTurn): void {
    this.#state = 'over'
    this.#stopTimer?.()
    this.#ended.resolve({
      usage,
      providerData,
      model,
      hasBackup,
      written: this.#written,
      ...verdict,
    })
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
