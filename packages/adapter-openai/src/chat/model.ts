import type { Model, ModelRequest } from '@forerun/runner'
import {
  adaptToServer,
  declineGuesses,
  dropStaleThinking,
  streamTurn,
  toolChoiceFor,
  wellFormed,
  type RequestForm,
} from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import type { ChatCompletionCreateParamsStreaming as Params } from 'openai/resources/chat/completions'
import { originFor, type CommonOptions } from '../options.js'
import { createSchemas } from '../strict/schemas.js'
import { ChatDecoder } from './decoder.js'
import { chatMessages, hasReasoning, withoutThinking } from './messages.js'
import { CHAT_KEY } from './wire.js'

/** The fields of the SDK's request that are yours to set. */
export type Settings = Omit<
  Params,
  'messages' | 'tools' | 'stream' | 'n' | 'functions' | 'function_call'
>

/** The options of `openaiChat`. Settings of the API, such as `temperature`, go through as they are. */
export interface OpenAIChatOptions extends CommonOptions, Settings {
  /** For a server that repeats all the arguments so far in each chunk. Default: off. */
  cumulativeArguments?: boolean
}

/** A model on Chat Completions, at OpenAI or any compatible server. */
export function openaiChat(options: OpenAIChatOptions): Model {
  const {
    client,
    model,
    provider = 'openai',
    strict = false,
    cumulativeArguments = false,
    pdf,
    cache_control: cacheControl,
    extraBody,
    tool_choice,
    parallel_tool_calls,
    stream_options,
    ...settings
  } = options
  const origin = originFor(options)
  const schemas = createSchemas(strict, model)

  function body(request: ModelRequest, form: RequestForm): Params {
    const { tools, output } = request
    const rest: Omit<Params, 'messages'> = {
      model,
      ...settings,
      ...(form.cache?.on === 'request' && { cache_control: form.cache.control }),
      // The API refuses an empty list of tools, and settings for tools without one.
      ...(tools.length > 0 && {
        tools: tools.map((tool) => ({
          type: 'function',
          function: {
            name: tool.name,
            description: tool.description,
            parameters: schemas.send(tool),
            strict,
          },
        })),
        tool_choice: toolChoiceFor(request, tool_choice),
        parallel_tool_calls,
      }),
      ...(output && {
        response_format: {
          type: 'json_schema',
          json_schema: { name: output.name, schema: schemas.send(output), strict },
        },
      }),
      ...(stream_options !== null &&
        form.asksForUsage && {
          stream_options: { include_usage: true, ...stream_options },
        }),
      ...extraBody,
      stream: true,
    }
    return { messages: chatMessages(request, { origin, model, pdf }, form), ...wellFormed(rest) }
  }

  const send = (request: ModelRequest, form: RequestForm) =>
    streamTurn({
      request,
      client,
      createParser,
      decoder: (turn) =>
        new ChatDecoder(turn, {
          request,
          origin,
          schemas,
          cumulativeArguments,
          send: (signal) =>
            client.chat.completions.create(body(request, form), { signal }).asResponse(),
        }),
    })

  const stream = adaptToServer(
    {
      model,
      modelId: model,
      cacheControl,
      hasReasoning: (message) => hasReasoning(message, origin),
    },
    send,
  )
  return {
    provider,
    modelId: model,
    stream: dropStaleThinking(
      { ...origin, model, key: CHAT_KEY, settings: strict, withoutThinking },
      declineGuesses(model, [options], stream),
    ),
  }
}
