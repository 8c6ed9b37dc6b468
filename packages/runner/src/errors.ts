import { ForerunError, type ErrorCode } from '@forerun/tool-context'
import { brandError } from '@forerun/tool-context/internal'

/** The codes of a `ModelError`. */
export type ModelErrorCode = Extract<ErrorCode, `model_${string}`>

/** Why a model failed, in words that hold for every provider. */
export type ModelErrorReason =
  'context_overflow' | 'content_refused' | 'rate_limit' | 'quota' | 'auth'

/** The details of a `ModelError`. */
export interface ModelErrorOptions extends ErrorOptions {
  retryable?: boolean | undefined
  status?: number | undefined
  providerCode?: string | undefined
  reason?: ModelErrorReason | undefined
  retryAfterMs?: number | undefined
}

/**
 * The model or its server failed. The runner retries a `retryable` `model_stream_failed` or
 * `model_stream_cut`. Retrying `model_http` and `model_connection` is the job of the SDK's client.
 */
export class ModelError extends ForerunError {
  static {
    brandError(this, 'ModelError')
  }

  override name = 'ModelError'
  declare readonly code: ModelErrorCode
  /** Whether the same request may succeed later. */
  readonly retryable: boolean
  /** The HTTP status, if the server refused the request. */
  readonly status: number | undefined
  /** The provider's own name for the error, such as `overloaded_error`. */
  readonly providerCode: string | undefined
  /** Why it failed, where that is known. */
  readonly reason: ModelErrorReason | undefined
  /** How long the server asked to wait before the next request. */
  readonly retryAfterMs: number | undefined

  constructor(code: ModelErrorCode, message: string, options: ModelErrorOptions = {}) {
    super(code, message, options)
    this.retryable = options.retryable ?? false
    this.status = options.status
    this.providerCode = options.providerCode
    this.reason = options.reason
    this.retryAfterMs = options.retryAfterMs
  }
}

/** The model's final answer does not fit the agent's `output` schema. */
export class OutputError extends ForerunError {
  static {
    brandError(this, 'OutputError')
  }

  override name = 'OutputError'
  /** What the model wrote. */
  declare readonly text: string

  constructor(message: string, text: string, options?: ErrorOptions) {
    super('invalid_output', message, options)
    // Not enumerable, so that a forwarded error does not carry text that no check has passed.
    Object.defineProperty(this, 'text', { value: text })
  }
}

/** The error for a model that breaks its contract. */
export function protocolError(what: string): ModelError {
  return new ModelError('model_protocol', `The model sent ${what}.`)
}

/** The error for a stream that ends without `finish`. */
export function streamEndedEarly(): ModelError {
  return new ModelError('model_stream_cut', "The model's stream ended before its turn did.")
}

/** Whether a request failed before any model took it up, so that it has cost nothing. */
export function wasTurnedAway(error: ForerunError): boolean {
  // An adapter refuses what its API cannot carry before it sends anything.
  if (!(error instanceof ModelError)) return /^invalid_|^replay_/.test(error.code)
  if (error.reason === 'content_refused') return true
  if (error.code !== 'model_http') return error.code === 'model_connection'
  // After any other status, such as a gateway's timeout, the model may well have worked.
  const { status = 400 } = error
  return (status < 500 && status !== 408) || status === 503 || status === 529
}
