import type { AssistantMessage, Json, JsonObject, ModelRequest, ToolCall } from '@forerun/runner'
import {
  answerResults,
  isLateTurn,
  modelFamily,
  NO_REASONING,
  portableHistory,
  providerDataOf,
  type Origin,
  type PortableTurn,
  type RequestForm,
} from '@forerun/runner/adapter'
import type { AssistantContent, ModelMessage, ToolCallPart } from 'ai'
import { toSdkPart } from '../content.js'
import { forConverse } from './bedrock.js'
import { markForCache } from './claude-options.js'
import { toResultMessages } from './results.js'

type Part = Exclude<AssistantContent, string>[number]

/** The key of this adapter in `providerData`. */
export const KEY = 'aiSdk'
const PORTABLE_ID = /^[\w-]{1,40}$/
/** Anthropic's provider sends only reasoning that has a signature. */
const STAND_IN_REASONING: Part = {
  type: 'reasoning',
  text: NO_REASONING,
  providerOptions: { anthropic: { signature: '' } },
}

/**
 * What a provider needs back of its own turn: the SDK's parts with their metadata, in order.
 * A call's arguments are left out, since the message holds them. `text` is the turn's text, if it
 * was made of several messages.
 */
export function toProviderData(
  response: ModelMessage[],
  origin: Origin,
  text: string | undefined,
): Json | undefined {
  const parts = response
    .flatMap(({ role, content }) => (role === 'assistant' && Array.isArray(content) ? content : []))
    .map((part) => (isOwnCall(part) ? { ...part, input: undefined } : part))
  const plain = (part: Part) =>
    (part.type === 'text' || isOwnCall(part)) && part.providerOptions === undefined
  if (parts.every(plain)) return undefined
  return JSON.parse(JSON.stringify({ [KEY]: { ...origin, parts, text } })) as Json
}

/** A turn's stored data without its reasoning, and what binds other parts to that, if it has any. */
export function withoutThinking(data: JsonObject): JsonObject | undefined {
  const parts = partsIn(data)
  const isSigned = (part: Part) => optionsOf(part).some(([, options]) => options.thoughtSignature)
  if (!parts.some((part) => part.type === 'reasoning' || isSigned(part))) return undefined
  const unbound = parts
    .filter(({ type }) => type !== 'reasoning')
    .map((part) => {
      if (part.type !== 'text' && !isOwnCall(part)) return part
      const options = optionsOf(part).map(([name, { itemId, thoughtSignature, ...rest }]) => [
        name,
        rest,
      ])
      return { ...part, providerOptions: Object.fromEntries(options) as JsonObject }
    })
  return { ...data, parts: unbound as Json[] }
}

/** Whether the server sent reasoning with a message, other than as an item that it keeps. */
export function hasReasoning(message: AssistantMessage, origin: Origin): boolean {
  const parts = partsIn(providerDataOf(message, KEY, origin))
  return parts.some((part) => part.type === 'reasoning' && !hasItemId(part))
}

/** A request's history, as the AI SDK takes it. */
export function toModelMessages(
  request: ModelRequest,
  { origin, model }: { origin: Origin; model: string },
  { cache, needsReasoning }: RequestForm,
): ModelMessage[] {
  const { takesBlankText } = modelFamily(model)
  const isSent = (part: Part) => takesBlankText || part.type !== 'text' || part.text.trim() !== ''
  const history = portableHistory(
    request,
    (callId, message) => PORTABLE_ID.test(callId) || !!providerDataOf(message, KEY, origin),
    model,
  )
  let messages: ModelMessage[] = []
  for (const entry of history) {
    if (entry.role === 'user') {
      const { content } = entry
      messages.push({
        role: 'user',
        content: typeof content === 'string' ? content : content.map(toSdkPart),
      })
      continue
    }
    const parts = assistantParts(entry, providerDataOf(entry.message, KEY, origin)).filter(isSent)
    // No API takes reasoning with nothing after it.
    while (parts.at(-1)?.type === 'reasoning') parts.pop()
    // Gemini and many chat templates refuse two assistant messages in a row.
    if (isLateTurn(entry) && messages.at(-1)?.role === 'assistant') {
      parts.unshift(...(messages.pop()?.content as Part[]))
    }
    if (parts.every(({ type }) => type === 'custom')) continue
    if (needsReasoning(entry) && !parts.some(({ type }) => type === 'reasoning')) {
      parts.unshift(STAND_IN_REASONING)
    }
    messages.push({ role: 'assistant', content: parts }, ...toResultMessages(entry.results, model))
  }
  if (origin.provider === 'amazon-bedrock')
    messages = forConverse(messages, request.tools.length > 0)
  if (cache?.on === 'message') messages = markForCache(messages, cache.control)
  return answerResults(messages, model)
}

/** The message decides the text and the calls, so that an app may edit its history. */
function assistantParts({ message, calls }: PortableTurn, data: JsonObject | undefined): Part[] {
  const kept = withoutHalfPairs(partsIn(data))
  const text = data?.text ?? kept.map((part) => (part.type === 'text' ? part.text : '')).join('')
  const sameText = text === message.content
  const left = new Map(calls)
  const take = (id: string) => {
    const call = left.get(id)
    left.delete(id)
    return call
  }
  const taken = new Map(kept.filter(isOwnCall).map((part) => [part, take(part.toolCallId)]))
  const edited = !sameText || [...taken.values()].includes(undefined)
  const parts = kept.flatMap((part): Part[] => {
    // OpenAI takes a reasoning item only together with the item that followed it.
    if (edited && part.type === 'reasoning' && hasItemId(part)) return []
    if (!isOwnCall(part)) return part.type !== 'text' || sameText ? [part] : []
    const call = taken.get(part)
    return call ? [{ ...part, ...toCallPart(call) }] : []
  })
  if (!sameText && message.content) {
    const firstCall = parts.findIndex(isOwnCall)
    parts.splice(firstCall < 0 ? parts.length : firstCall, 0, {
      type: 'text',
      text: message.content,
    })
  }
  return [...parts, ...Array.from(left.values(), toCallPart)]
}

/** Claude refuses a call of its own tools that has yet to run, once any other message follows. */
function withoutHalfPairs(parts: Part[]): Part[] {
  const has = (type: string, id: string) =>
    parts.some((part) => part.type === type && 'toolCallId' in part && part.toolCallId === id)
  return parts.filter((part) => {
    if (part.type === 'tool-result') return has('tool-call', part.toolCallId)
    return (
      part.type !== 'tool-call' || !part.providerExecuted || has('tool-result', part.toolCallId)
    )
  })
}

function partsIn(data: JsonObject | undefined): Part[] {
  return Array.isArray(data?.parts) ? (data.parts as unknown as Part[]) : []
}

function optionsOf(part: Part) {
  return Object.entries(('providerOptions' in part && part.providerOptions) || {})
}

function hasItemId(part: Part): boolean {
  return optionsOf(part).some(([, options]) => options.itemId)
}

function toCallPart({ callId, toolName, args }: ToolCall): ToolCallPart {
  return { type: 'tool-call', toolCallId: callId, toolName, input: args }
}

/** Whether it is a call that the runner answers, as against one that the provider ran. */
function isOwnCall(part: Part): part is ToolCallPart & { providerExecuted?: false } {
  return part.type === 'tool-call' && !part.providerExecuted
}
