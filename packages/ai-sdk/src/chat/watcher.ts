import { ClosedError } from '@forerun/runner/http'
import type { Thread } from '@forerun/threads'
import { onAbort } from '@forerun/tool-context'
import { ThreadView } from './thread-view.js'

/** Changes within this time go out together, so the work follows the clock and not the tokens. */
const FRAME_MS = 10

/** Keeps a view of a thread current, however slowly it is read. */
export class Watcher {
  readonly view = new ThreadView()
  readonly #left = new AbortController()
  readonly #unwatch: () => void
  #hasChanged = false
  #resume: (() => void) | undefined
  #end: { error: unknown } | undefined

  constructor(thread: Thread, signal: AbortSignal) {
    this.#unwatch = onAbort(signal, () => this.#left.abort())
    this.#follow(thread).catch((error: unknown) => {
      this.#end = { error }
      this.wake()
    })
  }

  /** Resolves when the view has changed, or after `wake`. It rejects once it can change no more. */
  async nextChange(): Promise<void> {
    if (!this.#hasChanged && !this.#end) await new Promise<void>((go) => (this.#resume = go))
    // This also waits for the other events of the same change, between which the view is half done.
    if (!this.#end) await new Promise((resolve) => setTimeout(resolve, FRAME_MS))
    else throw this.#end.error
    this.#hasChanged = false
  }

  wake(): void {
    this.#hasChanged = true
    this.#resume?.()
  }

  close(): void {
    this.#unwatch()
    this.#left.abort()
  }

  async #follow(thread: Thread): Promise<never> {
    for await (const event of thread.watch({ signal: this.#left.signal })) {
      this.view.apply(event)
      this.wake()
    }
    throw new ClosedError()
  }
}

/** The thread as it is now. */
export async function viewOf(thread: Thread): Promise<ThreadView> {
  const view = new ThreadView()
  for await (const snapshot of thread.watch()) {
    view.apply(snapshot)
    return view
  }
  throw new ClosedError()
}
