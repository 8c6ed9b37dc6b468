import { ForerunError } from '@forerun/tool-context'
import { ModelError, wasTurnedAway } from '../errors.js'
import type { Model, ModelEvent, ModelRequest, PartialTurn } from './model.js'
import { runEndOf } from './run-end.js'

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
      const isLast = failures.length === models.length - 1
      let hasNext: boolean | undefined
      const goesOn = (error: unknown) =>
        (hasNext ??= !isLast && error instanceof ModelError && when(error, model))
      // Silence is noticed by the runner, so this is the one place that hears of every failure.
      const addBackup = (partial: PartialTurn, why: 'cut' | ForerunError): PartialTurn => {
        if (partial.hasBackup) brokenOff.set(run, failures)
        else if (why instanceof ModelError && goesOn(why)) {
          brokenOff.set(run, [...failures, { model, error: why }])
        } else return partial
        return { ...partial, hasBackup: true }
      }
      const answer = { begun: false }
      try {
        return yield* answerOf(model, request, answer, addBackup)
      } catch (error) {
        if (request.signal.aborted || !(error instanceof ModelError)) throw error
        // The runner has to count what a request may have spent, so it makes that retry itself.
        const needsRunner = answer.begun || (request.replySoFar && !wasTurnedAway(error))
        if (isLast) throw allFailed([...failures, { model, error }])
        if (needsRunner || !goesOn(error)) throw error
        failures.push({ model, error })
      }
      // The next model gets the whole of `idleTimeoutMs`.
      yield { type: 'text-delta', delta: '' }
    }
  }

  return { provider: first.provider, modelId: first.modelId, stream }
}

/** One model's events, with its name on the turn, however that ends. */
async function* answerOf(
  model: Model,
  request: ModelRequest,
  answer: { begun: boolean },
  addBackup: (partial: PartialTurn, why: 'cut' | ForerunError) => PartialTurn,
) {
  const info = { provider: model.provider, modelId: model.modelId }
  const replySoFar: ModelRequest['replySoFar'] = (read) =>
    request.replySoFar?.((why) => addBackup({ model: info, ...read(why) }, why))
  replySoFar(() => ({}))
  for await (const event of model.stream(
    request.replySoFar ? { ...request, replySoFar } : request,
  )) {
    answer.begun ||= !('delta' in event && event.delta === '')
    yield event.type === 'finish' ? { ...event, model: event.model ?? info } : event
  }
}

function mayPassElsewhere({ code, retryable, reason, status }: ModelError): boolean {
  // A 404 is what a model that was retired gives.
  return retryable || reason !== undefined || status === 404 || code === 'model_protocol'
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
