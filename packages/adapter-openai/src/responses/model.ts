import type { Model, ModelRequest, ModelTool } from '@forerun/runner'
import {
  adaptToServer,
  declineGuesses,
  dropStaleThinking,
  modelFamily,
  streamTurn,
  toolChoiceFor,
  wellFormed,
  type RequestForm,
} from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import type {
  ResponseCreateParamsStreaming as Params,
  Tool,
} from 'openai/resources/responses/responses'
import { isOpenAI, originFor, type CommonOptions } from '../options.js'
import { createSchemas } from '../strict/schemas.js'
import { skipIdleRequests } from './async-calls.js'
import { ResponsesDecoder } from './decoder.js'
import { responsesInput, withoutThinking } from './input.js'
import { checkServerTools } from './server-tools.js'
import { clientsFor } from './socket/transport.js'
import { RESPONSES_KEY } from './wire.js'

const REASONING_MODEL = /^(o\d|gpt-[5-9](?!.*-chat))/

/** The fields of the SDK's request that are yours to set. */
export type Settings = Omit<
  Params,
  'model' | 'input' | 'instructions' | 'tools' | 'stream' | 'conversation'
>

/** The options of `openaiResponses`. Settings of the API, such as `reasoning`, go through as they are. */
export interface OpenAIResponsesOptions extends CommonOptions, Settings {
  model: NonNullable<Params['model']>
  /** Sends background calls in the API's own form, which GPT-6 and later take. Default: off. */
  asyncTools?: boolean
  /** Tools that the server runs itself, such as `{ type: 'web_search' }`. One that waits for the client is refused. */
  tools?: Exclude<Tool, { type: 'function' | 'custom' }>[]
  /** With `websocket`, a run keeps a socket and sends only what is new. It needs `ws`. Default: `http`. */
  transport?: 'http' | 'websocket'
}

/** A model on OpenAI's Responses API. */
export function openaiResponses(options: OpenAIResponsesOptions): Model {
  const {
    client: given,
    transport = 'http',
    provider = 'openai',
    strict = false,
    pdf,
    cache_control: cacheControl,
    asyncTools = false,
    extraBody,
    tools: serverTools = [],
    tool_choice,
    parallel_tool_calls,
    ...settings
  } = options
  checkServerTools(serverTools)
  const { model } = settings
  const origin = originFor(options)
  const clientFor = clientsFor(transport, given)
  const stored = (extraBody?.store ?? settings.store) !== false
  // Only then can reasoning go back, but a model that does not reason refuses to be asked.
  if (!stored && (settings.reasoning || REASONING_MODEL.test(settings.model))) {
    settings.include = [
      ...new Set([...(settings.include ?? []), 'reasoning.encrypted_content' as const]),
    ]
  }
  const schemas = createSchemas(strict, settings.model)

  const toTool = (tool: ModelTool): Tool => ({
    type: 'function',
    name: tool.name,
    description: tool.description,
    parameters: schemas.send(tool),
    // Left out, the server turns it on, and optional fields become required.
    strict,
    ...(asyncTools && tool.background && { async: true }),
  })

  function body(request: ModelRequest, { cache, defersTools }: RequestForm): Params {
    const { instructions, output } = request
    const tools = request.tools.filter((tool) => !(defersTools && tool.deferred)).map(toTool)
    tools.push(...serverTools)
    const rest: Params = {
      ...settings,
      instructions,
      // Gateways have no mark for a message in this API.
      ...(cache?.on === 'request' && { cache_control: cache.control }),
      ...(tools.length > 0 && {
        tools,
        tool_choice: toolChoiceFor(request, tool_choice),
        parallel_tool_calls,
      }),
      ...(output && {
        text: {
          ...settings.text,
          format: { type: 'json_schema', name: output.name, schema: schemas.send(output), strict },
        },
      }),
      ...extraBody,
      stream: true,
    }
    const input = responsesInput(request, {
      origin,
      model,
      stored,
      pdf,
      asyncTools,
      defersTools,
      toTool,
    })
    return { input, ...wellFormed(rest) }
  }

  function send(request: ModelRequest, form: RequestForm) {
    const client = clientFor(request)
    return streamTurn({
      request,
      client,
      createParser,
      decoder: (turn) =>
        new ResponsesDecoder(turn, {
          request,
          origin,
          schemas,
          maxTokens: settings.max_output_tokens ?? Infinity,
          send: (signal) => client.responses.create(body(request, form), { signal }).asResponse(),
        }),
    })
  }

  // Another server may drop the item that adds a tool, and the model would never see that tool.
  const defersTools = isOpenAI(options) && modelFamily(model).defersTools
  const adapted = adaptToServer({ model, modelId: model, cacheControl, defersTools }, send)
  const stream = declineGuesses(model, [options], adapted)
  return {
    provider,
    modelId: model,
    stream: dropStaleThinking(
      { ...origin, model, key: RESPONSES_KEY, settings: [strict, serverTools], withoutThinking },
      asyncTools ? skipIdleRequests(origin, stream) : stream,
    ),
  }
}
