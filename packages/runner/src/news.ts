import { copy } from '@forerun/tool-context/internal'
import { deliverLateResults } from './background/leave-turn.js'
import type { RunScope } from './scope/run-scope.js'

/** Appends what has come since the last request: late results, then messages from `steer`. */
export async function deliverNews(run: RunScope): Promise<void> {
  while (run.hasNews) {
    deliverLateResults(run)
    const messages = run.inbox?.take() ?? []
    if (messages.length > 0) run.ledger.apply({ type: 'append', messages, source: 'steer' })
    try {
      await run.save()
    } finally {
      // They are in the history now, so a run that stops here will not give them back.
      for (const message of messages) {
        await run.notifyAndWait('onSteer', () => ({ message: copy(message) }))
      }
    }
    run.cancellation.throwIfStopped()
  }
}
