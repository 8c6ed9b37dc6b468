import type { Summary } from '../record/draft.js'
import { listIn, rangeFrom, type StoredMessage } from '../record/layout.js'
import type { ThreadRecord } from '../record/thread-record.js'
import { LiveReader } from './live-items.js'
import type { Live } from './live.js'

/** A thread with its messages at one revision. It is replaced, and never changed. */
export interface Lasting extends Summary {
  /** By position, in order. A message that has not changed is the same object as before. */
  readonly messages: ReadonlyMap<number, StoredMessage>
}

/** One process's copy of a watched thread, which all its watchers share. */
export class Mirror {
  lasting: Lasting | undefined
  readonly #record: ThreadRecord
  readonly #isLocal: (claim: string) => boolean
  readonly #onChange: () => void
  readonly #remote = new LiveReader()
  #local: Live | undefined
  #reading: Promise<void> | undefined
  #mirrored: { version: string | undefined } | undefined

  /** `isLocal` says whether this process has a claim. */
  constructor(record: ThreadRecord, isLocal: (claim: string) => boolean, onChange: () => void) {
    this.#record = record
    this.#isLocal = isLocal
    this.#onChange = onChange
  }

  /** What the run is doing, if that is known. It may be ahead of `lasting`, but never of another claim. */
  get live(): Live | undefined {
    const claim = this.lasting?.head.run?.claim
    return [this.#local, this.#remote.live].find((live) => live && live.claim === claim)
  }

  /** The same, or that of a run which has just ended, and whose last progress a watcher may still lack. */
  get lastLive(): Live | undefined {
    return this.live ?? (this.lasting?.head.run?.claim ? undefined : this.#local)
  }

  /** Whether a process elsewhere runs the thread, and has yet to send its text and progress. */
  get awaitsLive(): boolean {
    const claim = this.lasting?.head.run?.claim
    return claim !== undefined && !this.#isLocal(claim) && !this.live
  }

  setLocal(live: Live): void {
    this.#local = live
    this.#onChange()
  }

  /** Catches up with what the record knows, or with `reload` with the store itself. */
  catchUp({ reload = false } = {}): Promise<void> {
    if (reload) this.#mirrored = undefined
    return (this.#reading ??= this.#readWhileBehind())
  }

  async #readWhileBehind(): Promise<void> {
    // So that `catchUp` has stored this promise before the end clears it.
    await Promise.resolve()
    try {
      while (!this.#mirrored || this.#mirrored.version !== this.#record.latest?.version) {
        await this.#read()
        this.#onChange()
      }
    } finally {
      this.#reading = undefined
    }
  }

  async #read(): Promise<void> {
    const before = this.lasting
    const known = this.#record.latest?.head
    const needsMessages = known?.revision !== before?.head.revision || !this.#mirrored
    const isRewritten = (head = known) =>
      head?.rewrites !== before?.head.rewrites || head?.incarnation !== before?.head.incarnation
    const from = before && !isRewritten() ? before.head.settled : 0
    const mirrored: { version: string | undefined } = { version: '' }
    this.#mirrored = mirrored
    const thread = await this.#record.load([
      ...this.#remote.ranges,
      ...(needsMessages ? [rangeFrom('message', from)] : []),
    ])
    const { head, items } = thread
    const hasChanged = head.revision !== before?.head.revision || isRewritten(head)
    // What was read has moved on since the ranges were chosen, so they may be too few.
    if (hasChanged && (!needsMessages || (from > 0 && isRewritten(head)))) return
    if (!this.#remote.add(items)) return

    if (hasChanged) {
      const messages = new Map(
        [...(before?.messages ?? [])].filter(([position]) => position < from),
      )
      for (const [position, message] of listIn<StoredMessage>(items, 'message')) {
        const old = before?.messages.get(position)
        messages.set(
          position,
          old && JSON.stringify(old) === JSON.stringify(message) ? old : message,
        )
      }
      const { version, queue, questions } = thread
      this.lasting = { version, head, queue, questions, messages }
    }
    mirrored.version = thread.version
    await this.#askForLive()
  }

  /** A run writes its text and progress to the store only once a watcher elsewhere has asked. */
  async #askForLive(): Promise<void> {
    const run = this.lasting?.head.run
    if (!run?.claim || run.watched || this.#isLocal(run.claim)) return
    await this.#record.update(({ head }) => {
      if (head.run) head.run.watched = true
    })
  }
}
