import type { Item, ItemRange, Lease, StoredThread, ThreadWrite } from '../store/store.js'
import {
  nameAt,
  only,
  QUESTIONS,
  QUEUE,
  valueIn,
  type Head,
  type QueuedMessage,
  type StoredMessage,
  type StoredQuestion,
} from './layout.js'

/** The small parts of a thread, which every change reads. */
export interface Summary {
  /** Absent for a thread that does not exist. */
  readonly version: string | undefined
  readonly head: Head
  readonly queue: readonly QueuedMessage[]
  readonly questions: readonly StoredQuestion[]
}

/** What was read of a thread. */
export interface Loaded extends Summary {
  readonly leaseExpired: boolean
  readonly items: readonly Item[]
}

/** The items that a `Summary` needs. */
export const SUMMARY_RANGES = [only(QUESTIONS), only(QUEUE)]

/** Reads what a store gave. A thread that does not exist is an empty one. */
export function toLoaded(stored: StoredThread | undefined): Loaded {
  const { version, head, leaseExpired = false, items = [] } = stored ?? {}
  const empty: Head = {
    incarnation: '',
    revision: 0,
    length: 0,
    settled: 0,
    rewrites: 0,
    spent: [],
  }
  return {
    version,
    head: head === undefined ? empty : (JSON.parse(head) as Head),
    queue: (valueIn(items, QUEUE) ?? []) as QueuedMessage[],
    questions: (valueIn(items, QUESTIONS) ?? []) as StoredQuestion[],
    leaseExpired,
    items,
  }
}

/** A change of a thread in the making. Replace `queue` and `questions`, and change `head` in place. */
export class Draft {
  readonly before: Loaded
  readonly head: Head
  queue: readonly QueuedMessage[]
  questions: readonly StoredQuestion[]
  lease: Lease | null | undefined
  readonly #put = new Map<string, string>()
  readonly #remove: ItemRange[] = []

  constructor(before: Loaded) {
    this.before = before
    this.head = structuredClone(before.head)
    this.queue = before.queue
    this.questions = before.questions
  }

  put(name: string, value: unknown): void {
    this.#put.set(name, JSON.stringify(value))
  }

  remove(range: ItemRange): void {
    for (const name of this.#put.keys())
      if (name >= range.from && name < range.to) this.#put.delete(name)
    this.#remove.push(range)
  }

  /** Writes a message at a position, or with nothing removes the one that is there. */
  setMessage(position: number, stored: StoredMessage | undefined): void {
    const { head } = this
    if (stored) this.put(nameAt('message', position), stored)
    else this.remove(only(nameAt('message', position)))
    if (position < this.before.head.settled) head.rewrites++
    head.length = Math.max(head.length, position + 1)
  }

  /** The write, and the thread as it will stand afterwards. Gives nothing if nothing has changed. */
  finish(): { write: ThreadWrite; after: Loaded } | undefined {
    const { before, head, queue, questions, lease } = this
    if (queue !== before.queue) this.#setList(QUEUE, queue)
    if (questions !== before.questions) this.#setList(QUESTIONS, questions)
    const names = [...this.#put.keys(), ...this.#remove.map(({ from }) => from)]
    const isLasting =
      names.some((name) => !name.startsWith('live/')) ||
      JSON.stringify(head) !== JSON.stringify(before.head)
    if (!isLasting && names.length === 0 && lease === undefined) return undefined
    if (isLasting) head.revision++
    head.incarnation ||= crypto.randomUUID()

    const version = crypto.randomUUID()
    const write = {
      expected: before.version,
      version,
      head: JSON.stringify(head),
      put: [...this.#put].map(([name, body]) => ({ name, body })),
      remove: this.#remove,
      lease,
      // Notices are costly in PostgreSQL, and nobody waits for the steps of an unwatched run.
      notify:
        Boolean(head.run?.watched) ||
        !this.#put.has(nameAt('journal', (head.run?.entries ?? 0) - 1)),
    }
    return { write, after: { version, head, queue, questions, leaseExpired: false, items: [] } }
  }

  #setList(name: string, list: readonly unknown[]): void {
    if (list.length > 0) this.put(name, list)
    else this.remove(only(name))
  }
}
