import type { Messages as BetaMessages } from '@anthropic-ai/sdk/resources/beta/messages'
import type {
  ContentBlockParam,
  MessageCreateParamsStreaming as Params,
  Messages,
  Tool,
  ToolUnion,
} from '@anthropic-ai/sdk/resources/messages'
import type { Model, ModelRequest } from '@forerun/runner'
import {
  adaptToServer,
  declineGuesses,
  dropStaleThinking,
  modelFamily,
  originOf,
  streamTurn,
  toolChoiceFor,
  wellFormed,
  type RequestForm,
} from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import { MessagesDecoder } from './decoder.js'
import { activeContainer, hasThinking, toMessages, withoutThinking } from './messages.js'
import { runsOnServer } from './server-calls.js'
import { asyncNamesOf, constrainSchemas, createTools } from './tools.js'
import { MESSAGES_KEY, type MessagesData } from './wire.js'

// Room for a tool call that writes a long file.
const DEFAULT_MAX_TOKENS = 16_384
// Bedrock and Vertex take the cache's mark only on a message.
const CLOUD = /amazonaws\.com|googleapis\.com/

/** The fields of the SDK's request that are yours to set. */
export type Settings = Omit<
  Params,
  'messages' | 'system' | 'tools' | 'stream' | 'max_tokens' | 'cache_control'
>

/** The options of `anthropicMessages`. Settings of the API, such as `thinking`, go through as they are. */
export interface AnthropicMessagesOptions extends Settings {
  /** The official client, or its `beta`. It owns the key, the base URL, proxies and the retry of requests. */
  client: { messages: Pick<Messages, 'create'> | Pick<BetaMessages, 'create'> }
  /** Default: 16,384, and the thinking budget on top if there is one. */
  max_tokens?: number
  /** Anthropic's own tools. One that the client runs, such as `bash`, needs an agent's tool of its name. */
  tools?: Exclude<ToolUnion, Tool>[]
  /** Has the server hold the model to the schemas of tools. Default: off. */
  strict?: boolean
  /** Sends background calls in the API's own form, which Claude Opus 4.8 and later take. Default: off. */
  asyncTools?: boolean
  /** How Claude is asked to cache. `null` opts out. Default: for five minutes, if there are tools. */
  cache_control?: Params['cache_control']
  /** Asks for the input of a tool with `triggerFields` in pieces. Default: on. */
  eager_input_streaming?: boolean
  /** Names the server in hooks, and stands for its address in stored thinking. Default: `anthropic`. */
  provider?: string
  /** Fields of the request that the SDK has no type for. */
  extraBody?: Record<string, unknown>
}

/** A model on Anthropic's Messages API. */
export function anthropicMessages(options: AnthropicMessagesOptions): Model {
  const {
    client,
    provider = 'anthropic',
    strict = false,
    asyncTools = false,
    cache_control: cacheControl,
    eager_input_streaming: eagerInput = true,
    extraBody,
    tools: builtIn = [],
    tool_choice,
    ...settings
  } = options
  // Behind this API, a model whose name says nothing else is taken for Claude.
  const model = `anthropic/${settings.model}`
  const { defersTools } = modelFamily(model)
  const toTools = createTools(model, { strict, builtIn, asyncTools })
  const constrained = constrainSchemas(model, 'answer')
  // The beta endpoint takes all that the other does.
  const endpoint = client.messages as Pick<Messages, 'create'>
  const budget = settings.thinking?.type === 'enabled' ? settings.thinking.budget_tokens : 0
  // `client.beta` has no address of its own, but its endpoints know their client.
  const owner = (Reflect.get(endpoint, '_client') ?? client) as { baseURL?: string }
  const { baseURL = '' } = owner
  const origin = options.provider === undefined ? originOf(provider, baseURL) : { provider }
  const canRun = runsOnServer(builtIn, extraBody)

  function body(
    request: ModelRequest,
    form: RequestForm,
    paused: MessagesData | undefined,
  ): Params {
    const { instructions, output } = request
    const tools = toTools(request.tools, output && constrained(output), {
      eagerInput: eagerInput && form.eagerInput,
      defersTools: form.defersTools,
    })
    const asyncNames = asyncNamesOf(asyncTools ? tools : [])
    const messages = toMessages(request, { origin, model, asyncNames, canRun }, form)
    if (paused) {
      messages.push({
        role: 'assistant',
        content: wellFormed(paused.blocks) as ContentBlockParam[],
      })
    }
    const container = paused?.container ?? activeContainer(request, origin)
    const rest: Omit<Params, 'messages'> = {
      ...settings,
      max_tokens: settings.max_tokens ?? DEFAULT_MAX_TOKENS + budget,
      ...(instructions && { system: instructions }),
      ...(form.cache?.on === 'request' && { cache_control: form.cache.control }),
      ...(tools.length > 0 && { tools, tool_choice: toolChoiceFor(request, tool_choice) }),
      ...(container && {
        container:
          typeof settings.container === 'object'
            ? { ...settings.container, id: container }
            : container,
      }),
      ...(output && {
        output_config: {
          ...settings.output_config,
          format: { type: 'json_schema', schema: constrained(output) },
        },
      }),
      ...extraBody,
      stream: true,
    }
    return { messages, ...wellFormed(rest) }
  }

  const send = (request: ModelRequest, form: RequestForm) =>
    streamTurn({
      request,
      client: owner,
      createParser,
      decoder: (turn) =>
        new MessagesDecoder(turn, {
          origin,
          isStructured: request.output !== undefined,
          send: (paused, signal) =>
            endpoint.create(body(request, form, paused), { signal }).asResponse(),
        }),
    })

  const stream = adaptToServer(
    {
      model,
      modelId: settings.model,
      cacheControl,
      cacheOn: CLOUD.test(baseURL) ? 'message' : 'request',
      defersTools,
      hasReasoning: (message) => hasThinking(message, origin),
    },
    send,
  )
  const shown = [strict, builtIn, extraBody?.system, extraBody?.tools]
  // Only when on, so that the fingerprints in stored histories still hold.
  if (asyncTools) shown.push('asyncTools')
  return {
    provider,
    modelId: settings.model,
    stream: dropStaleThinking(
      { ...origin, model, key: MESSAGES_KEY, settings: shown, defersTools, withoutThinking },
      declineGuesses(settings.model, [options], stream),
    ),
  }
}
