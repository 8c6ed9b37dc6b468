import { ForerunError, messageOf } from '@forerun/tool-context'
import { copy, getOwn, sameJson } from '@forerun/tool-context/internal'
import type { RunState } from '../result.js'
import { flawOf } from '../model/history.js'
import { applyChange, type Change } from './changes.js'
import type { JournalEntry } from './journal-entry.js'
import type { StoredEntry } from './journal-writer.js'
import type { SavedRun } from './saved-run.js'
import { checkState, completeUsage } from './state.js'

const VERSION = 1

/**
 * Where a journal's run stood at its last entry, for `resume`. It throws `invalid_state`, naming
 * the entry, if one is damaged, missing, of another run or of a newer release.
 */
export function stateFromJournal(entries: Iterable<JournalEntry>): RunState {
  let saved: SavedRun | undefined
  let last: JournalEntry | undefined
  let count = 0
  const refuse = (problem: string, cause?: unknown) =>
    new ForerunError('invalid_state', `Entry ${count} of the journal ${problem}`, { cause })
  for (const entry of entries) {
    count++
    const problem = problemOf(entry, last)
    if (problem) throw refuse(problem)
    // A store that retries may hold an entry twice.
    if (sameJson(entry, last)) continue
    try {
      saved = applyEntry(saved, copy(entry as StoredEntry))
    } catch (cause) {
      throw refuse(`is damaged: ${messageOf(cause).replace(/\.$/, '')}.`, cause)
    }
    last = entry
  }
  if (!saved || !last) throw new ForerunError('invalid_state', 'The journal is empty.')
  completeUsage(saved)
  const state: SavedRun = { ...saved, journal: { seq: last.seq + 1, inSync: true, wasRead: true } }
  return state
}

/** Why `entry` cannot follow `last`, if it cannot. */
export function problemOf(
  entry: JournalEntry,
  last: Pick<JournalEntry, 'runId' | 'seq'> | undefined,
): string | undefined {
  if (getOwn(entry, 'format') !== 'forerun-journal') {
    const hint = typeof entry === 'string' ? ' It is text: give it to JSON.parse first.' : ''
    return `is not a journal entry.${hint}`
  }
  const { version, runId, seq, changes } = entry as StoredEntry
  if (version > VERSION) {
    return `has version ${version}, and this release reads up to ${VERSION}. Upgrade @forerun/runner.`
  }
  if (version !== VERSION || !Number.isInteger(seq) || !Array.isArray(changes)) {
    return 'is damaged: it needs a version, a seq and its changes.'
  }
  if (last && runId !== last.runId) return `is of run "${runId}", not of "${last.runId}".`
  // An entry that holds a whole state needs none before it.
  if (getOwn(changes[0], 'type') === 'start' || sameJson(entry, last)) return undefined
  if (!last) return `does not start a run: the entries before seq ${seq} are missing.`
  if (seq === last.seq + 1) return undefined
  const cause = seq > last.seq ? 'an entry is missing' : 'two runs have written to one journal'
  return `has seq ${seq} after ${last.seq}: ${cause}.`
}

/** Applies an entry's changes in place, each by `apply` if that is given. */
export function applyEntry(
  before: SavedRun | undefined,
  entry: StoredEntry,
  apply?: (change: Change) => void,
): SavedRun | undefined {
  let saved = before
  for (const change of entry.changes) {
    if (change.type === 'start') saved = checkState(change.state)
    else if (saved) {
      checkChange(change)
      if (apply) apply(change)
      else applyChange(saved, change)
    }
  }
  const { usage, durationMs } = entry
  if (typeof getOwn(usage, 'inputTokens') !== 'number' || typeof durationMs !== 'number') {
    throw new Error('it lacks the usage or the duration')
  }
  if (saved) Object.assign(saved.record, { usage, durationMs })
  return saved
}

/** Checks the messages of a change here, where the error can still name their entry. */
function checkChange(change: Change): void {
  if (change.type === 'inner') return checkChange(change.change)
  const holdsOne = change.type === 'turn' || change.type === 'result'
  const holdsMany = change.type === 'append' || change.type === 'history'
  for (const message of holdsOne ? [change.message] : holdsMany ? change.messages : []) {
    const flaw = flawOf(message)
    if (flaw) throw new Error(`a message ${flaw}`)
  }
}
