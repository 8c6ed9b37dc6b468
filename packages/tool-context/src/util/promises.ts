/** A promise with the function that resolves it. */
export interface Deferred<T> {
  promise: Promise<T>
  resolve: (value: T) => void
}

/** Makes a promise that is resolved from outside. */
export function deferred<T = void>(): Deferred<T> {
  let resolve!: (value: T) => void
  const promise = new Promise<T>((settle) => (resolve = settle))
  return { promise, resolve }
}

/** Lets code wait until something changes. It costs nothing while nobody waits. */
export class Waiters {
  #next: Deferred<void> | undefined

  /** Resolves at the next `wake`. */
  wait(): Promise<void> {
    return (this.#next ??= deferred()).promise
  }

  wake(): void {
    this.#next?.resolve()
    this.#next = undefined
  }
}

/** Marks a promise as handled, for one that its owner may never look at. */
export function handled<P extends Promise<unknown>>(promise: P): P {
  promise.catch(() => undefined)
  return promise
}

/** Whether `await` would wait for `value`. */
export function isThenable<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function'
}

/** Maps a value or a promise of it. A value is mapped at once, so a tool starts in the same push. */
export function whenReady<T, U>(value: T | PromiseLike<T>, map: (value: T) => U): U | Promise<U> {
  return isThenable(value) ? Promise.resolve(value).then(map) : map(value)
}

/** Like `try` and `catch`, for a function that may or may not be async. */
export function recovering<T>(
  work: () => T | Promise<T>,
  recover: (thrown: unknown) => T,
): T | Promise<T> {
  try {
    const value = work()
    return value instanceof Promise ? value.catch(recover) : value
  } catch (thrown) {
    return recover(thrown)
  }
}

/** A promise that tells when somebody waits for it. `await` calls `then` only on a subclass. */
export class WatchedPromise<T = undefined> extends Promise<T> {
  onWait: (() => void) | undefined

  static override get [Symbol.species](): PromiseConstructor {
    return Promise
  }

  override then<A = T, B = never>(
    onFulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    onRejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.onWait?.()
    return super.then(onFulfilled, onRejected)
  }
}
