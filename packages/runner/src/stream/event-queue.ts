import { ForerunError } from '@forerun/tool-context'
import { deferred, handled, startTimer, type Deferred } from '@forerun/tool-context/internal'
import type { RunEvent } from '../events.js'

/** Shared by the events of one reply's text, so that a retry can take back those that are unread. */
export interface TextMark {
  wasRead: boolean
  isWithdrawn: boolean
}

interface Entry {
  event: RunEvent
  mark: TextMark | undefined
  taken: Deferred<void> | undefined
}

/** How long a reader may take no event before it is thought to wait for the run's end. */
const STALL_MS = 1000

/**
 * The queue between a run and the one reader of its events. Progress waits for a slow reader, so
 * that the queue stays short, but never for a reader that is itself waiting for the run.
 */
export class EventQueue {
  #entries: Entry[] = []
  #next = 0
  #reader: object | undefined
  #closed = false
  #holdsSenders = true
  #isEndAwaited = false
  /** Set while the reader is thought to wait for the run, until it takes its next event. */
  #isReaderAway = false
  #stopStallTimer: (() => void) | undefined
  /** Calls of `next` that found the queue empty. Each gets an event, or nothing at the end. */
  readonly #waiting: ((event?: RunEvent) => void)[] = []

  /** For progress, it may give a promise of the moment when the reader takes the event. */
  push(event: RunEvent, mark?: TextMark): Promise<void> | undefined {
    if (this.#closed) return undefined
    const waiting = this.#waiting.shift()
    if (waiting) {
      if (mark) mark.wasRead = true
      waiting(event)
      return undefined
    }
    const holds = this.#reader && this.#holdsSenders && !this.#isReaderAway
    const taken = holds && event.type === 'tool-progress' ? deferred() : undefined
    this.#entries.push({ event, mark, taken })
    if (taken) this.#watchForStall()
    return taken?.promise
  }

  /** Says that somebody waits for the run. From inside the reader's loop, that would never end. */
  noteWaitForRun(): void {
    this.#isEndAwaited = true
    if (this.#reader && this.#waiting.length === 0) this.#letReaderBeAway()
  }

  /** From now on nobody waits for the reader, so that a stalled one cannot hold up an abort. */
  stopHoldingSenders(): void {
    this.#holdsSenders = false
    this.#releaseSenders()
  }

  close(): void {
    this.#closed = true
    this.#stopStallTimer?.()
    for (const waiting of this.#waiting.splice(0)) waiting()
  }

  /**
   * Not a generator, whose `return` would wait behind a pending `next`. After the last event it
   * throws if `result` rejects. Leaving early calls `abort`, and waits for the run to wind down.
   */
  iterator(result: Promise<unknown>, abort: () => void): AsyncIterator<RunEvent, undefined> {
    const done = { done: true, value: undefined } as const
    let left = false
    const step = async (event?: RunEvent) => {
      if (event) return { done: false, value: event } as const
      if (!left) await result
      return done
    }
    const iterator: AsyncIterator<RunEvent, undefined> = {
      next: () => {
        if ((this.#reader ??= iterator) !== iterator) return Promise.reject(secondReader())
        const event = this.#take()
        if (event) return step(event)
        if (this.#closed) return handled(step())
        return handled(new Promise<RunEvent | undefined>((to) => this.#waiting.push(to)).then(step))
      },
      return: async () => {
        if ((this.#reader ??= iterator) !== iterator) return done
        left = true
        this.stopHoldingSenders()
        this.#entries = []
        this.close()
        abort()
        await result.catch(() => undefined)
        return done
      },
    }
    return iterator
  }

  #take(): RunEvent | undefined {
    this.#isReaderAway = false
    this.#stopStallTimer?.()
    this.#stopStallTimer = undefined
    for (let entry; (entry = this.#entries[this.#next]);) {
      // `shift` is linear on a long array, so taken entries go in batches.
      if (++this.#next * 2 >= this.#entries.length) {
        this.#entries = this.#entries.slice(this.#next)
        this.#next = 0
      }
      if (entry.mark?.isWithdrawn) continue
      if (entry.mark) entry.mark.wasRead = true
      entry.taken?.resolve()
      if (this.#next < this.#entries.length) this.#watchForStall()
      return entry.event
    }
    return undefined
  }

  /** The loop may await a promise that was derived from the result before it began. */
  #watchForStall(): void {
    if (!this.#isEndAwaited || this.#closed) return
    this.#stopStallTimer ??= startTimer(() => this.#letReaderBeAway(), STALL_MS)
  }

  #letReaderBeAway(): void {
    if (this.#isReaderAway) return
    this.#isReaderAway = true
    this.#releaseSenders()
  }

  #releaseSenders(): void {
    for (const { taken } of this.#entries) taken?.resolve()
  }
}

function secondReader(): ForerunError {
  const message =
    "A run's events can be read only once. Pass them on from one loop, use hooks, or let several readers watch a thread."
  return new ForerunError('invalid_input', message)
}
