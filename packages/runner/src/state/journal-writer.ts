import type { Usage } from '@forerun/hooks'
import { ForerunError, messageOf } from '@forerun/tool-context'
import { copy, handled } from '@forerun/tool-context/internal'
import type { Change } from './changes.js'
import type { Journal, JournalEntry } from './journal-entry.js'
import { ENTRY_LABEL } from './labels.js'

/** What an entry holds. */
export interface StoredEntry extends JournalEntry {
  changes: Change[]
  /** The totals of the whole run so far. */
  usage: Usage
  durationMs: number
}

/** Takes a run's changes to its journal. */
export interface JournalWriter {
  add(change: Change): void
  /** Resolves when all that was added is stored. What a recovery can do without may wait, unless `all` is set. */
  flush(all?: boolean): Promise<void>
}

interface Options {
  journal: Journal
  runId: string
  seq: number
  totals: () => Pick<StoredEntry, 'usage' | 'durationMs'>
  onFailure: (error: ForerunError) => void
}

/** Writes one entry at a time. Changes that come meanwhile share the next one. */
export class RootJournalWriter implements JournalWriter {
  /** The number of the next entry. */
  seq: number
  #changes: Change[] = []
  #written = Promise.resolve()
  /** Whether a write is in line that has yet to take its changes. */
  #queued = false
  readonly #options: Options

  constructor(options: Options) {
    this.#options = options
    this.seq = options.seq
  }

  add(change: Change): void {
    this.#changes.push(copy(change))
  }

  flush(all = false): Promise<void> {
    const mayWait = (change: Change) => !all && canWait(change)
    if (this.#queued || this.#changes.every(mayWait)) return this.#written
    this.#queued = true
    return (this.#written = handled(this.#written.then(() => this.#write())))
  }

  async #write(): Promise<void> {
    const { journal, runId, totals, onFailure } = this.#options
    const changes = this.#changes.splice(0)
    this.#queued = false
    const steered = changes.flatMap((change) =>
      change.type === 'append' && change.source === 'steer' ? change.messages : [],
    ).length
    const entry: StoredEntry = {
      ...ENTRY_LABEL,
      runId,
      seq: this.seq,
      ...(steered > 0 && { steered }),
      ...totals(),
      changes,
    }
    try {
      await journal(entry)
      // Not before: a writer that has lost the journal must meet the same refusal when it resumes.
      this.seq++
    } catch (cause) {
      const message = `Entry ${entry.seq} of the journal could not be stored: ${messageOf(cause)}`
      const error = new ForerunError('journal_failed', message, { cause })
      onFailure(error)
      throw error
    }
  }
}

/** Whether a recovery would simply work this step out again, so that it needs no entry of its own. */
function canWait(change: Change): boolean {
  if (change.type === 'inner') return canWait(change.change)
  return change.type === 'input-passed' || (change.type === 'close' && !change.handoff)
}
