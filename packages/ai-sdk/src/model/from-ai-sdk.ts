import { ForerunError, type Model, type ModelEvent, type ModelRequest } from '@forerun/runner'
import { onAbort } from '@forerun/tool-context/internal'
import {
  jsonSchema,
  Output,
  streamText,
  type LanguageModel,
  type LanguageModelCallOptions,
  type ToolSet,
} from 'ai'
import { toModelError } from './errors.js'
import { toModelMessages, toProviderData } from './messages.js'
import { TurnDecoder } from './turn-decoder.js'

type Passed = 'providerOptions' | 'headers' | 'maxRetries' | 'toolChoice' | 'telemetry'

/** Settings of `streamText`, such as `temperature`, that go with each request. */
export interface AiSdkSettings
  extends LanguageModelCallOptions, Pick<Parameters<typeof streamText<ToolSet>>[0], Passed> {}

/** Makes a Forerun `Model` of any AI SDK language model. */
export function fromAiSdk(model: LanguageModel, settings: AiSdkSettings = {}): Model {
  const { provider, modelId } =
    typeof model === 'string' ? { provider: 'ai-sdk', modelId: model } : model

  async function* stream(request: ModelRequest): AsyncGenerator<ModelEvent, void, undefined> {
    // Leaving the SDK's stream does not end its request. Only a signal does.
    const controller = new AbortController()
    const unwatch = onAbort(request.signal, () => controller.abort(request.signal.reason))
    const decoder = new TurnDecoder()
    let whole = false
    try {
      const result = streamText({
        ...settings,
        ...toolSettings(request, settings),
        ...outputSettings(request, settings),
        model,
        instructions: request.instructions,
        messages: toModelMessages(request, provider),
        abortSignal: controller.signal,
        // The error is in the stream too. Without this the SDK would also log it.
        onError: () => undefined,
      })
      for await (const part of result.stream) yield* decoder.read(part)
      request.signal.throwIfAborted()
      const finish = decoder.finish()
      const providerData = toProviderData(await result.responseMessages, provider)
      whole = true
      yield { ...finish, ...(providerData && { providerData }) }
    } catch (error) {
      if (!request.signal.aborted) throw toModelError(error, decoder.began)
      throw new ForerunError('aborted', 'The request was aborted.', {
        cause: request.signal.reason,
      })
    } finally {
      unwatch()
      if (!whole) controller.abort()
    }
  }

  return { provider, modelId, stream }
}

/** The tools have no `execute` and no validator, since running and judging calls is the runner's. */
function toolSettings({ tools }: ModelRequest, { toolChoice }: AiSdkSettings) {
  const entries = tools.map(({ name, description, schema }) => [
    name,
    { description, inputSchema: jsonSchema(schema) },
  ])
  return {
    tools: Object.fromEntries(entries) as ToolSet,
    toolChoice: tools.length > 0 ? toolChoice : undefined,
  }
}

function outputSettings({ output }: ModelRequest, { providerOptions }: AiSdkSettings) {
  if (!output) return {}
  return {
    // `Output.object` would parse the whole text again for each delta.
    output: {
      ...Output.text(),
      responseFormat: Promise.resolve({ type: 'json' as const, ...output }),
    },
    // OpenAI's provider turns strict mode on unasked, and the API then refuses most schemas.
    providerOptions: {
      ...providerOptions,
      openai: { strictJsonSchema: false, ...providerOptions?.openai },
    },
  }
}
