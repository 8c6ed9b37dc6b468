import { isThenable } from '../util/promises.js'

/** Delivers one call's events one at a time, in order, without making the sender wait. */
export class EventLine {
  readonly #waiting: { deliver: () => unknown; done: () => void }[] = []
  readonly #callId: string
  readonly #onHookError: ((error: unknown) => unknown) | undefined
  #isDraining = false

  /** What an observer throws goes to `onHookError`, and breaks nothing. */
  constructor(callId: string, onHookError: ((error: unknown) => unknown) | undefined) {
    this.#callId = callId
    this.#onHookError = onHookError
  }

  /** Resolves when `deliver` has had its turn. Without one: when all before it have. */
  add(deliver: () => unknown = () => undefined): Promise<void> {
    return new Promise((done) => {
      this.#waiting.push({ deliver, done })
      if (!this.#isDraining) void this.#drain()
    })
  }

  async #drain(): Promise<void> {
    this.#isDraining = true
    while (this.#waiting.length > 0) {
      for (const { deliver, done } of this.#waiting.splice(0)) {
        try {
          const delivery = deliver()
          if (isThenable(delivery)) await delivery
        } catch (error) {
          await this.#report(error)
        }
        done()
      }
    }
    this.#isDraining = false
  }

  async #report(error: unknown): Promise<void> {
    const onHookError = this.#onHookError
    try {
      if (onHookError) await onHookError(error)
      else console.error(`Forerun: an observer of call ${this.#callId} threw:`, error)
    } catch (handlerError) {
      console.error('Forerun: onHookError threw:', handlerError, error)
    }
  }
}
