import { inStore } from '../store/failures.js'
import type { ItemRange, ThreadKey, ThreadStore } from '../store/store.js'
import { wait } from '../timers.js'
import { Draft, SUMMARY_RANGES, toLoaded, type Loaded } from './draft.js'

/** How `update` reads the thread that it changes. */
export interface UpdateOptions {
  /** Further items that the change needs. */
  ranges?: readonly ItemRange[]
  /** Tries what this process last saw first. It is for a change that always writes. */
  trustsCache?: boolean
}

/**
 * One process's way to a stored thread. A change counts only if the thread is still as it was read,
 * so no process ever holds a lock, and one that was frozen cannot overwrite what came since.
 */
export class ThreadRecord {
  readonly key: ThreadKey
  /** What this process last read or wrote. */
  latest: Loaded | undefined
  readonly #store: ThreadStore
  readonly #listeners = new Set<(thread: Loaded) => void>()
  #lastTask: Promise<unknown> = Promise.resolve()
  /** The last few versions seen, since the notice of a write may come after the next write. */
  #knownVersions: (string | undefined)[] = []
  readonly #noticed = new Set<string | undefined>()
  #refreshing: Promise<void> | undefined

  constructor(store: ThreadStore, key: ThreadKey) {
    this.#store = store
    this.key = key
  }

  /** Tells of each new version that this process reads or writes, and returns the undo. */
  onChange(listener: (thread: Loaded) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Reads the thread with these items, after the changes that this process has begun. */
  load(ranges: readonly ItemRange[] = []): Promise<Loaded> {
    return this.#inTurn(() => this.#load(ranges))
  }

  /** Reads the thread again, unless it has this version by then. Notices in a row share one read. */
  refresh(version?: string): Promise<void> {
    this.#noticed.add(version)
    return (this.#refreshing ??= this.#inTurn(async () => {
      const isKnown = [...this.#noticed].every((each) => each && this.#knownVersions.includes(each))
      this.#noticed.clear()
      this.#refreshing = undefined
      if (!isKnown) await this.#load([])
    }))
  }

  /** Stores what `change` does to a draft. If another process was first, `change` is called again. */
  update<T>(change: (draft: Draft) => T, options: UpdateOptions = {}): Promise<T> {
    return this.#inTurn(async () => {
      for (let conflicts = 0; ; conflicts++) {
        const cached = options.trustsCache && conflicts === 0 ? this.latest : undefined
        const draft = new Draft(cached ?? (await this.#load(options.ranges ?? [])))
        const result = change(draft)
        const finished = draft.finish()
        if (!finished) return result
        if (await inStore(() => this.#store.write(this.key, finished.write))) {
          this.#note(finished.after)
          return result
        }
        // Processes that race for one thread would otherwise meet again and again.
        if (conflicts >= 3) await wait(Math.random() * Math.min(2 ** conflicts, 100))
      }
    })
  }

  delete(): Promise<void> {
    return this.#inTurn(async () => {
      await inStore(() => this.#store.delete(this.key))
      this.#note(toLoaded(undefined))
    })
  }

  /** Resolves when the reads and changes begun so far are over. */
  async idle(): Promise<void> {
    await this.#lastTask
  }

  async #load(ranges: readonly ItemRange[]): Promise<Loaded> {
    const stored = await inStore(() => this.#store.read(this.key, [...SUMMARY_RANGES, ...ranges]))
    const loaded = toLoaded(stored)
    this.#note({ ...loaded, items: [] })
    return loaded
  }

  #note(thread: Loaded): void {
    const isNew = !this.latest || this.latest.version !== thread.version
    this.latest = thread
    this.#knownVersions = [...this.#knownVersions.slice(-7), thread.version]
    if (isNew) for (const listener of this.#listeners) listener(thread)
  }

  /** One at a time, so that messages keep their order, and `latest` never goes back in time. */
  #inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    const done = this.#lastTask.then(task)
    this.#lastTask = done.catch(() => undefined)
    return done
  }
}
