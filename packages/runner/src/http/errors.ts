import type { CallStatus } from '@forerun/hooks'
import { ForerunError, type ErrorCode, type ToolMessage } from '@forerun/tool-context'
import { brandError } from '@forerun/tool-context/internal'

/** A fault of the request. Its message holds nothing of the server's, so the client is told it. */
export class RequestError extends Error {
  static {
    brandError(this, 'RequestError')
  }

  override name = 'RequestError'
  readonly code: string
  readonly status: number

  constructor(code: string, message: string, status = 400) {
    super(message)
    this.code = code
    this.status = status
  }
}

/** What threads reject with once they are closed. Nothing has gone wrong, so no handler reports it. */
export class ClosedError extends ForerunError {
  static {
    brandError(this, 'ClosedError')
  }

  constructor() {
    super('aborted', 'The threads have been closed.')
  }
}

/** The error for a body that cannot be used. */
export function badRequest(message: string): RequestError {
  return new RequestError('invalid_request', message)
}

/** What a client may know of an error. */
export interface PublicError {
  code: string
  message: string
}

const INTERNAL = { code: 'internal', message: 'The server met an error.' }
const CLOSING = { code: 'closing', message: 'The server is closing. Try again.' }

// An error's own message may quote a provider, a tool or a schema, so the client gets one of these.
const MESSAGES: Partial<Record<ErrorCode, string>> = {
  invalid_json: 'The arguments were not JSON.',
  arguments_cut: 'The arguments were cut off.',
  invalid_arguments: 'The arguments do not fit the schema.',
  unknown_tool: 'There is no such tool.',
  tool_failed: 'The tool failed.',
  tool_timeout: 'The tool timed out.',
  invalid_result: 'The tool ran, but its result could not be used.',
  denied: 'The call was denied, and did not run.',
  aborted: 'It was stopped before it finished.',
  invalid_input: 'The model cannot take this input.',
  max_turns: 'The agent did not finish within its limit of turns.',
  limit_exceeded: 'A limit on size or tokens was reached.',
  no_answer: 'The model gave no answer.',
  invalid_output: `The model's answer did not have the expected form.`,
  store_failed: 'The conversation could not be read or stored. Try again.',
  process_lost: 'The run was interrupted too often, and was given up.',
}

/** What a client may know of anything that was thrown. */
export function publicError(error: unknown): PublicError {
  if (error instanceof RequestError) return { code: error.code, message: error.message }
  if (error instanceof ClosedError) return { ...CLOSING }
  return error instanceof ForerunError ? publicFailure(error) : { ...INTERNAL }
}

/** What a client may know of a failure that was stored, such as a thread's `lastRun.error`. */
export function publicFailure({
  code,
  message,
}: {
  code: ErrorCode
  message: string
}): PublicError {
  // A tool's author wrote this reason as an answer, as they did a result.
  if (code === 'rejected') return { code, message }
  const sentence = code.startsWith('model_') ? 'The model failed to answer.' : MESSAGES[code]
  return sentence ? { code, message: sentence } : { ...INTERNAL }
}

/** What a client may know of a stored call that did not end well. Its content may quote any error. */
export function publicCallFailure(end: {
  status: CallStatus
  rejected?: true | undefined
  content: ToolMessage['content']
}): PublicError {
  const { status, rejected, content } = end
  const failed = rejected ? 'rejected' : 'tool_failed'
  const code = status === 'denied' || status === 'aborted' ? status : failed
  return publicFailure({ code, message: typeof content === 'string' ? content : '' })
}

/**
 * Does work on what a client sent, such as `thread.send`. If Forerun refuses that input, the client
 * is told why, with 400 or 413.
 */
export async function withClientInput<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    if (!(error instanceof ForerunError)) throw error
    if (error.code === 'limit_exceeded') throw new RequestError('too_large', error.message, 413)
    // A schema's issues are for the person to read. What a schema throws is not.
    const isPublic = error.cause === undefined || Array.isArray(error.cause)
    throw error.code === 'invalid_input' && isPublic ? badRequest(error.message) : error
  }
}
