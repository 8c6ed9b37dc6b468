import type { ToolTurnEvent } from '@forerun/tool-context'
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

/** An inner run's events come after the start of the attempt that it serves. */
export function afterOuterStart(run: RunScope): Promise<void> | undefined {
  const announced = run.parent?.call.afterEvents()
  if (announced) run.pauseOuterTimeoutsFor(announced, 'hook')
  return announced
}

/** A call's discard or end waits for the last events of its inner runs. This resolves after those. */
export function innerRunsBefore(
  event: ToolTurnEvent,
  call: ScheduledCall,
): Promise<unknown> | undefined {
  const isOverWith = ({ attempt }: InnerRun) =>
    event.type === 'tool-end' || (event.type === 'tool-discard' && event.attempt === attempt)
  const runs = runsByCall.get(call)?.filter(isOverWith)
  return runs?.length ? Promise.all(runs.map(({ ended }) => ended)) : undefined
}
