import { brandError } from '@forerun/progressive-json/internal'
import type { Message, ModelUsage, Usage, UserMessage } from './messages.js'

/** Stable names for what went wrong. Later releases may add to them. */
export type ErrorCode =
  // The program has to change.
  | 'invalid_definition'
  | 'invalid_input'
  | 'invalid_state'
  | 'invalid_cassette'
  | 'replay_mismatch'
  // One call failed. In a run, the model is told.
  | 'invalid_json'
  | 'arguments_cut'
  | 'invalid_arguments'
  | 'unknown_tool'
  | 'tool_failed'
  | 'tool_timeout'
  | 'invalid_result'
  | 'approval_required'
  | 'denied'
  | 'rejected'
  | 'discarded'
  // The run failed.
  | 'aborted'
  | 'max_turns'
  | 'limit_exceeded'
  | 'no_answer'
  | 'invalid_output'
  | 'callback_failed'
  | 'journal_failed'
  // A thread's database failed, or its run killed each process that took it up.
  | 'store_failed'
  | 'process_lost'
  // The model failed.
  | 'model_http'
  | 'model_connection'
  | 'model_stream_failed'
  | 'model_stream_cut'
  | 'model_stream_idle'
  | 'model_protocol'
  | 'model_failed'

/** The base class of Forerun's errors. */
export class ForerunError extends Error {
  static {
    brandError(this, 'ForerunError')
  }

  override name = 'ForerunError'
  readonly code: ErrorCode
  /** On an error that ended a run: the history up to there, valid as input for another run. */
  declare messages?: Message[]
  /** On an error that ended a run: the tokens spent up to there. */
  declare usage?: Usage
  /** On an error that ended a run: the same tokens, by the model that spent them. */
  declare usageByModel?: ModelUsage[]
  /** On an error that ended a run: where it stood, for `resume`. */
  declare state?: { format: 'forerun-run-state'; version: number }
  /** On an error that ended a run: messages from `steer` that never entered the history. */
  declare undelivered?: UserMessage[]

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** The message of anything that can be thrown. */
export function messageOf(thrown: unknown): string {
  try {
    if (typeof thrown !== 'object' || thrown === null) return String(thrown)
    if ('message' in thrown && typeof thrown.message === 'string' && thrown.message) {
      return thrown.message
    }
    return thrown instanceof Error ? thrown.name : JSON.stringify(thrown)
  } catch {
    return 'a value that cannot be shown as text'
  }
}
