import type { AttemptRecord } from './attempt.js'
import type { ForerunError } from '../errors.js'
import type { Message } from '../messages.js'
import type { CallObservers } from './observers.js'
import type { ArgumentLimits } from '../arguments/streamed-arguments.js'
import type { Early } from '../tool/early.js'

/** Makes `context` required if the tools ask for one. */
export type ContextOption<Context> = undefined extends Context
  ? { context?: Context }
  : { context: Context }

/** Which call this is. */
export interface CallInfo {
  callId: string
  /** The history that the tool sees as `ctx.messages`. */
  messages?: readonly Message[] | undefined
  /** What the tool sees as `ctx.idempotencyKey`. The default is a random one. */
  idempotencyKey?: string | undefined
  /** Ends the call with `aborted`. */
  signal?: AbortSignal | undefined
}

/** What `startToolCall` takes, beside `context`. */
export interface ToolCallOptions extends CallInfo, CallObservers, ArgumentLimits {
  /** Replaces the tool's own `early`. With `'first-field'`, any one valid field starts it. */
  early?: Early | 'first-field' | undefined
  /** Keeps the tool from starting, even when confirmed, until `release` is called. */
  held?: boolean | undefined
  /** With `false`, the first attempt counts whatever it saw, so the result may be another. */
  rerun?: boolean | undefined
}

/** A call whose arguments are whole and valid. */
export interface CheckedCall<Args = unknown> {
  /** A copy of the validated arguments. */
  args: Args
  needsApproval: boolean
}

/** How a call ended. Times are epoch milliseconds. */
export type CallOutcome<Result = unknown> = {
  attempts: AttemptRecord[]
  confirmedAt: number | undefined
  endedAt: number
  /** How long before confirmation the attempt that counts had started. */
  headStartMs: number
} & (
  | { ok: true; result: Result }
  | {
      ok: false
      error: ForerunError
      /** What a tool that timed out or was aborted offered through `ctx.resultSoFar`. */
      resultSoFar?: string
    }
)

/** One call in progress. Push its argument text, then confirm or discard it. */
export interface ToolCallHandle<Args = unknown, Result = unknown> {
  /** Adds argument text, and gives copies of the fields that it completed. Bad JSON ends the call. */
  push(delta: string): { field: string; value: unknown }[]
  /**
   * Says that no more text will come; `cut` if the model ran into its output limit. It resolves
   * with the checked call, or with `undefined` if the call has failed. It never rejects.
   */
  close(options?: { cut?: boolean }): Promise<CheckedCall<Args> | undefined>
  /**
   * Closes the call, and lets it take effect if it is valid. One that needs approval ends with
   * `approval_required` unless `approved` is true. It resolves once that is decided, and never rejects.
   */
  confirm(options?: { approved?: boolean }): Promise<void>
  /** Ends the call and aborts its attempt. A `ForerunError` becomes the call's error as it is. */
  discard(reason?: unknown): void
  /** Lets a `held` call start. */
  release(): void
  /** Resolves the moment that the call ends. It never rejects. */
  readonly outcome: Promise<CallOutcome<Result>>
  /** The result, or a `ForerunError`, once the observers have had every event. */
  readonly result: Promise<Result>
}
