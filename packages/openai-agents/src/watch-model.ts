import type { Model, ModelProvider, ModelRequest, StreamEvent } from '@openai/agents'
import { listeningRun } from './listening-run.js'
import { wholeResponse } from './forced-stream.js'
import { RawEventReader } from './raw-events.js'
import type { ResponseCalls } from './response-calls.js'
import { withTextOnlyResults } from './text-only.js'

const watched = new WeakMap<Model, Model>()

/** The same model, which also shows the current run what it writes. Outside a run it adds nothing. */
export function watchModel(model: Model): Model {
  const view =
    watched.get(model) ??
    withMethods(model, {
      getResponse(request) {
        const calls = listeningRun()?.beginResponse(request, 'whole')
        if (!calls) return model.getResponse(request)
        return watchResponse(model, withTextOnlyResults(model, request, calls), calls)
      },
      getStreamedResponse(request) {
        const calls = listeningRun()?.beginResponse(request, 'streamed')
        if (!calls) return model.getStreamedResponse(request)
        return watchStream(model, withTextOnlyResults(model, request, calls), calls)
      },
    })
  watched.set(model, view).set(view, view)
  return view
}

/** The same provider, whose models are watched. */
export function watchProvider(provider: ModelProvider): ModelProvider {
  return withMethods(provider, {
    getModel: async (name) => watchModel(await provider.getModel(name)),
  })
}

function withMethods<T extends object>(target: T, methods: Partial<T>): T {
  return new Proxy(target, {
    get(_, key): unknown {
      if (Object.hasOwn(methods, key)) return Reflect.get(methods, key)
      const value: unknown = Reflect.get(target, key)
      // Methods that use private fields need the object itself.
      return typeof value === 'function' && key !== 'constructor' ? value.bind(target) : value
    },
  })
}

async function* watchStream(
  model: Model,
  request: ModelRequest,
  calls: ResponseCalls,
): AsyncGenerator<StreamEvent> {
  const reader = new RawEventReader(calls)
  let cause: unknown
  try {
    for await (const event of model.getStreamedResponse(request)) {
      reader.read(event)
      // The client ends an aborted stream quietly, and the SDK then reports what it has so far.
      if (event.type !== 'response_done' || request.signal?.aborted) yield event
      else
        yield { ...event, response: await calls.accept(event.response, reader.chat.finishReason) }
    }
  } catch (error) {
    cause = error
    throw error
  } finally {
    if (!calls.finished) await giveUp(calls, request, cause)
  }
}

async function watchResponse(model: Model, request: ModelRequest, calls: ResponseCalls) {
  try {
    const { response, finishReason } = await wholeResponse(model, request, calls)
    return await calls.accept(response, finishReason)
  } catch (error) {
    await giveUp(calls, request, error)
    throw error
  }
}

function giveUp(calls: ResponseCalls, { signal }: ModelRequest, cause: unknown): Promise<void> {
  return signal?.aborted
    ? calls.abandon('the request was stopped', signal.reason)
    : calls.abandon("the model's response failed", cause)
}
