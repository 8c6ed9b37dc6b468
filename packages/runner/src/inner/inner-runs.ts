import type { ScheduledCall } from '@forerun/tool-context/internal'
import type { RunScope } from '../scope/run-scope.js'

/** The run of an agent that serves a call. A wrapper may start several in one attempt. */
export interface InnerRun {
  run: RunScope
  attempt: number
  /** Its place among the runs of that attempt, in the state and in the ids of its calls. */
  index: number
  /** Resolves when it has sent its last event, however it ended. */
  ended: Promise<unknown>
  isOver: boolean
}

const runsByCall = new WeakMap<ScheduledCall, InnerRun[]>()

/** The inner runs that have served a call, if any have. */
export function innerRunsOf(call: ScheduledCall): readonly InnerRun[] | undefined {
  return runsByCall.get(call)
}

export function addInnerRun(call: ScheduledCall, inner: InnerRun): void {
  runsByCall.set(call, [...(runsByCall.get(call) ?? []), inner])
}

/** Resolves when the inner runs of one attempt, or of all, have sent their last events. */
export function innerRunsEnded(
  call: ScheduledCall,
  attempt?: number,
): Promise<unknown> | undefined {
  const runs = runsByCall.get(call)?.filter((inner) => inner.attempt === (attempt ?? inner.attempt))
  return runs?.length ? Promise.all(runs.map(({ ended }) => ended)) : undefined
}
