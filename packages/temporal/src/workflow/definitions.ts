import type { Decision, PendingCall, UserMessage } from '@forerun/runner'
import { defineQuery, defineUpdate } from '@temporalio/workflow'

/** A call that waits for approval in a workflow. */
export interface DurablePendingCall extends PendingCall {
  runId: string
  /** Why the last decision with `{ args }` was handed back. */
  problem?: string
  /** Set by `pendingQuery` in place of `args` that do not fit its answer. `listPending` fetches them. */
  argsOmitted?: true
}

/** A decision on a pending call. `runId` is needed only if two runs of the workflow share the call's id. */
export interface CallDecision {
  callId: string
  decision: Decision
  runId?: string | undefined
}

/** Gives the calls that wait for a decision, of all the workflow's runs. */
export const pendingQuery = defineQuery<DurablePendingCall[]>('forerun.pending')

/** Decides on a pending call. It is refused for any other call, and for a second decision. */
export const decideUpdate = defineUpdate<undefined, [CallDecision]>('forerun.decide')

/** Adds a user's message before the run's next request. Name the run if several are under way. */
export const steerUpdate = defineUpdate<undefined, [message: string | UserMessage, runId?: string]>(
  'forerun.steer',
)
