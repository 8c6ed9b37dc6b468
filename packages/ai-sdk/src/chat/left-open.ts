// `useChat` rejoins without saying what it has, and takes 204 to mean that it has everything. That
// is wrong if the run has ended since the page loaded it, or since its connection was cut.

import type { ThreadKey } from '@forerun/threads'

/** Most pages that are left never come back, so the oldest threads are forgotten. */
const MAX_THREADS = 10_000

/** Remembers the answers that this process has left open on a page, until a page rejoins. */
export class LeftOpen {
  readonly #threads = new Map<string, { answerIds: string[]; pages: number }>()

  note(thread: ThreadKey, answerIds: string[]): void {
    const key = keyOf(thread)
    const pages = (this.#threads.get(key)?.pages ?? 0) + 1
    this.#threads.delete(key)
    this.#threads.set(key, { answerIds, pages })
    const [oldest = key] = this.#threads.keys()
    if (this.#threads.size > MAX_THREADS) this.#threads.delete(oldest)
  }

  /** The answers that a page which rejoins may lack the end of. */
  take(thread: ThreadKey): string[] {
    const key = keyOf(thread)
    const noted = this.#threads.get(key)
    if (noted && --noted.pages === 0) this.#threads.delete(key)
    return noted?.answerIds ?? []
  }
}

function keyOf({ userId, threadId }: ThreadKey): string {
  return JSON.stringify([userId, threadId])
}
