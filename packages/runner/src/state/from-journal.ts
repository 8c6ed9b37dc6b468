import { ForerunError, messageOf } from '@forerun/tool-context'
import { readStored, sameJson } from '@forerun/tool-context/internal'
import type { RunState } from '../result.js'
import { flawOf } from '../model/history.js'
import { applyChange, type Change } from './changes.js'
import { JOURNAL_ENTRY } from './formats.js'
import type { JournalEntry } from './journal-entry.js'
import type { StoredEntry } from './journal-writer.js'
import type { SavedRun } from './saved-run.js'
import { checkState, completeUsage } from './check-state.js'

type Position = Pick<JournalEntry, 'runId' | 'seq'>

/**
 * Where a journal's run stood at its last entry, for `resume`. It throws `invalid_state`, naming
 * the entry, if one is damaged, missing, of another run or of a newer release.
 */
export function stateFromJournal(entries: Iterable<JournalEntry>): RunState {
  let saved: SavedRun | undefined
  let last: JournalEntry | undefined
  let count = 0
  for (const given of entries) {
    const subject = `Entry ${++count} of the journal`
    // A store that retries may hold an entry twice.
    if (last && sameJson(given, last)) continue
    const entry = readEntry(given, last, subject)
    try {
      saved = applyEntry(saved, entry)
    } catch (cause) {
      const message = `${subject} is damaged: ${messageOf(cause).replace(/\.$/, '')}.`
      throw new ForerunError('invalid_state', message, { cause })
    }
    last = given
  }
  if (!saved || !last) throw new ForerunError('invalid_state', 'The journal is empty.')
  completeUsage(saved)
  const state: SavedRun = { ...saved, journal: { seq: last.seq + 1, inSync: true, wasRead: true } }
  return state
}

/** A checked copy of an entry that follows `last`. Errors begin with `subject`. */
export function readEntry(given: JournalEntry, last: Position | undefined, subject: string) {
  const entry = readStored(JOURNAL_ENTRY, given, subject) as StoredEntry
  const problem = problemOfOrder(entry, last)
  if (problem) throw new ForerunError('invalid_state', `${subject} ${problem}`)
  return entry
}

function problemOfOrder({ runId, seq, changes }: StoredEntry, last: Position | undefined) {
  if (last && runId !== last.runId) return `is of run "${runId}", not of "${last.runId}".`
  // An entry that holds a whole state needs none before it.
  if (changes[0]?.type === 'start') return undefined
  if (!last) return `does not start a run: the entries before seq ${seq} are missing.`
  if (seq === last.seq + 1) return undefined
  const cause = seq > last.seq ? 'an entry is missing' : 'two runs have written to one journal'
  return `has seq ${seq} after ${last.seq}: ${cause}.`
}

/** Applies an entry's changes in place, each by `apply` if that is given. */
export function applyEntry(
  before: SavedRun | undefined,
  { changes, usage, durationMs }: StoredEntry,
  apply?: (change: Change) => void,
): SavedRun | undefined {
  let saved = before
  for (const change of changes) {
    checkChange(change)
    if (change.type === 'start') saved = change.state
    else if (apply) apply(change)
    else if (saved) applyChange(saved, change)
  }
  if (saved) Object.assign(saved.record, { usage, durationMs })
  return saved
}

/** Checks the state or the messages of a change here, where the error can still name their entry. */
function checkChange(change: Change): void {
  if (change.type === 'inner') return checkChange(change.change)
  if (change.type === 'start') change.state = checkState(change.state)
  const holdsOne = change.type === 'turn' || change.type === 'result'
  const holdsMany = change.type === 'append' || change.type === 'history'
  for (const message of holdsOne ? [change.message] : holdsMany ? change.messages : []) {
    const flaw = flawOf(message)
    if (flaw) throw new Error(`a message ${flaw}`)
  }
}
