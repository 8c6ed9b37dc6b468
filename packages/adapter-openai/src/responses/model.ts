import type { Model, ModelRequest } from '@forerun/runner'
import { streamTurn } from '@forerun/runner/adapter'
import { createParser } from 'eventsource-parser'
import type {
  ResponseCreateParamsStreaming as Params,
  Tool,
} from 'openai/resources/responses/responses'
import type { CommonOptions } from '../options.js'
import { createSchemas } from '../strict/schemas.js'
import { ResponsesDecoder } from './decoder.js'
import { responsesInput } from './input.js'

type Settings = Omit<
  Params,
  'model' | 'input' | 'instructions' | 'tools' | 'stream' | 'conversation'
>

/** The options of `openaiResponses`. Settings of the API, such as `reasoning`, go through as they are. */
export interface OpenAIResponsesOptions extends CommonOptions, Settings {
  model: NonNullable<Params['model']>
  /** Tools that the server runs itself, such as `{ type: 'web_search' }`. */
  tools?: Exclude<Tool, { type: 'function' | 'custom' }>[]
}

/** A model on OpenAI's Responses API. */
export function openaiResponses(options: OpenAIResponsesOptions): Model {
  const {
    client,
    provider = 'openai',
    strict = false,
    extraBody,
    tools: serverTools = [],
    tool_choice,
    parallel_tool_calls,
    ...settings
  } = options
  const schemas = createSchemas(strict)

  function body(request: ModelRequest): Params {
    const { instructions, output } = request
    const tools = request.tools.map((tool): Tool => ({
      type: 'function',
      name: tool.name,
      description: tool.description,
      parameters: schemas.send(tool),
      // Left out, the server turns it on, and optional fields become required.
      strict,
    }))
    tools.push(...serverTools)
    return {
      ...settings,
      instructions,
      input: responsesInput(request, provider),
      ...(tools.length > 0 && { tools, tool_choice, parallel_tool_calls }),
      ...(output && {
        text: {
          ...settings.text,
          format: { type: 'json_schema', name: output.name, schema: schemas.send(output), strict },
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
          new ResponsesDecoder(turn, {
            request,
            provider,
            schemas,
            maxTokens: settings.max_output_tokens ?? Infinity,
            send: (signal) => client.responses.create(body(request), { signal }).asResponse(),
          }),
      }),
  }
}
