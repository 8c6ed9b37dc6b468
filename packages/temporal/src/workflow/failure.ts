import type { UserMessage } from '@forerun/runner'
import { ApplicationFailure, type ActivityFailure } from '@temporalio/workflow'
import { fitting } from '../payloads.js'
import type { FailureDetails, FailureType } from '../protocol.js'

const FIRST_WAIT_MS = 1000
const LONGEST_WAIT_MS = 60_000

/** Any other kind of error would not fail the workflow, but have its task retried for ever. */
export function failure(type: FailureType, message: string): ApplicationFailure {
  return ApplicationFailure.nonRetryable(message, type)
}

/** What ended an attempt: the worker's own error, or its silence. */
export function causeOf(error: ActivityFailure): ApplicationFailure {
  if (error.cause instanceof ApplicationFailure) return error.cause
  const message = `The worker was lost: ${error.cause?.message ?? error.message}`
  return ApplicationFailure.retryable(message, 'worker_lost' satisfies FailureType)
}

/** Whether a model's reply broke off. */
export function isBreak({ type }: ApplicationFailure): boolean {
  return type === 'model_stream_cut' || type === 'model_stream_failed'
}

/** How long to wait after this many failures in a row. One lost worker is replaced at once. */
export function retryWait(cause: ApplicationFailure, failures: number): number {
  if (failures === 1 && cause.type === 'worker_lost') return 0
  const backoff = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS)
  return Math.max(backoff, detailsOf(cause).retryAfterMs ?? 0)
}

/** The error that ends a run, with the messages that it never took. */
export function finalFailure(
  cause: ApplicationFailure,
  messages: UserMessage[],
): ApplicationFailure {
  // A failure that is larger than a payload could not end the workflow.
  const undelivered = fitting(messages)
  const omitted = messages.length - undelivered.length
  const note = omitted > 0 ? ` (Undelivered messages that are too large to list: ${omitted}.)` : ''
  const details = { ...detailsOf(cause), undelivered }
  // A new run of the workflow would start without the journal, and repeat every write.
  return ApplicationFailure.nonRetryable(cause.message + note, cause.type, details)
}

function detailsOf({ details }: ApplicationFailure): FailureDetails {
  return details?.[0] ?? {}
}
