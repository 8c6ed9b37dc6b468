import { now } from '../util/clock.js'
import type { EventLine } from './event-line.js'

/** What every event of one call has. */
export interface CallEvent {
  callId: string
  /** When it happened, in epoch milliseconds. */
  time: number
}

/** What each event of a call adds, by its type. */
export interface CallEventDetails {
  'tool-field': { field: string; value: unknown }
  'tool-start': { attempt: number; early: boolean }
  'tool-progress': { attempt: number; data: unknown }
  'tool-discard': { attempt: number; reason: string; field?: string }
}

/** Observers of one call. They get its events one at a time, in order, and cannot break it. */
export interface CallObservers {
  /** A top-level argument is complete. The value is a copy of what the model wrote, unchecked. */
  onField?: ((event: CallEvent & CallEventDetails['tool-field']) => unknown) | undefined
  /** An attempt has started. `early` means before confirmation. */
  onStart?: ((event: CallEvent & CallEventDetails['tool-start']) => unknown) | undefined
  /** The tool called `sendProgress`, or yielded. */
  onProgress?: ((event: CallEvent & CallEventDetails['tool-progress']) => unknown) | undefined
  /** An attempt was thrown away. `field` is set if it saw that field wrong. */
  onDiscard?: ((event: CallEvent & CallEventDetails['tool-discard']) => unknown) | undefined
  /** Gets what an observer throws. The default is `console.error`. */
  onHookError?: ((error: unknown) => unknown) | undefined
}

/** Resolves when the observer has had the event. If nobody listens, the event is not even made. */
export type SendEvent = <Type extends keyof CallEventDetails>(
  type: Type,
  details: () => CallEventDetails[Type],
) => Promise<void> | undefined

/** Sends a call's events to its observers. */
export function sendTo(observers: CallObservers, callId: string, line: EventLine): SendEvent {
  const byType: {
    [Type in keyof CallEventDetails]:
      ((event: CallEvent & CallEventDetails[Type]) => unknown) | undefined
  } = {
    'tool-field': observers.onField,
    'tool-start': observers.onStart,
    'tool-progress': observers.onProgress,
    'tool-discard': observers.onDiscard,
  }
  return (type, details) => {
    const observer = byType[type]
    if (!observer) return undefined
    const event = { callId, time: now(), ...details() }
    return line.add(() => observer(event))
  }
}
