import { ForerunError, type ErrorCode } from '@forerun/tool-context'

/** The codes of a `ModelError`. */
export type ModelErrorCode = Extract<ErrorCode, `model_${string}`>

/** The details of a `ModelError`. */
export interface ModelErrorOptions extends ErrorOptions {
  retryable?: boolean | undefined
  status?: number | undefined
  providerCode?: string | undefined
}

/**
 * The model or its server failed. The runner retries a `retryable` `model_stream_failed` or
 * `model_stream_cut`. Retrying `model_http` and `model_connection` is the job of the SDK's client.
 */
export class ModelError extends ForerunError {
  override name = 'ModelError'
  declare readonly code: ModelErrorCode
  /** Whether the same request may succeed later. */
  readonly retryable: boolean
  /** The HTTP status, if the server refused the request. */
  readonly status: number | undefined
  /** The provider's own name for the error, such as `overloaded_error`. */
  readonly providerCode: string | undefined

  constructor(code: ModelErrorCode, message: string, options: ModelErrorOptions = {}) {
    super(code, message, options)
    this.retryable = options.retryable ?? false
    this.status = options.status
    this.providerCode = options.providerCode
  }
}

/** The model's final answer does not fit the agent's `output` schema. */
export class OutputError extends ForerunError {
  override name = 'OutputError'
  /** What the model wrote. */
  readonly text: string

  constructor(message: string, text: string, options?: ErrorOptions) {
    super('invalid_output', message, options)
    this.text = text
  }
}
