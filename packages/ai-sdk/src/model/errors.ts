import { ForerunError, ModelError, type ModelErrorReason } from '@forerun/runner'
import { judgeFailure, streamError, withoutKeys } from '@forerun/runner/adapter'
import { messageOf } from '@forerun/tool-context'
import {
  AISDKError,
  APICallError,
  DownloadError,
  LoadAPIKeyError,
  NoOutputGeneratedError,
  RetryError,
} from 'ai'
import * as ai from 'ai'

/** Takes the keys that are in `headers` out of an error. It leaves what the app sent as it is. */
export function withoutKeysIn(headers: object, error: ForerunError, sent: unknown): ForerunError {
  const body = APICallError.isInstance(error.cause) && error.cause.requestBodyValues
  return withoutKeys(error, { headers }, [sent, body])
}

/** The typed error for what the SDK threw or reported. `began` if the stream had started. */
export function toModelError(thrown: unknown, began: boolean): ForerunError {
  if (thrown instanceof ForerunError) return thrown
  const cause = RetryError.isInstance(thrown) ? thrown.lastError : thrown
  const message = messageOf(cause)
  // By name, the import would fail on an older `ai` before anything could say why.
  const StreamProviderError = Reflect.get(ai, 'StreamProviderError')
  if (StreamProviderError.isInstance(cause)) {
    const { code, type, statusCode, data } = cause
    const verdict = judgeFailure({ code, type, statusCode, message, error: data })
    return new ModelError('model_stream_failed', `The model's stream failed: ${message}`, {
      ...verdict,
      // After a RetryError the SDK has already done what the runner would do next.
      retryable: (verdict.retryable ?? cause.isRetryable) && cause === thrown,
      providerCode: cause.code?.toString() ?? cause.type,
      cause,
    })
  }
  const call = APICallError.isInstance(cause) ? cause : undefined
  const { statusCode: status, isRetryable: retryable } = call ?? {}
  if (call && status !== undefined && status >= 300) {
    const reported = { message, error: parseOrText(call.responseBody), details: call.data }
    const verdict = judgeFailure(reported, { status, headers: call.responseHeaders })
    const text = `The model's server answered ${status}: ${message}`
    return new ModelError('model_http', text, { ...verdict, status, cause })
  }
  if (retryable !== undefined && status === undefined && !began) {
    const text = `Cannot reach the model's server: ${message}`
    return new ModelError('model_connection', text, { retryable, cause })
  }
  if (retryable !== undefined || NoOutputGeneratedError.isInstance(cause)) {
    const text = `The model's stream ended before the turn did: ${message}`
    return new ModelError('model_stream_cut', text, { retryable: true, cause })
  }
  if (!began && Reflect.get(Object(cause), 'code') === 'ERR_INVALID_URL') {
    const text = `The URL of an image is not valid: ${message}`
    return new ModelError('model_failed', text, { reason: 'content_refused', cause })
  }
  // The SDK passes on a server's error as it is, if it is a text or has no message.
  if (began && !(cause instanceof Error)) return streamError(cause)
  const code = began ? 'model_stream_failed' : 'model_failed'
  // The SDK's other errors quote what the model wrote, whose words say nothing of the failure.
  const verdict = AISDKError.isInstance(cause) ? { reason: reasonOf(cause) } : judgeFailure(cause)
  return new ModelError(code, `The model failed: ${message}`, { ...verdict, cause })
}

/** The SDK fetches some images itself, and a provider refuses the types that its API lacks. */
function reasonOf(error: AISDKError): ModelErrorReason | undefined {
  if (LoadAPIKeyError.isInstance(error)) return 'auth'
  const isUnfit =
    /Unsupported|InvalidDataContent/.test(error.name) &&
    /file|image|media|data/i.test(error.message)
  return isUnfit || DownloadError.isInstance(error) ? 'content_refused' : undefined
}

function parseOrText(body: string | undefined): unknown {
  try {
    return JSON.parse(body ?? '')
  } catch {
    return body
  }
}
