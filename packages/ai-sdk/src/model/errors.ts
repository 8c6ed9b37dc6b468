import { ForerunError, ModelError } from '@forerun/runner'
import { messageOf } from '@forerun/tool-context/internal'
import { APICallError, NoOutputGeneratedError, RetryError, StreamProviderError } from 'ai'

/** The typed error for what the SDK threw or reported. `began` if the stream had started. */
export function toModelError(thrown: unknown, began: boolean): ForerunError {
  if (thrown instanceof ForerunError) return thrown
  const cause = RetryError.isInstance(thrown) ? thrown.lastError : thrown
  const message = messageOf(cause)
  if (StreamProviderError.isInstance(cause)) {
    return new ModelError('model_stream_failed', `The model's stream failed: ${message}`, {
      // After a RetryError the SDK has already done what the runner would do next.
      retryable: cause.isRetryable && cause === thrown,
      providerCode: cause.code?.toString() ?? cause.type,
      cause,
    })
  }
  const { statusCode: status, isRetryable: retryable } = APICallError.isInstance(cause) ? cause : {}
  if (status !== undefined && status >= 300) {
    const text = `The model's server answered ${status}: ${message}`
    return new ModelError('model_http', text, { status, retryable, cause })
  }
  if (retryable !== undefined && status === undefined && !began) {
    const text = `Cannot reach the model's server: ${message}`
    return new ModelError('model_connection', text, { retryable, cause })
  }
  if (retryable !== undefined || NoOutputGeneratedError.isInstance(cause)) {
    const text = `The model's stream ended before the turn did: ${message}`
    return new ModelError('model_stream_cut', text, { retryable: true, cause })
  }
  const code = began ? 'model_stream_failed' : 'model_failed'
  return new ModelError(code, `The model failed: ${message}`, { cause })
}
