// A tool can start early only from a stream, so a run that is not streamed asks for one all the
// same. That must never fail a run that the SDK would have completed.

import { messageOf } from '@forerun/tool-context'
import {
  ModelBehaviorError,
  OpenAIChatCompletionsModel,
  OpenAIResponsesModel,
  Usage,
  type Model,
  type ModelRequest,
  type ModelResponse,
} from '@openai/agents'
import { RawEventReader } from './raw-events.js'
import type { ResponseCalls } from './response-calls.js'

/** Models whose server has answered whole after it would not stream. */
const neverStream = new WeakSet<Model>()

/** The response that `model.getResponse` would give, and why the model stopped. */
export async function wholeResponse(
  model: Model,
  request: ModelRequest,
  calls: ResponseCalls,
): Promise<{ response: ModelResponse; finishReason: string | undefined }> {
  const streams = calls.mayStartEarly && streamsAlike(model) && !neverStream.has(model)
  const streamed = streams ? await fromStream(model, request, calls) : undefined
  if (streamed) return streamed
  const response = await model.getResponse(request)
  if (streams) neverStream.add(model)
  const completion = response.providerData as { choices?: { finish_reason?: string }[] } | null
  return { response, finishReason: completion?.choices?.[0]?.finish_reason }
}

/** Another model's events cannot be read, and a subclass may check or cache in its `getResponse`. */
function streamsAlike(model: Model): boolean {
  return [OpenAIChatCompletionsModel, OpenAIResponsesModel].some(
    ({ prototype }) => model.getResponse === prototype.getResponse,
  )
}

/** Gives nothing if the server refuses to stream, or answers with something other than a stream. */
async function fromStream(model: Model, request: ModelRequest, calls: ResponseCalls) {
  const reader = new RawEventReader(calls)
  let response: ModelResponse | undefined
  try {
    for await (const event of model.getStreamedResponse(request)) {
      reader.read(event)
      if (event.type !== 'response_done') continue
      const { id, usage, ...rest } = event.response
      response = { ...rest, responseId: id, usage: new Usage(usage) }
    }
  } catch (error) {
    if (reader.hasBegun || !refusesStream(error)) throw error
  }
  // The client ends an aborted stream quietly.
  request.signal?.throwIfAborted()
  if (!reader.hasBegun) return undefined
  if (!response) throw new ModelBehaviorError("The model's stream ended before its response did.")
  const { chat } = reader
  return {
    response: { ...response, ...chat.restore(response.output) },
    finishReason: chat.finishReason,
  }
}

function refusesStream(error: unknown): boolean {
  const { status, param } = Object(error) as { status?: unknown; param?: unknown }
  const isRefusal = [400, 403, 404, 422, 501].includes(Number(status))
  // Not "upstream", which gateways say of any failure.
  return isRefusal && /\bstream/i.test(`${String(param)} ${messageOf(error)}`)
}
