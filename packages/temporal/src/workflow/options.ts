import type {
  Decision,
  Json,
  Message,
  ModelUsage,
  Refusal,
  Usage,
  UserMessage,
} from '@forerun/runner'
import type { ActivityOptions } from '@temporalio/workflow'
import type { DurablePendingCall } from './definitions.js'
import { failure } from './failure.js'

/** The options of `durableRun`. All of them may enter the workflow's history. */
export interface DurableRunOptions {
  /** What the worker needs to make the context, such as a user's id. Never a secret. */
  data?: Json | undefined
  /** Names the run in events and idempotency keys. The default is a new UUID. */
  runId?: string | undefined
  /** Replaces the worker's `maxTurns` for this run. */
  maxTurns?: number | undefined
  /** Puts the whole conversation in the result, which costs its size in the history once more. */
  includeMessages?: boolean | undefined
  /**
   * Runs in the workflow each time that a call becomes pending. It is cancelled if an update decides
   * first. With `undefined` the call goes on waiting. If it throws, `durableRun` does, and so it
   * does after five decisions that each left one call pending.
   */
  approve?:
    ((call: DurablePendingCall) => Decision | undefined | Promise<Decision | undefined>) | undefined
  /** Where the agents' workers poll. The default is the workflow's own queue. */
  taskQueue?: string | undefined
  /** How long a silent worker keeps the run. The default is 10 seconds. */
  heartbeatTimeout?: ActivityOptions['heartbeatTimeout']
  /** How many attempts in a row may fail without getting further. The default is 10. */
  maxAttempts?: number | undefined
  /** The size of history at which the run fails. The default is 45 MB; Temporal terminates at 50. */
  maxHistoryBytes?: number | undefined
}

/** How a durable run ended. `output` has been through JSON. */
export type DurableRunResult<Output = unknown> = {
  runId: string
  lastAgent: string
  usage: Usage
  usageByModel: ModelUsage[]
  /** The whole conversation, with `includeMessages`. */
  messages?: Message[]
  /** Steering messages that never entered the history. */
  undelivered: UserMessage[]
} & (
  | { status: 'completed'; output: Output; refusal?: undefined }
  | { status: 'truncated'; output?: string; refusal?: undefined }
  | { status: 'refused'; output?: string; refusal: Refusal }
)

/** Throws for an option that makes no sense. The worker checks those that it passes on. */
export function checkOptions(options: DurableRunOptions): void {
  const { maxAttempts, maxHistoryBytes, maxTurns, heartbeatTimeout } = options
  for (const [name, value] of Object.entries({ maxAttempts, maxHistoryBytes, maxTurns })) {
    if (value === undefined || (typeof value === 'number' && value >= 1)) continue
    throw failure('invalid_input', `${name} must be a number, 1 or more, not ${String(value)}.`)
  }
  if (heartbeatTimeout !== undefined && !(parseFloat(String(heartbeatTimeout)) > 0)) {
    throw failure(
      'invalid_input',
      'heartbeatTimeout must be above 0, or no lost worker is noticed.',
    )
  }
}
