// Rough token counts, for when a server reports none. A tokenizer would be larger than the runner,
// and right for one family of models only.

import type { ContentPart, Message } from '@forerun/tool-context'
import type { ModelRequest, ModelTool } from '../model/model.js'

const CHARACTERS_PER_TOKEN = 4
/** About what providers count for an image of their largest size. */
const IMAGE_TOKENS = 1600
/** The role and the separators around each message. */
const FRAMING_TOKENS = 4

const counted = new WeakMap<object, number>()
/** The histories that were last counted, each by its last message. */
const histories = new WeakMap<Message, { messages: readonly Message[]; tokens: number }>()

/** The tokens in so many characters of ordinary text. */
export function tokensIn(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN)
}

/** The input tokens of a request. */
export function estimateRequest(
  request: Pick<ModelRequest, 'instructions' | 'messages' | 'output'> & {
    tools: readonly Pick<ModelTool, 'name' | 'description' | 'schema'>[]
  },
): number {
  const { instructions = '', messages, tools, output } = request
  let tokens = estimateText(instructions) + (output ? estimateJson(output.schema) : 0)
  for (const { name, description = '', schema } of tools) {
    tokens += estimateText(name + description) + once(schema, estimateJson)
  }
  return tokens + estimateHistory(messages)
}

/** It goes on from the last request's count, or a long run would take quadratic time. */
function estimateHistory(messages: readonly Message[]): number {
  const end = messages.findLast((message) => histories.has(message))
  const last = end && histories.get(end)
  if (end) histories.delete(end)
  const known = last?.messages.every((message, at) => message === messages[at]) ? last : undefined
  let tokens = known?.tokens ?? 0
  for (const message of messages.slice(known?.messages.length)) tokens += estimateMessage(message)
  const newest = messages.at(-1)
  if (newest) histories.set(newest, { messages: messages.slice(), tokens })
  return tokens
}

/** The tokens of one message of a history. */
export function estimateMessage(message: Message): number {
  return once(message, ({ content }) => {
    const calls = message.role === 'assistant' ? message.toolCalls : undefined
    const parts = typeof content === 'string' ? [estimateText(content)] : content.map(estimatePart)
    return parts.reduce(
      (sum, tokens) => sum + tokens,
      FRAMING_TOKENS + (calls ? estimateJson(calls) : 0),
    )
  })
}

function estimatePart(part: ContentPart): number {
  if (part.type === 'text') return estimateText(part.text)
  if (part.type === 'image') return IMAGE_TOKENS
  const bytes = (part.data.length * 3) / 4
  // Most of a PDF is fonts and pictures. A page of some 50 KB costs about as much as an image.
  if (/pdf/i.test(part.mediaType)) return Math.ceil(bytes / 50_000) * IMAGE_TOKENS
  return tokensIn(bytes)
}

function estimateJson(value: object): number {
  return estimateText(JSON.stringify(value))
}

/** In scripts such as Chinese, each character is about one token. */
function estimateText(text: string): number {
  const wide = text.length - text.replace(/[\u0800-\uffff]+/g, '').length
  return wide + tokensIn(text.length - wide)
}

/** Each turn sends the same messages and schemas again. */
function once<T extends object>(value: T, count: (value: T) => number): number {
  const tokens = counted.get(value) ?? count(value)
  counted.set(value, tokens)
  return tokens
}
