import type { Message } from '@forerun/tool-context'
import type { TurnChanges } from '../options.js'
import type { RunScope } from '../scope/run-scope.js'
import { readNewHistory } from './trimmed-history.js'

/** Asks `prepareTurn` about the coming turn, and puts any new history that it gives in the state. */
export async function prepareNextTurn(run: RunScope): Promise<TurnChanges | undefined> {
  const { ledger, record } = run
  const changes = await askPrepareTurn(run, record.turns.length + 1)
  if (changes?.history) {
    ledger.apply({ type: 'history', messages: readNewHistory(changes.history, record.messages) })
  }
  return changes
}

/** Asks `prepareTurn` about any turn, if the run has one. */
export function askPrepareTurn(
  run: RunScope,
  turn: number,
  messages?: Message[],
): Promise<TurnChanges | undefined> {
  return run.callApp('prepareTurn', () => run.options.prepareTurn?.(run.turnInfo(turn, messages)))
}
