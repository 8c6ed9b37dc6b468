import {
  EventType,
  PROTOCOL_VERSION,
  type AGUIEvent,
  type RunAgentInput,
  type RunFinishedEvent,
} from '@ag-ui/core'
import { EventEncoder } from '@ag-ui/encoder'
import type { RunResult } from '@forerun/runner'
import { eventResponse, type EventResponseOptions, type PublicError } from '@forerun/runner/http'
import { now } from '@forerun/tool-context'
import { paceProgress } from './pace-progress.js'

/** What `RUN_FINISHED` has under `metadata.forerun`. */
export interface RunMetadata {
  /** After `failed`, a `RUN_ERROR` follows. Only a thread is `stopped`, or `idle` before its first run. */
  status: RunResult['status'] | 'failed' | 'stopped' | 'idle'
  /** Why the run was refused, and the page's messages that a guardrail has taken out of the history. */
  refusal?: { reason: string; messageIds: string[] } | undefined
}

type Source = Pick<EventResponseOptions<AGUIEvent>, 'events' | 'signals' | 'report'>

/** A response of AG-UI events, in which progress goes out at a bounded rate. */
export function agUiResponse({ events, signals, report }: Source): Response {
  const encoder = new EventEncoder()
  return eventResponse<AGUIEvent>({
    report,
    signals,
    encode: (event) => encoder.encode(event),
    // An output schema's transform can give a value that JSON cannot hold.
    failure: (error) => ({ type: EventType.RUN_ERROR, ...error }),
    events: (signal) => paceProgress(events(signal)),
  })
}

/** A response's first event. */
export function runStarted({ threadId, runId }: RunAgentInput): AGUIEvent {
  const protocolVersion = PROTOCOL_VERSION
  return { type: EventType.RUN_STARTED, timestamp: clock(), threadId, runId, protocolVersion }
}

/** The last event of a response that did not fail. */
export function runFinished(
  { threadId, runId }: RunAgentInput,
  forerun: RunMetadata,
  rest: Pick<RunFinishedEvent, 'outcome' | 'result' | 'usage'>,
): AGUIEvent {
  const metadata = { forerun }
  return { type: EventType.RUN_FINISHED, timestamp: clock(), threadId, runId, ...rest, metadata }
}

/**
 * A client forgets its interrupts only at `RUN_FINISHED`, and would answer them for ever. So once
 * they are spent, this goes before `RUN_ERROR`, as the protocol allows.
 */
export function interruptsSpent(input: RunAgentInput): AGUIEvent {
  return runFinished(input, { status: 'failed' }, { outcome: { type: 'cancelled' } })
}

/** The last event of a response that failed. */
export function runError(error: PublicError, usage?: RunFinishedEvent['usage']): AGUIEvent {
  return { type: EventType.RUN_ERROR, timestamp: clock(), ...error, usage }
}

/** The clock of a run's own events, so that a client can subtract one time from another. */
export function clock(): number {
  return Math.round(now())
}
