import { ForerunError, messageOf } from '../errors.js'

const watchers = new WeakMap<AbortSignal, Set<() => void>>()
/** Signals whose watchers are being called, or are next. */
const aborting: AbortSignal[] = []

/**
 * Calls back when `signal` aborts, or now if it has, and returns the undo. All watchers of a signal
 * share one listener, so a thousand runs on one signal cause no listener warning.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback()
  if (!signal || signal.aborted) return () => undefined
  const callbacks = watchers.get(signal) ?? new Set()
  if (callbacks.size === 0) {
    watchers.set(signal, callbacks)
    signal.addEventListener('abort', notify)
  }
  callbacks.add(callback)
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0) {
      signal.removeEventListener('abort', notify)
    }
  }
}

/** One abort causes the next, down a tree of agents. A queue keeps that off the stack. */
function notify({ target }: Event): void {
  // Not `this`, which workerd does not set to the signal under older compatibility dates.
  if (aborting.push(target as AbortSignal) > 1) return
  const errors: unknown[] = []
  for (const signal of aborting) {
    for (const callback of watchers.get(signal) ?? []) {
      try {
        callback()
      } catch (error) {
        errors.push(error)
      }
    }
  }
  aborting.length = 0
  if (errors.length > 0) throw errors[0]
}

/** An `AbortController` whose signal is made on first use. Signals are slow to make, and often unread. */
export class LazyAbort {
  #controller: AbortController | undefined
  #aborted: { reason: unknown } | undefined

  get aborted(): boolean {
    return this.#aborted !== undefined
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController()
      if (this.#aborted) this.#controller.abort(this.#aborted.reason)
    }
    return this.#controller.signal
  }

  abort(reason?: unknown): void {
    this.#aborted ??= { reason }
    this.#controller?.abort(reason)
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#aborted.reason
  }
}

/** The error for work that a signal stopped. */
export function abortError(what: string, reason: unknown): ForerunError {
  return new ForerunError('aborted', `${what} was aborted: ${messageOf(reason)}`, { cause: reason })
}
