import { onAbort, type ForerunError } from '@forerun/tool-context'
import { abortError, LazyAbort, startTimer } from '@forerun/tool-context/internal'

/** How long a stopped run waits for its hooks. They still get every event, in order, after that. */
const HOOK_WAIT_MS = 1000

/** How a run is stopped, and the ways in which it waits for code that may never return. */
export class Cancellation {
  /** The error that the run fails with, once it is stopped. */
  error: ForerunError | undefined
  readonly #abort = new LazyAbort()
  readonly #watchers = new Set<(error: ForerunError) => void>()
  readonly #stopped = new Latch()
  readonly #hookWaitOver = new Latch()
  #stopTimer: (() => void) | undefined

  /** A signal for the app's own code. Its reason is `error`. */
  get signal(): AbortSignal {
    return this.#abort.signal
  }

  /** Stops the run when `signal` aborts, until the returned function is called. */
  follow(signal: AbortSignal | undefined): () => void {
    const unwatch = onAbort(signal, () => this.stop(abortError('The run', signal?.reason)))
    return () => {
      unwatch()
      this.#stopTimer?.()
      this.#stopTimer = () => undefined
    }
  }

  /** Calls back when the run is stopped, or now if it is, and returns the undo. */
  onStop(watcher: (error: ForerunError) => void): () => void {
    if (this.error) watcher(this.error)
    else this.#watchers.add(watcher)
    return () => this.#watchers.delete(watcher)
  }

  stop(error: ForerunError): void {
    if (this.error) return
    this.error = error
    this.#stopTimer ??= startTimer(() => this.#hookWaitOver.open(), HOOK_WAIT_MS)
    for (const watcher of this.#watchers) watcher(error)
    this.#abort.abort(error)
    this.#stopped.open()
  }

  throwIfStopped(): void {
    if (this.error) throw this.error
  }

  /** Waits for `work`, but throws the moment that the run is stopped. */
  async unlessStopped<T>(work: T | Promise<T>): Promise<T> {
    const value = work instanceof Promise ? await this.#stopped.race(work) : work
    this.throwIfStopped()
    return value as T
  }

  /** Waits for hooks, but not for long once the run is stopped. */
  waitForHooks(hooks: Promise<unknown> | undefined): Promise<unknown> | undefined {
    return hooks && this.#hookWaitOver.race(hooks)
  }
}

/** `Promise.race` against a promise that lives as long as the run would keep every result as long. */
class Latch {
  #isOpen = false
  readonly #waiters = new Set<(nothing: undefined) => void>()

  open(): void {
    this.#isOpen = true
    for (const resolve of this.#waiters) resolve(undefined)
    this.#waiters.clear()
  }

  race<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      if (this.#isOpen) resolve(undefined)
      else this.#waiters.add(resolve)
      void work.then(resolve, reject).then(() => this.#waiters.delete(resolve))
    })
  }
}
