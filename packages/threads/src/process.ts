// What one process does for all its threads. Each of its three chores is one query, however many
// threads there are: renew its leases, look for changes, and look for leases that have run out.

import { ClosedError } from '@forerun/runner/http'
import { OpenThread, type ThreadHost } from './open-thread.js'
import type { Settings } from './options.js'
import { inStore } from './store/failures.js'
import { idOf, type Lease, type ThreadKey } from './store/store.js'
import { startInterval, startTimeout } from './timers.js'

/** Notices are faster, but may be lost, as behind a pooler. */
const POLL_MS = 500
const LONGEST_SWEEP_PAUSE_MS = 2000
const SWEEP_LIMIT = 200

export class Process implements ThreadHost {
  readonly settings: Settings
  readonly lease: Lease
  readonly #open = new Map<string, { thread: OpenThread; uses: number }>()
  /** The threads that are running or watched here, with how many reasons each has. */
  readonly #current = new Map<OpenThread, number>()
  readonly #stopSweeping: () => void
  #stopChores: (() => void) | undefined
  #unsubscribe: (() => void | Promise<void>) | undefined
  #polling: Promise<void> | undefined
  #pollsAgain = false
  #closing: Promise<void> | undefined
  #failedAt = -Infinity
  #isStoreDown = false

  constructor(settings: Settings) {
    const { agent, leaseMs } = settings
    this.settings = settings
    this.lease = { owner: crypto.randomUUID(), group: agent.name, ms: leaseMs }
    const sweep = () => this.#chore(() => this.#sweep())
    const stopFirst = startTimeout(() => void sweep(), 0)
    const stopLater = startInterval(sweep, Math.min(leaseMs / 3, LONGEST_SWEEP_PAUSE_MS))
    this.#stopSweeping = () => {
      stopFirst()
      stopLater()
    }
  }

  get isClosed(): boolean {
    return this.#closing !== undefined
  }

  /** Every lease runs out while the database is down. Their owners get time to renew them first. */
  get trustsLeases(): boolean {
    return Date.now() - this.#failedAt >= this.lease.ms
  }

  /** Opens a thread in this process, until `release` is called. */
  use(key: ThreadKey): { thread: OpenThread; release: () => void } {
    if (this.isClosed) throw new ClosedError()
    return this.#use(key)
  }

  /** Does some work with an open thread. */
  async withThread<T>(key: ThreadKey, work: (thread: OpenThread) => Promise<T>): Promise<T> {
    const { thread, release } = this.use(key)
    return work(thread).finally(release)
  }

  keepCurrent(thread: OpenThread): () => void {
    const { release } = this.#use(thread.record.key)
    this.#current.set(thread, (this.#current.get(thread) ?? 0) + 1)
    this.#startChores()
    return () => {
      const reasons = (this.#current.get(thread) ?? 1) - 1
      if (reasons > 0) this.#current.set(thread, reasons)
      else this.#current.delete(thread)
      if (this.#current.size === 0) this.#stopChores?.()
      release()
    }
  }

  /** Hands its runs over to other processes, and ends its watchers. */
  close(graceMs: number): Promise<void> {
    return (this.#closing ??= this.#close(graceMs))
  }

  async #close(graceMs: number): Promise<void> {
    this.#stopSweeping()
    // So that `isClosed` holds for all that follows.
    await Promise.resolve()
    const threads = [...this.#open.values()].map(({ thread }) => thread)
    for (const thread of threads) {
      thread.run?.leave(graceMs)
      thread.wake()
    }
    // A change that is on its way may still claim a run, which then hands itself over.
    await Promise.all(threads.map((thread) => thread.record.idle()))
    for (let runs; (runs = threads.flatMap(({ run }) => run?.done ?? [])).length > 0;) {
      await Promise.all(runs)
    }
    this.#stopChores?.()
    await Promise.all([this.#unsubscribe?.(), this.#polling])
  }

  #use(key: ThreadKey): { thread: OpenThread; release: () => void } {
    const id = idOf(key)
    const open = this.#open.get(id) ?? { thread: new OpenThread(this, key), uses: 0 }
    this.#open.set(id, open)
    open.uses++
    const release = () => {
      if (--open.uses === 0) this.#open.delete(id)
    }
    return { thread: open.thread, release }
  }

  #startChores(): void {
    if (this.#stopChores || this.isClosed) return
    this.#unsubscribe ??= this.settings.store.subscribe?.((key, version) => {
      const thread = key && this.#open.get(idOf(key))?.thread
      if (!key) void this.#poll()
      else if (thread && this.#current.has(thread)) thread.refresh(version)
    })
    const stopPolling = startInterval(() => this.#poll(), POLL_MS, { keepsAlive: true })
    const stopRenewing = startInterval(() => this.#chore(() => this.#renew()), this.lease.ms / 4)
    this.#stopChores = () => {
      this.#stopChores = undefined
      stopPolling()
      stopRenewing()
    }
  }

  /** Polls that are asked for during one share the next. */
  #poll(): Promise<void> {
    this.#pollsAgain = true
    return (this.#polling ??= (async () => {
      await Promise.resolve()
      while (this.#pollsAgain) {
        this.#pollsAgain = false
        await this.#chore(() => this.#compareVersions())
      }
      this.#polling = undefined
    })())
  }

  async #compareVersions(): Promise<void> {
    const threads = [...this.#current.keys()]
    if (threads.length === 0) return
    const versions = await this.settings.store.versions(threads.map(({ record }) => record.key))
    for (const [at, thread] of threads.entries()) thread.noteVersion(versions[at])
  }

  async #renew(): Promise<void> {
    const running = [...this.#current.keys()].filter(({ run }) => run)
    if (running.length === 0) return
    await this.settings.store.renew(
      running.map(({ record }) => record.key),
      this.lease,
    )
  }

  async #sweep(): Promise<void> {
    const keys = await this.settings.store.expired(this.lease.group, SWEEP_LIMIT)
    if (!this.trustsLeases) return
    // Each process goes through them in another order, so that they share the work.
    const shuffled = keys
      .map((key) => ({ key, place: Math.random() }))
      .sort((a, b) => a.place - b.place)
    for (const { key } of shuffled) {
      if (!this.isClosed) await this.withThread(key, (thread) => thread.takeUpIfLost())
    }
  }

  /** Reports a database that is down once, and not at each try. */
  async #chore(work: () => Promise<void>): Promise<void> {
    try {
      await inStore(work)
      this.#isStoreDown = false
    } catch (error) {
      if (!this.#isStoreDown && !this.isClosed) this.settings.report(error)
      this.#isStoreDown = true
      this.#failedAt = Date.now()
    }
  }
}
