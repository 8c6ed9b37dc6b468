import type { Messages as BetaMessages } from '@anthropic-ai/sdk/resources/beta/messages'
import type {
  ContentBlockParam,
  MessageCreateParamsStreaming as Params,
  Messages,
  Tool,
  ToolUnion,
} from '@anthropic-ai/sdk/resources/messages'
import type { Model, ModelRequest } from '@forerun/runner'
import { dropStaleThinking, streamTurn, wellFormed } from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import { MessagesDecoder } from './decoder.js'
import { activeContainer, toMessages, withoutThinking } from './messages.js'
import { asyncNamesOf, constrainSchemas, createTools } from './tools.js'
import { MESSAGES_KEY, type MessagesData } from './wire.js'

// Room for a tool call that writes a long file.
const DEFAULT_MAX_TOKENS = 16_384

/** The fields of the SDK's request that are yours to set. */
export type Settings = Omit<Params, 'messages' | 'system' | 'tools' | 'stream' | 'max_tokens'>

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
  /** Names the server in hooks. Thinking goes back only under the same name. Default: `anthropic`. */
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
    extraBody,
    tools: builtIn = [],
    tool_choice,
    ...settings
  } = options
  // Behind this API, a model whose name says nothing else is taken for Claude.
  const model = `anthropic/${settings.model}`
  const toTools = createTools(model, { strict, builtIn, asyncTools })
  const constrained = constrainSchemas(model, 'answer')
  // The beta endpoint takes all that the other does.
  const endpoint = client.messages as Pick<Messages, 'create'>
  const budget = settings.thinking?.type === 'enabled' ? settings.thinking.budget_tokens : 0

  function body(request: ModelRequest, paused: MessagesData | undefined): Params {
    const { instructions, output } = request
    const tools = toTools(request.tools, output && constrained(output))
    const asyncNames = asyncNamesOf(asyncTools ? tools : [])
    const messages = toMessages(request, { provider, model, asyncNames })
    if (paused) messages.push({ role: 'assistant', content: paused.blocks as ContentBlockParam[] })
    const container = paused?.container ?? activeContainer(request, provider)
    return {
      ...settings,
      max_tokens: settings.max_tokens ?? DEFAULT_MAX_TOKENS + budget,
      ...(instructions && { system: instructions }),
      messages,
      ...(tools.length > 0 && { tools, tool_choice }),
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
  }

  const stream = (request: ModelRequest) =>
    streamTurn({
      request,
      client,
      createParser,
      decoder: (turn) =>
        new MessagesDecoder(turn, provider, (paused, signal) =>
          endpoint.create(wellFormed(body(request, paused)), { signal }).asResponse(),
        ),
    })

  const shown = [strict, builtIn, extraBody?.system, extraBody?.tools]
  // Only when on, so that the fingerprints in stored histories still hold.
  if (asyncTools) shown.push('asyncTools')
  return {
    provider,
    modelId: settings.model,
    stream: dropStaleThinking(
      { model, key: MESSAGES_KEY, provider, settings: shown, withoutThinking },
      stream,
    ),
  }
}
