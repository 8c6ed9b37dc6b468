import { ModelError } from '../errors.js'
import type { ModelEvent } from '../model/model.js'

type Events = AsyncIterable<ModelEvent>

interface Resend {
  /** Another request to send in place of the one that failed, if another may do better. */
  instead: (error: ModelError) => Events | undefined
  /** The server has taken the first request. */
  onTaken?: () => void
}

/**
 * The events of a request, or those of another if it fails before the model has written anything.
 * It is no generator, since one would cost several promises for each event.
 */
export class Resending implements AsyncIterableIterator<ModelEvent> {
  readonly #resend: Resend
  #events: AsyncIterator<ModelEvent>
  #isSettled = false

  constructor(first: Events, resend: Resend) {
    this.#events = first[Symbol.asyncIterator]()
    this.#resend = resend
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  next(): Promise<IteratorResult<ModelEvent>> {
    return this.#isSettled ? this.#events.next() : this.#nextUntilSettled()
  }

  return(): Promise<IteratorResult<ModelEvent>> {
    return this.#events.return?.() ?? Promise.resolve({ done: true, value: undefined })
  }

  async #nextUntilSettled(): Promise<IteratorResult<ModelEvent>> {
    try {
      const step = await this.#events.next()
      // An empty delta only shows that the stream is alive.
      this.#isSettled = step.done === true || !('delta' in step.value) || step.value.delta !== ''
      if (this.#isSettled) this.#resend.onTaken?.()
      return step
    } catch (error) {
      this.#isSettled = true
      const second = error instanceof ModelError && this.#resend.instead(error)
      if (!second) throw error
      this.#events = second[Symbol.asyncIterator]()
      return this.#events.next()
    }
  }
}
