// How a call stops holding its turn, and how its result comes back later.

import {
  abandonment,
  deferred,
  startTimer,
  type ScheduledCall,
} from '@forerun/tool-context/internal'
import { keyOf, turnOf, type RunScope } from '../scope/run-scope.js'
import { findOpenCall } from '../state/lookups.js'

/** Waits until a call is `done`, or is of a background tool and has held its turn for long enough. */
export function untilOverdue(call: ScheduledCall, done: Promise<void>): Promise<void> {
  const { background } = call.tool
  if (!background) return done
  const overdue = deferred()
  turnOf(call).run.background.whenAdded(call, () => {
    const stopTimer = startTimer(overdue.resolve, background === true ? 0 : background.afterMs)
    void done.then(stopTimer)
  })
  return Promise.race([done, overdue.promise])
}

/** Moves a call that still runs to the background. It gives nothing for one that has ended. */
export function leaveTurn(call: ScheduledCall): Promise<void> | undefined {
  const { run, agent } = turnOf(call)
  const { callId, tool } = call
  if (!tool.background || !findOpenCall(run.saved, keyOf(call))) return undefined
  run.ledger.apply({ type: 'background', ...keyOf(call), at: run.ledger.elapsed() })
  return call.afterEvents(() => run.notify('onToolBackground', () => ({ tool, callId }), agent))
}

/** Appends the results of background calls that have ended. */
export function deliverLateResults({ ledger, saved }: RunScope): void {
  if (saved.background?.some((call) => call.ended)) ledger.apply({ type: 'deliver' })
}

/** Waits for a late result or a message. It gives `false` if a decision is needed first. */
export async function waitForNews(run: RunScope): Promise<boolean> {
  // The answer so far is stored, since the wait may be long.
  await run.save()
  while (!run.hasNews && !run.background.awaitsDecision) await run.waitForCalls(run.changes.wait())
  return run.hasNews
}

/** Gives up every background call. */
export function abandonBackground(run: RunScope, why: string, cause?: unknown): void {
  for (const call of [...run.background.running, ...run.background.paused]) {
    void giveUp(call, why, cause)
  }
}

/** Gives up one background call, also if its inner agent waits for a decision. */
export function giveUp(call: ScheduledCall, why: string, cause?: unknown): Promise<unknown> {
  turnOf(call).run.questions.delete(call.callId)
  if (call.stage !== 'set-aside') return call.abandon(why, cause)
  // It was confirmed and then set aside, and no run will take it up after all.
  call.overrulingError = abandonment(why, true, cause)
  return call.report()
}
