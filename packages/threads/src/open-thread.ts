import { onAbort } from '@forerun/tool-context'
import type { Settings } from './options.js'
import type { Draft, Loaded } from './record/draft.js'
import { claimIfDue, handOver } from './record/steps.js'
import { ThreadRecord } from './record/thread-record.js'
import { ClaimedRun } from './run/claimed-run.js'
import { isStoreFailure } from './store/failures.js'
import type { Lease, ThreadKey } from './store/store.js'
import type { Live } from './watch/live.js'
import { Mirror } from './watch/mirror.js'

/** What an open thread needs of its process. */
export interface ThreadHost {
  readonly settings: Settings
  readonly lease: Lease
  readonly isClosed: boolean
  /** Whether a lease that has run out means that its process is lost. */
  readonly trustsLeases: boolean
  /** Keeps the thread open, and has it follow the store, until the returned function is called. */
  keepCurrent(thread: OpenThread): () => void
}

/** A thread while this process has a use for it: its record, and any run and watchers. */
export class OpenThread {
  readonly record: ThreadRecord
  /** The run that this process has a claim on. */
  run: ClaimedRun | undefined
  readonly #host: ThreadHost
  readonly #waiters = new Set<() => void>()
  /** The claims that this process has tried to write. The one that the thread turns out to hold is run. */
  readonly #claims = new Set<string | undefined>()
  #lastClaim: string | undefined
  #live: Live | undefined
  #observed: { mirror: Mirror; count: number; release: () => void } | undefined

  constructor(host: ThreadHost, key: ThreadKey) {
    this.#host = host
    this.record = new ThreadRecord(host.settings.store, key)
    this.record.onChange((thread) => {
      this.#runIfClaimed(thread)
      this.#catchUp()
      this.wake()
    })
  }

  get isClosed(): boolean {
    return this.#host.isClosed
  }

  /** Claims the thread in this change, if it has work and no live process has it. */
  claimIfDue(draft: Draft): void {
    const { lease, isClosed, trustsLeases } = this.#host
    // A lease may run out under a process that was only busy. Its next renewal mends that.
    if (this.run && draft.head.run?.claim === this.run.claimId) return
    const before = draft.head.run?.claim
    claimIfDue(draft, lease, trustsLeases)
    const { run } = draft.head
    if (!run || run.claim === before) return
    if (!isClosed) this.#claims.add(run.claim)
    else handOver(draft, run, lease.group)
  }

  /** Takes up the run if its lease has run out. */
  async takeUpIfLost(): Promise<void> {
    await this.record.update((draft) => this.claimIfDue(draft))
  }

  /** Takes the version that a poll has found, or nothing if the thread does not exist. */
  noteVersion(version: string | undefined): void {
    if (version !== this.record.latest?.version) this.refresh(version)
    // A read of the messages may have failed since.
    else this.#catchUp()
  }

  /** Reads what another process has written. A database that is down is tried again by the next poll. */
  refresh(version?: string): void {
    this.record.refresh(version).then(
      () => this.#catchUp(),
      (error: unknown) => this.#report(error),
    )
  }

  /** Keeps a copy of the thread with its messages, until `unobserve` is called. */
  observe(): { mirror: Mirror; unobserve: () => void } {
    const observed = (this.#observed ??= {
      mirror: new Mirror(
        this.record,
        (claim) => claim === this.#lastClaim,
        () => this.wake(),
      ),
      count: 0,
      release: this.#host.keepCurrent(this),
    })
    if (observed.count++ === 0 && this.#live) observed.mirror.setLocal(this.#live)
    const unobserve = () => {
      if (--observed.count > 0) return
      this.#observed = undefined
      observed.release()
    }
    return { mirror: observed.mirror, unobserve }
  }

  /** Resolves at the thread's next change, when `signal` aborts, or after `ms`. */
  nextChange(signal?: AbortSignal, ms?: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = ms === undefined ? undefined : setTimeout(() => done(), ms)
      let unwatch: (() => void) | undefined = undefined
      const done = () => {
        this.#waiters.delete(done)
        clearTimeout(timer)
        unwatch?.()
        resolve()
      }
      this.#waiters.add(done)
      unwatch = onAbort(signal, done)
    })
  }

  wake(): void {
    for (const done of this.#waiters) done()
  }

  /** It goes by what is read too, since a write whose answer was lost may have made the claim. */
  #runIfClaimed({ head }: Loaded): void {
    const claim = head.run?.claim
    if (!claim || !this.#claims.has(claim)) return
    this.#claims.clear()
    this.#lastClaim = claim
    const { settings } = this.#host
    const release = this.#host.keepCurrent(this)
    const onLive = (live: Live) => {
      if (this.run !== run) return
      this.#live = live
      this.#observed?.mirror.setLocal(live)
    }
    const host = { settings, record: this.record, onLive, claimIfDue: this.claimIfDue.bind(this) }
    const run: ClaimedRun = (this.run = new ClaimedRun(host, claim))
    if (this.isClosed) run.leave(0)
    void run.done.then(() => {
      if (this.run === run) this.run = undefined
      release()
    })
  }

  #catchUp(): void {
    this.#observed?.mirror.catchUp().catch((error: unknown) => this.#report(error))
  }

  /** The process reports a database that is down once, and not for each thread. */
  #report(error: unknown): void {
    if (!isStoreFailure(error)) this.#host.settings.report(error, this.record.key)
  }
}
