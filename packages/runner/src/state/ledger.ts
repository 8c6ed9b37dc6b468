import { now, type ForerunError } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import { applyChange, type Change } from './changes.js'
import { callIdsOf, findOpenCall, type CallKey } from './lookups.js'
import type { Journal } from './journal-entry.js'
import { RootJournalWriter, type JournalWriter } from './journal-writer.js'
import type { OpenCall, SavedRun } from './saved-run.js'

/** These were paid for, and a long wait may follow. So they go to the journal at once, unawaited. */
const STORED_AT_ONCE: readonly Change['type'][] = ['result', 'output-passed', 'refuse']

/** Keeps a run's state. Each change goes through here, and so reaches the journal too. */
export class Ledger {
  readonly saved: SavedRun
  /** Whether the state was read from the journal that the run goes on in, which admits one writer. */
  readonly isGuardedByStore: boolean
  #writer: JournalWriter | undefined
  /** How many turns the run had taken when it was sealed, if it was. */
  #sealedAt: number | undefined
  #callIds: Set<string> | undefined
  readonly #zero: number

  constructor(
    state: SavedRun,
    journal: Journal | undefined,
    onFailure: (error: ForerunError) => void,
  ) {
    const position = state.journal
    const saved = (this.saved = position ? withoutPosition(state) : state)
    this.isGuardedByStore = Boolean(journal && position?.wasRead)
    this.#zero = now() - saved.record.durationMs
    if (!journal) return
    const { seq = 0, inSync = false } = position ?? {}
    const totals = () => ({ usage: { ...saved.record.usage }, durationMs: this.elapsed() })
    const writer = new RootJournalWriter({ journal, runId: saved.runId, seq, totals, onFailure })
    this.writeTo(writer, inSync)
  }

  get writer(): JournalWriter | undefined {
    return this.#writer
  }

  /** The id of every call that the run or its input has had. */
  get callIds(): ReadonlySet<string> {
    return (this.#callIds ??= callIdsOf(this.saved))
  }

  /** An epoch time, or the present, on the run's own clock. */
  elapsed(time = now()): number {
    return time - this.#zero
  }

  /** Unless the journal already holds this very state, it gets all of it first. */
  writeTo(writer: JournalWriter, inSync: boolean): void {
    this.#writer = writer
    if (!inSync) writer.add({ type: 'start', state: this.saved })
  }

  apply(change: Change): void {
    if (this.#belongsInJournal(change)) this.#writer?.add(change)
    this.applyStored(change)
    if (STORED_AT_ONCE.includes(change.type)) void this.flush()
  }

  /** Applies a change that the journal has had by another way. */
  applyStored(change: Change): void {
    applyChange(this.saved, change)
    if (change.type === 'turn') for (const { callId } of change.calls) this.#callIds?.add(callId)
    if (change.type === 'history') this.#callIds = undefined
  }

  /** Notes something of a call, unless it has ended. */
  updateCall(key: CallKey, set: Partial<OpenCall>): void {
    if (findOpenCall(this.saved, key))
      this.apply({ type: 'call', turn: key.turn, callId: key.callId, set })
  }

  /** Resolves when the journal has the changes so far. Gives nothing without a journal. */
  flush(all?: boolean): Promise<void> | undefined {
    return this.#writer?.flush(all)
  }

  /** Keeps the winding down of a failed run out of the journal, so a recovery finds the work open. */
  seal(): void {
    this.#sealedAt ??= this.saved.record.turns.length
  }

  /** A copy of the state, which shares nothing with the result. */
  snapshot(): SavedRun {
    const state = copy(this.saved)
    state.record.durationMs = this.elapsed()
    if (this.#writer instanceof RootJournalWriter) {
      state.journal = { seq: this.#writer.seq, inSync: this.#sealedAt === undefined }
    }
    return state
  }

  /** After the seal, it takes only what cannot be undone: tokens, and the ends of calls that it has. */
  #belongsInJournal(change: Change): boolean {
    if (this.#sealedAt === undefined || change.type === 'usage') return true
    if (change.type !== 'result') return false
    return change.record.status !== 'aborted' && change.record.turn <= this.#sealedAt
  }
}

function withoutPosition({ journal, ...saved }: SavedRun): SavedRun {
  return saved
}
