import { ForerunError, onAbort } from '@forerun/tool-context'
import { deferred, Waiters } from '@forerun/tool-context/internal'
import { TurnLength } from '../adapter/turn-length.js'
import { streamEndedEarly } from '../errors.js'
import type { Model, ModelEvent, ModelRequest, PartialTurn } from '../model/model.js'
import type { ReadingEnd } from '../model/read-model.js'
import type { RunEnd } from '../model/run-end.js'

type Finish = Extract<ModelEvent, { type: 'finish' }>

/**
 * A request that has gone out on guessed results. Its reply is kept back. If the guess was right,
 * this stands in for the model: it gives what has come so far, and then the rest as it comes.
 */
export class EarlyRequest implements Model {
  readonly model: Model
  readonly request: Omit<ModelRequest, 'signal'>
  /** Set if the model has failed. */
  failure: { thrown: unknown } | undefined
  /** Set once a turn reads the reply, and so counts what it spends. */
  isTaken = false
  readonly #events: ModelEvent[] = []
  readonly #controller: AbortController
  readonly #counts = deferred<boolean>()
  readonly #changes = new Waiters()
  #written = 0
  #finish: Finish | undefined
  #readSoFar: ((why: 'cut' | ForerunError) => PartialTurn) | undefined

  constructor(model: Model, request: Omit<ModelRequest, 'signal'>, runEnd: RunEnd) {
    this.model = model
    this.request = request
    this.#controller = runEnd.newRequest()
    void this.#keepReply()
      .catch((thrown: unknown) => (this.failure = { thrown }))
      .then(() => this.#changes.wake())
  }

  async *stream(real: ModelRequest): AsyncGenerator<ModelEvent, void> {
    const { signal, replySoFar } = real
    this.isTaken = true
    this.#counts.resolve(true)
    replySoFar?.((why) => this.#soFar(why))
    // Not undone, since the signal belongs to this one request.
    onAbort(signal, () => this.#abort(signal.reason))
    for (let next = 0; !signal.aborted;) {
      const event = this.#events[next]
      if (event) {
        next++
        yield event
      } else if (this.#wasDeclined()) {
        yield* this.model.stream(real)
        return
      } else if (this.failure) throw this.failure.thrown
      else await this.#changes.wait()
    }
  }

  /** Aborts the request, and says how far it had come. */
  drop(): ReadingEnd {
    const reason = new ForerunError(
      'aborted',
      'The request was sent on a guess, which did not hold.',
    )
    const soFar = this.#soFar(reason)
    const { thrown } = this.failure ?? {}
    const error = thrown instanceof ForerunError ? thrown : reason
    const written = this.#written
    this.#counts.resolve(false)
    this.#abort(reason)
    return this.#finish
      ? { ...this.#finish, written, type: 'finished' }
      : { ...soFar, written, type: 'failed', error }
  }

  async #keepReply(): Promise<void> {
    const { signal } = this.#controller
    const limit = new TurnLength(this.request.maxLength)
    const replySoFar: ModelRequest['replySoFar'] = (read) => void (this.#readSoFar = read)
    const guess = this.#counts.promise
    for await (const event of this.model.stream({ ...this.request, signal, replySoFar, guess })) {
      if (signal.aborted) return
      const length = 'delta' in event ? event.delta.length : 0
      this.#written += length
      limit.add(length)
      this.#events.push(event)
      this.#changes.wake()
      if (event.type !== 'finish') continue
      this.#finish = event
      return
    }
    throw streamEndedEarly()
  }

  /** The backup of a `fallbackModel` may decline a guess after it has proved right. */
  #wasDeclined(): boolean {
    const thrown = this.failure?.thrown
    return this.#written === 0 && thrown instanceof ForerunError && thrown.code === 'invalid_input'
  }

  #soFar(why: 'cut' | ForerunError): PartialTurn {
    const soFar = this.#readSoFar?.(why) ?? {}
    // The data of a whole reply would not fit the part of it that the runner has taken.
    return this.#finish ? { usage: this.#finish.usage, model: this.#finish.model } : soFar
  }

  #abort(reason: unknown): void {
    if (!this.#finish) this.#controller.abort(reason)
    this.#changes.wake()
  }
}
