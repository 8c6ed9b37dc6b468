import type { Lease, Notice, Piece } from '../protocol.js'

/** One worker's try at the run, from its start to a pause, an end or a failure. */
export interface Attempt {
  number: number
  handover: string
  /** The delivery of the activity that was heard first. No other is heard after it. */
  delivery?: string
  /** How many pieces it has stored. */
  pieces: number
  /** The pieces so far of an entry or outcome. They are dropped with the attempt. */
  partial: string
  advanced: boolean
  /** Answers the worker, if it is listening. */
  notify?: ((notice: Notice) => void) | undefined
}

interface Observer {
  onEntry(delivered: number[]): void
  /** The journal has turned out to go on with an attempt from before a reset. */
  onSkip(): void
}

/** A run's journal, as text that the workflow never reads, and the attempt that may add to it. */
export class JournalStore {
  /** Each entry, after a line break. */
  text = ''
  /** The only attempt whose worker is heard. */
  current: Attempt | undefined
  #attempts = 0
  /**
   * Pieces that came by signal wait here for their turn. After a reset, a workflow gets signals and
   * updates in their first order, but its replay gets the signals first. Both must give one journal.
   */
  readonly #signalled = new Map<string, [Lease, Piece]>()
  readonly #observer: Observer

  constructor(observer: Observer) {
    this.#observer = observer
  }

  open(handover: string, number = this.#attempts + 1): Attempt {
    this.revoke()
    this.#attempts = number
    return (this.current = { number, handover, pieces: 0, partial: '', advanced: false })
  }

  /** From here on, the attempt's worker can record nothing, and so confirm nothing. */
  revoke(): void {
    this.current?.notify?.('over')
    this.current = undefined
  }

  isHeldBy(lease: Lease): boolean {
    if (this.current?.number !== lease.attempt) return false
    const signalled = [...this.#signalled.values()].find(([each]) => each.attempt === lease.attempt)
    const holder = this.current.delivery ?? signalled?.[0].delivery
    return holder === undefined || holder === (lease.delivery ?? '')
  }

  /** Gives the current attempt to this lease's delivery, unless another has it. */
  claim({ attempt, delivery = '' }: Lease): Attempt | undefined {
    const { current } = this
    if (current?.number !== attempt) return undefined
    return (current.delivery ??= delivery) === delivery ? current : undefined
  }

  /**
   * A reset takes the workflow back, and then gives it the later updates and signals again. Only so
   * can a lease name an attempt that has not begun. What it recorded has happened, so it is kept.
   */
  isFromBeforeReset({ attempt }: Lease): boolean {
    return this.#attempts > 0 && attempt > this.#attempts
  }

  /** Whether the journal has entries that this delivery of the attempt's activity did not know. */
  isOutdated(attempt: Attempt, delivery: string | undefined): boolean {
    if (attempt.number < this.#attempts) return true
    return delivery !== undefined && (attempt.delivery ?? delivery) !== delivery
  }

  /** Whether a piece is the next to be stored. */
  judge(lease: Lease, { number }: Piece): 'next' | 'stored' | 'stale' {
    const isHeld = this.isHeldBy(lease)
    if (!isHeld && !this.isFromBeforeReset(lease)) return 'stale'
    let next = isHeld ? (this.current?.pieces ?? 0) : 0
    while (this.#signalled.has(keyOf(lease, next))) next++
    if (number === undefined || number === next) return 'next'
    return number < next ? 'stored' : 'stale'
  }

  /** Stores a piece that came by update, after those that were signalled before it. */
  record(lease: Lease, piece: Piece): void {
    this.catchUp((earlier, { number = 0 }) =>
      earlier.attempt === lease.attempt
        ? earlier.delivery === lease.delivery && number < (piece.number ?? 0)
        : earlier.attempt < lease.attempt,
    )
    this.#store(lease, piece)
  }

  receiveSignal(lease: Lease, piece: Piece): void {
    if (this.current?.number !== lease.attempt && !this.isFromBeforeReset(lease)) return
    this.#signalled.set(keyOf(lease, piece.number), [lease, piece])
  }

  /** Stores the pieces that came by signal: all, or those that are due. */
  catchUp(isDue: (lease: Lease, piece: Piece) => boolean = () => true): void {
    for (const [key, [lease, piece]] of this.#signalled) {
      if (!isDue(lease, piece)) continue
      this.#signalled.delete(key)
      this.#store(lease, piece)
    }
  }

  #store(lease: Lease, { text, number, ends }: Piece): void {
    if (this.isFromBeforeReset(lease)) this.#skipTo(lease)
    const attempt = this.claim(lease)
    if (!attempt || (number ?? attempt.pieces) !== attempt.pieces) return
    attempt.pieces++
    attempt.partial += text
    if (!ends) return
    this.text += `\n${attempt.partial}`
    attempt.partial = ''
    attempt.advanced ||= ends.advanced
    this.#observer.onEntry(ends.delivered)
  }

  #skipTo({ attempt, journalLength = this.text.length }: Lease): void {
    // The reset has left out entries that this attempt builds on.
    if (journalLength > this.text.length) return
    // Anything past that length was signalled by a worker that had been replaced.
    this.text = this.text.slice(0, journalLength)
    this.open('', attempt)
    this.#observer.onSkip()
  }
}

function keyOf({ attempt, delivery }: Lease, number: number | undefined): string {
  return JSON.stringify([attempt, delivery, number])
}
