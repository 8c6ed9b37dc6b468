import type { RunScope } from '../scope/run-scope.js'
import type { BadAnswer } from './read-answer.js'

/**
 * Tells the model what was wrong with its answer, or throws that. A missing answer gets one more
 * try each time. One that breaks the schema gets one in a run, if the agent has `repairOutput`.
 */
export function askAgainOrFail(run: RunScope, { error, advice }: BadAnswer): void {
  const { agent, ledger, record, saved } = run
  const source = error.code === 'no_answer' ? 'reminder' : 'repair'
  const mayAsk =
    source === 'reminder'
      ? saved.remindedAfter !== record.turns.length - 1
      : agent.repairOutput && !saved.repaired
  const asksNow = mayAsk && run.hasTurnsLeft
  // A resumed run's request must not end with the model's own words, which it would take for a prefill.
  if (asksNow || source === 'reminder') {
    ledger.apply({
      type: 'append',
      source,
      messages: [{ role: 'user', content: advice, fromRunner: true }],
    })
  }
  if (asksNow) return
  // So that a resumed run asks again, and does not read the same answer.
  ledger.apply({ type: 'close' })
  throw error
}
