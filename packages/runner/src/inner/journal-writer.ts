import { copy, handled } from '@forerun/tool-context/internal'
import type { Change } from '../state/changes.js'
import type { JournalWriter } from '../state/journal-writer.js'
import type { CallKey } from '../state/lookups.js'

/**
 * Writes an inner run into the outer journal, once its attempt is the one that counts. Until
 * `whenCounts` gives a promise, nothing of the run can have taken effect, so it need not wait.
 */
export function innerJournalWriter(
  outer: JournalWriter,
  place: CallKey & { index?: number },
  whenCounts: () => Promise<unknown> | undefined,
): JournalWriter {
  const changes: Change[] = []
  const flush = async (all?: boolean) => {
    const counts = whenCounts()
    if (!counts) return
    await counts
    for (const change of changes.splice(0)) outer.add({ type: 'inner', ...place, change })
    await outer.flush(all)
  }
  return { add: (change) => void changes.push(copy(change)), flush: (all) => handled(flush(all)) }
}
