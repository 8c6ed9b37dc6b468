import type { HookEvent, HookEvents, HookName } from '@forerun/hooks'
import type { EVENT_TYPES } from '@forerun/hooks/internal'

/** What the model writes, as it writes it. Only the stream has these. */
export type DeltaEvent =
  | { type: 'text-delta'; delta: string }
  | { type: 'reasoning-delta'; delta: string }
  | { type: 'tool-call-start'; callId: string; toolName: string }
  | { type: 'tool-call-delta'; callId: string; delta: string }
  | { type: 'output-field'; field: string; value: unknown }

/** Every event of a streamed run. Those of an inner agent have a `parentCallId`. */
export type RunEvent<Context = unknown> =
  | (DeltaEvent & HookEvent<Context>)
  | {
      [Name in HookName]: { type: (typeof EVENT_TYPES)[Name] } & HookEvents<Context>[Name]
    }[HookName]
