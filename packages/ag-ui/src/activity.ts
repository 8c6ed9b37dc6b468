import type { Json, RunEvent } from '@forerun/runner'

/** The content of a call's activity message, whose `activityType` is `tool-progress`. */
export interface ToolActivity {
  toolCallId: string
  toolName: string
  /** Counts from 1. */
  attempt: number
  /** Whether this attempt began before the call was confirmed. */
  early: boolean
  status: 'running' | 'discarded' | 'ok' | 'error' | 'denied' | 'aborted'
  /** Set once the call no longer holds its turn, so that the model goes on beside it. */
  background?: true
  /** The attempt's latest progress. A discard withdraws it. */
  data?: Json
  /** Why the attempt was discarded. */
  reason?: string
  /** Once the call has ended: how long before confirmation the attempt that counts had started. */
  headStartMs?: number
}

/** The events that change a call's activity. */
export type ActivityEvent = Extract<
  RunEvent,
  { type: 'tool-start' | 'tool-progress' | 'tool-discard' | 'tool-background' | 'tool-end' }
>

/** The activity after an event, if it has changed. It throws for progress that cannot be JSON. */
export function nextActivity(
  last: ToolActivity | undefined,
  event: ActivityEvent,
  toolCallId: string,
): ToolActivity | undefined {
  if (event.type === 'tool-start') {
    const { tool, attempt, early } = event
    return { toolCallId, toolName: tool.name, attempt, early, status: 'running' }
  }
  if (!last) return undefined
  const { data, ...rest } = last
  switch (event.type) {
    case 'tool-progress':
      // A copy, because the last update goes out again at the end, and the tool may change it.
      return { ...rest, ...(JSON.parse(JSON.stringify({ data: event.data })) as { data?: Json }) }
    case 'tool-discard':
      return { ...rest, status: 'discarded', reason: publicReason(event) }
    case 'tool-background':
      return { ...last, background: true }
    case 'tool-end':
      return { ...last, status: event.status, headStartMs: Math.round(event.headStartMs) }
  }
}

/** A discard's reason, if it only names a field. Any other may quote what the tool threw. */
function publicReason({ reason, field }: { reason: string; field?: string }): string {
  return field === undefined ? 'the attempt could not be used' : reason
}
