import {
  ForerunError,
  type JsonObject,
  type Model,
  type ModelEvent,
  type ModelRequest,
} from '@forerun/runner'
import {
  adaptToServer,
  convertSchemas,
  declineGuesses,
  dropStaleThinking,
  modelFamily,
  portableSchema,
  toolChoiceFor,
  wellFormed,
  type CacheControl,
  type RequestForm,
} from '@forerun/runner/adapter'
import { onAbort } from '@forerun/tool-context'
import {
  jsonSchema,
  Output,
  streamText,
  type LanguageModel,
  type LanguageModelCallOptions,
  type ModelMessage,
  type ToolSet,
} from 'ai'
import { requireSdk } from '../sdk-major.js'
import { cachePlaceOf, optionsFor } from './claude-options.js'
import { toModelError, withoutKeysIn } from './errors.js'
import { hasReasoning, KEY, toModelMessages, toProviderData, withoutThinking } from './messages.js'
import { headersOf, originOfModel } from './server.js'
import { StepReader } from './step-reader.js'

type SchemaOf = (owner: { name: string; schema: JsonObject }) => JsonObject
type Passed = 'providerOptions' | 'headers' | 'maxRetries' | 'toolChoice' | 'telemetry'

/** Settings of `streamText`, such as `temperature`, that go with each request. */
export interface AiSdkSettings
  extends LanguageModelCallOptions, Pick<Parameters<typeof streamText<ToolSet>>[0], Passed> {
  /** How Claude is asked to cache. `null` opts out. Default: for five minutes, if there are tools. */
  cache_control?: CacheControl | null
}

/** Makes a Forerun `Model` of any AI SDK language model. */
export function fromAiSdk(model: LanguageModel, options: AiSdkSettings = {}): Model {
  requireSdk(7, 'fromAiSdk')
  const { cache_control: cacheControl, ...given } = options
  const { provider, modelId } =
    typeof model === 'string' ? { provider: 'ai-sdk', modelId: model } : model
  const name = `${provider}/${modelId}`
  const family = modelFamily(name)
  const origin = originOfModel(model, provider)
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

  async function* send(
    request: ModelRequest,
    form: RequestForm,
  ): AsyncGenerator<ModelEvent, void, undefined> {
    // Leaving the SDK's stream does not end its request. Only a signal does.
    const controller = new AbortController()
    const step = new StepReader(request)
    const unwatch = onAbort(request.signal, () => controller.abort(request.signal.reason))
    request.replySoFar?.(() => {
      const { usage } = step
      const providerData = toProviderData(step.partial(), origin, step.joinedText)
      return { ...(providerData && { providerData }), ...(usage && { usage }) }
    })
    const providerOptions = optionsFor(form, provider, given.providerOptions)
    const settings = { ...given, ...(providerOptions && { providerOptions }) }
    let messages: ModelMessage[] | undefined
    let whole = false
    try {
      messages = toModelMessages(request, { origin, model: name }, form)
      const result = streamText({
        ...settings,
        ...toolSettings(request, settings, schemaOf),
        ...outputSettings(request, settings, answerOf),
        model,
        instructions: wellFormed(request.instructions),
        messages,
        abortSignal: controller.signal,
        // The error is in the stream too. Without this the SDK would also log it.
        onError: () => undefined,
      })
      for await (const part of result.stream) yield* step.read(part)
      request.signal.throwIfAborted()
      const finish = step.finish()
      const providerData = toProviderData(await result.responseMessages, origin, step.joinedText)
      whole = true
      yield { ...finish, ...(providerData && { providerData }) }
    } catch (error) {
      if (!request.signal.aborted) {
        const headers = { ...(await headersOf(model)), ...given.headers }
        throw withoutKeysIn(headers, toModelError(error, step.began), messages)
      }
      throw new ForerunError('aborted', 'The request was aborted.', {
        cause: request.signal.reason,
      })
    } finally {
      unwatch()
      if (!whole) controller.abort()
    }
  }

  const stream = adaptToServer(
    {
      model: name,
      modelId,
      // An app that asks in the provider's own way is left to it.
      cacheControl: given.providerOptions?.anthropic?.cacheControl ? null : cacheControl,
      cacheOn: cachePlaceOf(provider),
      hasReasoning: (message) => hasReasoning(message, origin),
    },
    send,
  )
  return {
    // Hooks and traces know Anthropic by its own name. Stored data keeps the SDK's.
    provider: provider.replace(/\.messages$/, ''),
    modelId,
    stream: dropStaleThinking(
      { ...origin, model: name, key: KEY, withoutThinking },
      declineGuesses(modelId, Object.values(given.providerOptions ?? {}), stream),
    ),
  }
}

/** The tools have no `execute` and no validator, since running and judging calls is the runner's. */
function toolSettings(request: ModelRequest, { toolChoice }: AiSdkSettings, schemaOf: SchemaOf) {
  const { tools } = request
  const entries = tools.map((tool) => [
    tool.name,
    { description: wellFormed(tool.description), inputSchema: jsonSchema(schemaOf(tool)) },
  ])
  return {
    tools: Object.fromEntries(entries) as ToolSet,
    toolChoice: tools.length > 0 ? toolChoiceFor(request, toolChoice) : undefined,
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
