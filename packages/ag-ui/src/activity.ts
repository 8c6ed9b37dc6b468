import { EventType, type ActivitySnapshotEvent, type AGUIEvent } from '@ag-ui/core'
import type { CallRecord, Json } from '@forerun/runner'

/** The content of a call's activity message, whose `activityType` is `tool-progress`. */
export interface ToolActivity {
  toolCallId: string
  toolName: string
  /** Counts from 1. */
  attempt: number
  /** Whether this attempt began before the call was confirmed. */
  early: boolean
  /** `waiting` is for a decision, on this call or on one that it follows. */
  status: 'running' | 'waiting' | 'discarded' | 'ok' | 'error' | 'denied' | 'aborted'
  /** Set once the call no longer holds its turn, so that the model goes on beside it. */
  background?: true
  /** The attempt's latest progress. A discard withdraws it. */
  data?: Json
  /** Why the attempt was discarded. */
  reason?: string
  /** Once the call has ended: how long before confirmation the attempt that counts had started. A thread has none. */
  headStartMs?: number
}

export const ACTIVITY_TYPE = 'tool-progress'

/** What changes the activity of a call that has started. */
export type ActivityChange =
  | { type: 'tool-progress'; data: unknown }
  | { type: 'tool-discard'; reason?: string; field?: string }
  | { type: 'tool-background' }
  | { type: 'tool-end'; status: CallRecord['status']; headStartMs?: number }

/** The activity after a change. It throws for progress that cannot be JSON. */
export function nextActivity(last: ToolActivity, change: ActivityChange): ToolActivity {
  const { data, ...rest } = last
  switch (change.type) {
    case 'tool-progress':
      // A copy, because the last update goes out again at the end, and the tool may change it.
      return { ...rest, ...(JSON.parse(JSON.stringify({ data: change.data })) as { data?: Json }) }
    case 'tool-discard': {
      // A reason that does not just name a field may quote what the tool threw.
      const reason =
        (change.field !== undefined && change.reason) || 'the attempt could not be used'
      return { ...rest, status: 'discarded', reason }
    }
    case 'tool-background':
      return { ...last, background: true }
    case 'tool-end': {
      const { status, headStartMs } = change
      // What a call had staged while it waited was never applied.
      const kept = last.status === 'waiting' && status !== 'ok' ? rest : last
      return {
        ...kept,
        status,
        ...(headStartMs !== undefined && { headStartMs: Math.round(headStartMs) }),
      }
    }
  }
}

/** The id of a call's activity message. */
function activityId(toolCallId: string): string {
  return `${toolCallId}-activity`
}

/** The event that makes or replaces a call's activity message. */
export function activityEvent(content: ToolActivity): ActivitySnapshotEvent {
  const messageId = activityId(content.toolCallId)
  return { type: EventType.ACTIVITY_SNAPSHOT, messageId, activityType: ACTIVITY_TYPE, content }
}

/** Ends an activity that an earlier response may have left on the page. If there is none, it does nothing. */
export function activityEnded(toolCallId: string, status: CallRecord['status']): AGUIEvent {
  return {
    type: EventType.ACTIVITY_DELTA,
    messageId: activityId(toolCallId),
    activityType: ACTIVITY_TYPE,
    patch: [{ op: 'add', path: '/status', value: status }],
  }
}
