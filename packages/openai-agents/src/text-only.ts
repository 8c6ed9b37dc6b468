// Chat Completions takes only text from a tool. The SDK drops the rest without a word to the model,
// which would then speak of an image that it has never seen.

import { OpenAIChatCompletionsModel, type Model, type ModelRequest } from '@openai/agents'
import type { ResponseCalls } from './response-calls.js'

const NOTE = {
  type: 'input_text',
  text: '\n[An image or file was left out: this API takes only text from a tool.]\n',
} as const

/** The request, with a note for each image or PDF of a Forerun tool that cannot be sent. */
export function withTextOnlyResults(
  model: Model,
  request: ModelRequest,
  calls: ResponseCalls,
): ModelRequest {
  if (!(model instanceof OpenAIChatCompletionsModel) || typeof request.input === 'string')
    return request
  const input = request.input.map((item) => {
    if (item.type !== 'function_call_result' || !Array.isArray(item.output)) return item
    if (!calls.toolNamed(item.name)) return item
    return {
      ...item,
      output: item.output.map((part) => (part.type === 'input_text' ? part : NOTE)),
    }
  })
  return { ...request, input }
}
