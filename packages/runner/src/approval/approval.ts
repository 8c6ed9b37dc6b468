import type { Named } from '@forerun/hooks'
import { ForerunError, type Decision } from '@forerun/tool-context'
import { getOwn, isPlainObject } from '@forerun/tool-context/internal'

/** A call that waits for approval. */
export interface PendingCall {
  /** The key of its decision. For a call of an inner agent, it is `OUTER/INNER`. */
  callId: string
  toolName: string
  /** The validated arguments that the tool would run with. */
  args: unknown
  /** Set when an inner agent made the call: the call that this agent serves. */
  parentCallId?: string | undefined
}

/** What the `approve` callback is asked. Here `callId` is the call's own, also in an inner agent. */
export interface ApprovalRequest<Context = unknown> extends PendingCall {
  context: Context
  agent: Named
  /** The id under which a paused run would list this call as pending. Absent if it cannot pause. */
  pendingId: string | undefined
  /** Aborts when the answer is no longer needed. */
  signal: AbortSignal
  /**
   * Resolves when the whole run has nothing left to do but wait for decisions. Race your question
   * against it, and the run pauses then, having taken any answer that came sooner.
   */
  whenIdle(this: void): Promise<undefined>
}

/** Decides on one call. With `undefined` the call stays pending, and the run pauses. */
export type Approve<Context = unknown> = (
  request: ApprovalRequest<Context>,
) => Decision | undefined | Promise<Decision | undefined>

/** The decisions that a resumed run was given, by call id. */
export type Decisions = ReadonlyMap<string, Decision | undefined>

/** Throws for anything but a decision or none, so that no stray value can pass for a yes. */
export function readDecision(value: unknown, callId: string): Decision | undefined {
  if (value === undefined || typeof value === 'boolean') return value
  const [reason, args, approved] = ['reason', 'args', 'approved'].map((key) => getOwn(value, key))
  // `{ approved: true, reason }` must not be taken for a no, nor `{ approved: false, args }` for a yes.
  if (typeof reason === 'string' && args === undefined && !approved) return { reason }
  if (isPlainObject(args) && reason === undefined && (approved ?? true) === true) return { args }
  const message = `The decision on call "${callId}" must be true, false, { reason } or { args }.`
  throw new ForerunError('invalid_input', message)
}
