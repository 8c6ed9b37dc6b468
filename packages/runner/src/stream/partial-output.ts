import { Waiters } from '@forerun/tool-context/internal'
import type { TextMark } from './event-queue.js'

/** The latest state of a structured answer. A snapshot is made only when a reader takes one. */
export class PartialOutput {
  #latest: { answer: { snapshot(): object }; mark: TextMark } | undefined
  #closed = false
  readonly #changes = new Waiters()

  /** Says that an answer has grown. It takes the place of the answer of an earlier turn or try. */
  update(answer: { snapshot(): object }, mark: TextMark): void {
    this.#latest = { answer, mark }
    this.#changes.wake()
  }

  close(): void {
    this.#closed = true
    this.#changes.wake()
  }

  /** A slow reader skips to the latest snapshot. `onWait` is told when the reader has caught up. */
  async *read(result: Promise<unknown>, onWait: () => void): AsyncGenerator<object, void> {
    for (let last: object | undefined; ;) {
      const latest = this.#latest?.mark.isWithdrawn ? undefined : this.#latest
      const snapshot = latest?.answer.snapshot()
      // Text before a tool call is prose, and parses to nothing.
      if (latest && snapshot && snapshot !== last && Object.keys(snapshot).length > 0) {
        latest.mark.wasRead = true
        yield (last = snapshot)
      } else if (this.#closed) break
      else {
        onWait()
        await this.#changes.wait()
      }
    }
    await result
  }
}
