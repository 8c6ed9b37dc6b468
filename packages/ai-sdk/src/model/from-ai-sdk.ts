import {
  ForerunError,
  type JsonObject,
  type Model,
  type ModelEvent,
  type ModelRequest,
} from '@forerun/runner'
import {
  convertSchemas,
  dropStaleThinking,
  modelFamily,
  portableSchema,
  wellFormed,
} from '@forerun/runner/adapter'
import { onAbort } from '@forerun/tool-context'
import {
  jsonSchema,
  Output,
  streamText,
  type LanguageModel,
  type LanguageModelCallOptions,
  type ToolSet,
} from 'ai'
import { requireSdk } from '../sdk-major.js'
import { toModelError } from './errors.js'
import { KEY, toModelMessages, toProviderData, withoutThinking } from './messages.js'
import { TurnDecoder } from './turn-decoder.js'

type SchemaOf = (owner: { name: string; schema: JsonObject }) => JsonObject
type Passed = 'providerOptions' | 'headers' | 'maxRetries' | 'toolChoice' | 'telemetry'

/** Settings of `streamText`, such as `temperature`, that go with each request. */
export interface AiSdkSettings
  extends LanguageModelCallOptions, Pick<Parameters<typeof streamText<ToolSet>>[0], Passed> {}

/** Makes a Forerun `Model` of any AI SDK language model. */
export function fromAiSdk(model: LanguageModel, settings: AiSdkSettings = {}): Model {
  requireSdk(7, 'fromAiSdk')
  const { provider, modelId } =
    typeof model === 'string' ? { provider: 'ai-sdk', modelId: model } : model
  const name = `${provider}/${modelId}`
  const family = modelFamily(name)
  const schemaOf = convertSchemas("the provider's API", (schema) =>
    wellFormed(portableSchema(schema, { model: name })),
  )
  // Claude's answers are always held to their schema, with every object closed.
  const answerOf =
    family.name === 'claude'
      ? convertSchemas("Anthropic's structured outputs", (schema) =>
          wellFormed(portableSchema(schema, { model: name, strict: true, keepRoot: true })),
        )
      : schemaOf

  async function* stream(request: ModelRequest): AsyncGenerator<ModelEvent, void, undefined> {
    // Leaving the SDK's stream does not end its request. Only a signal does.
    const controller = new AbortController()
    const decoder = new TurnDecoder(request.maxLength)
    const unwatch = onAbort(request.signal, () => controller.abort(request.signal.reason))
    request.replySoFar?.(() => {
      const providerData = toProviderData(decoder.partial(), provider)
      return providerData ? { providerData } : {}
    })
    let whole = false
    try {
      const result = streamText({
        ...settings,
        ...toolSettings(request, settings, schemaOf),
        ...outputSettings(request, settings, answerOf),
        model,
        instructions: wellFormed(request.instructions),
        messages: wellFormed(toModelMessages(request, provider, name)),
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

  return {
    // Hooks and traces know Anthropic by its own name. Stored data keeps the SDK's.
    provider: provider.replace(/\.messages$/, ''),
    modelId,
    stream: family.bindsThinking
      ? dropStaleThinking({ model: name, key: KEY, provider, withoutThinking }, stream)
      : stream,
  }
}

/** The tools have no `execute` and no validator, since running and judging calls is the runner's. */
function toolSettings({ tools }: ModelRequest, { toolChoice }: AiSdkSettings, schemaOf: SchemaOf) {
  const entries = tools.map((tool) => [
    tool.name,
    { description: wellFormed(tool.description), inputSchema: jsonSchema(schemaOf(tool)) },
  ])
  return {
    tools: Object.fromEntries(entries) as ToolSet,
    toolChoice: tools.length > 0 ? toolChoice : undefined,
  }
}

function outputSettings(
  { output }: ModelRequest,
  { providerOptions }: AiSdkSettings,
  schemaOf: SchemaOf,
) {
  if (!output) return {}
  return {
    // `Output.object` would parse the whole text again for each delta.
    output: {
      ...Output.text(),
      responseFormat: Promise.resolve({
        type: 'json' as const,
        ...output,
        schema: schemaOf(output),
      }),
    },
    // OpenAI's provider turns strict mode on unasked, and the API then refuses most schemas.
    providerOptions: {
      ...providerOptions,
      openai: { strictJsonSchema: false, ...providerOptions?.openai },
      // Azure's options, where there are any, are read in place of OpenAI's.
      ...(providerOptions?.azure && {
        azure: {
          strictJsonSchema: providerOptions.openai?.strictJsonSchema ?? false,
          ...providerOptions.azure,
        },
      }),
    },
  }
}
