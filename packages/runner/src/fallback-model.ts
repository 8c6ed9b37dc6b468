import { ForerunError } from '@forerun/tool-context'
import { ModelError } from './errors.js'
import type { Model, ModelEvent, ModelRequest } from './model/model.js'
import { runEndOf } from './model/run-end.js'

/** The options of `fallbackModel`. */
export interface FallbackOptions {
  /** Whether to go on from `model` to the next one. By default, yes unless the request itself was bad. */
  when?: (error: ModelError, model: Model) => boolean
}

interface Failure {
  model: Model
  error: ModelError
}

/**
 * A model that asks each of `models` in order, until one answers. Every turn begins with the first.
 * An answer that breaks off is never joined to another: the runner's retry goes to the next model.
 */
export function fallbackModel(models: readonly Model[], options: FallbackOptions = {}): Model {
  const [first] = checkModels(models)
  const { when = mayPassElsewhere } = options
  /** The failures of a turn that broke off, for its retry. By run, since runs share a model. */
  const brokenOff = new WeakMap<object, Failure[]>()

  async function* stream(request: ModelRequest): AsyncGenerator<ModelEvent> {
    const run = runEndOf(request) ?? request.messages
    const failures = brokenOff.get(run) ?? []
    brokenOff.delete(run)
    for (const model of models.slice(failures.length)) {
      const answer = { begun: false }
      try {
        return yield* answerOf(model, request, answer)
      } catch (error) {
        if (request.signal.aborted || !(error instanceof ModelError)) throw error
        const isLast = failures.push({ model, error }) === models.length
        if (isLast) break
        if (!when(error, model)) throw error
        if (answer.begun) {
          brokenOff.set(run, failures)
          throw forRetry(error)
        }
      }
      // The next model gets the whole of `idleTimeoutMs`.
      yield { type: 'text-delta', delta: '' }
    }
    throw allFailed(failures)
  }

  return { provider: first.provider, modelId: first.modelId, stream }
}

/** One model's events, with its name on the turn, whether that ends or is cut. */
async function* answerOf(model: Model, request: ModelRequest, answer: { begun: boolean }) {
  const info = { provider: model.provider, modelId: model.modelId }
  const replySoFar: ModelRequest['replySoFar'] = (read) =>
    request.replySoFar?.((why) => ({ model: info, ...read(why) }))
  replySoFar(() => ({}))
  for await (const event of model.stream({ ...request, replySoFar })) {
    answer.begun ||= !('delta' in event && event.delta === '')
    yield event.type === 'finish' ? { ...event, model: event.model ?? info } : event
  }
}

function mayPassElsewhere({ code, retryable, reason, status }: ModelError): boolean {
  // A 404 is what a model that was retired gives.
  return retryable || reason !== undefined || status === 404 || code === 'model_protocol'
}

/** The failure as one that the runner retries, without the wait that only this model asked for. */
function forRetry(error: ModelError): ModelError {
  const { code, message, status, providerCode, reason } = error
  const details = { status, providerCode, reason, retryable: true, cause: error }
  return new ModelError(
    code === 'model_stream_cut' ? code : 'model_stream_failed',
    message,
    details,
  )
}

/** It has the details of the failure that the app can do most about. */
function allFailed(failures: Failure[]): ModelError {
  const errors = failures.map(({ error }) => error)
  const rank = (error: ModelError) =>
    error.reason === 'context_overflow' ? 2 : Number(error.retryable)
  const best = errors.reduce((kept, error) => (rank(error) >= rank(kept) ? error : kept))
  if (errors.length === 1) return best
  const { code, retryable, status, providerCode, reason, retryAfterMs } = best
  const lines = failures.map(
    ({ model, error }, at) => `${model.modelId ?? at + 1}: ${error.message}`,
  )
  return new ModelError(code, ['Every model failed.', ...lines].join('\n'), {
    ...{ retryable, status, providerCode, reason, retryAfterMs },
    cause: new AggregateError(errors),
  })
}

function checkModels(models: unknown): [Model, ...Model[]] {
  const isModel = (model: Partial<Model> | undefined) => typeof model?.stream === 'function'
  if (Array.isArray(models) && models.length > 0 && models.every(isModel)) {
    return models as [Model, ...Model[]]
  }
  throw new ForerunError(
    'invalid_definition',
    'fallbackModel needs an array of one or more models.',
  )
}
