import { ForerunError } from '@forerun/runner'
import type { Settings } from '../options.js'
import { toLoaded, type Draft, type Loaded } from '../record/draft.js'
import type { RunHead } from '../record/layout.js'
import type { ThreadRecord } from '../record/thread-record.js'
import { isStoreFailure } from '../store/failures.js'
import { wait } from '../timers.js'

/** How long a run waits for a database that is down, at least. A result in memory is worth keeping. */
const PATIENCE_MS = 60_000
const LONGEST_PAUSE_MS = 1000

/** One process's right to write a run. Once another has taken the run up, every write is refused. */
export class Claim {
  readonly id: string
  readonly #record: ThreadRecord
  readonly #settings: Settings
  #retries = true

  constructor(record: ThreadRecord, id: string, settings: Settings) {
    this.id = id
    this.#record = record
    this.#settings = settings
  }

  /** The thread as this process last saw it. */
  get latest(): Loaded {
    return this.#record.latest ?? toLoaded(undefined)
  }

  /** As far as this process knows. */
  get isHeld(): boolean {
    return this.latest.head.run?.claim === this.id
  }

  /** Stores a change, or rejects if the claim is lost. `change` may be called more than once. */
  update(change: (draft: Draft, run: RunHead) => void): Promise<void> {
    const guarded = (draft: Draft): void => {
      const { run } = draft.head
      if (run?.claim === this.id) return change(draft, run)
      throw new ForerunError(
        'aborted',
        'Another process has taken up the run, or the thread was deleted.',
      )
    }
    return this.retrying(() => this.#record.update(guarded, { trustsCache: true }))
  }

  /** Does some work on the database, and tries again while that is down. */
  async retrying<T>(work: () => Promise<T>): Promise<T> {
    const giveUpAt = Date.now() + Math.max(PATIENCE_MS, this.#settings.leaseMs)
    for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      try {
        return await work()
      } catch (error) {
        if (!isStoreFailure(error) || !this.#retries || Date.now() > giveUpAt) throw error
        await wait(pauseMs)
      }
    }
  }

  stopRetrying(): void {
    this.#retries = false
  }
}
