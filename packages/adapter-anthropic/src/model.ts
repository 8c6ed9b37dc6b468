import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema'
import type {
  ContentBlockParam,
  MessageCreateParamsStreaming as Params,
  Messages,
  Tool,
  ToolUnion,
} from '@anthropic-ai/sdk/resources/messages'
import type { JsonObject, Model, ModelRequest } from '@forerun/runner'
import { convertSchemas, streamTurn } from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import { MessagesDecoder } from './decoder.js'
import { activeContainer, toMessages } from './messages.js'
import type { MessagesData } from './wire.js'

// Room for a tool call that writes a long file.
const DEFAULT_MAX_TOKENS = 16_384

type Settings = Omit<Params, 'messages' | 'system' | 'tools' | 'stream' | 'max_tokens'>

/** The options of `anthropicMessages`. Settings of the API, such as `thinking`, go through as they are. */
export interface AnthropicMessagesOptions extends Settings {
  /** The official client. It owns the key, the base URL, proxies and the retry of requests. */
  client: { messages: Pick<Messages, 'create'> }
  /** Default: 16,384, and the thinking budget on top if there is one. */
  max_tokens?: number
  /** Tools that the server runs itself, such as web search. */
  tools?: Exclude<ToolUnion, Tool>[]
  /** Has the server hold the model to the schemas of tools. Default: off. */
  strict?: boolean
  /** Names the server in hooks. Thinking goes back only under the same name. Default: `anthropic`. */
  provider?: string
  /** Fields of the request that the SDK has no type for. */
  extraBody?: Record<string, unknown>
}

function constrain(schema: JsonObject): JsonObject {
  // The SDK's helper closes every object, so the model could only ever leave a map empty.
  JSON.stringify(schema, (_key, value: JsonObject | null) => {
    if (value?.type === 'object' && value.additionalProperties && !value.properties) {
      throw new Error('An object cannot have free keys. Use an array of keys and values.')
    }
    return value
  })
  return transformJSONSchema(schema)
}

/** A model on Anthropic's Messages API. */
export function anthropicMessages(options: AnthropicMessagesOptions): Model {
  const {
    client,
    provider = 'anthropic',
    strict = false,
    extraBody,
    tools: serverTools = [],
    tool_choice,
    ...settings
  } = options
  const constrained = convertSchemas("Anthropic's structured outputs", constrain)
  const budget = settings.thinking?.type === 'enabled' ? settings.thinking.budget_tokens : 0

  function body(request: ModelRequest, paused: MessagesData | undefined): Params {
    const { instructions, output } = request
    const tools = request.tools.map((tool): ToolUnion => ({
      name: tool.name,
      description: tool.description,
      input_schema: { ...(strict ? constrained(tool) : tool.schema), type: 'object' },
      ...(strict && { strict }),
      // Without it, the server holds each value back until it is whole.
      ...(typeof tool.early === 'object' && { eager_input_streaming: true }),
    }))
    tools.push(...serverTools)
    const messages = toMessages(request, provider)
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

  return {
    provider,
    modelId: settings.model,
    stream: (request) =>
      streamTurn({
        request,
        client,
        createParser,
        decoder: (turn) =>
          new MessagesDecoder(turn, provider, (paused, signal) =>
            client.messages.create(body(request, paused), { signal }).asResponse(),
          ),
      }),
  }
}
