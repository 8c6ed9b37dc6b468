import type { Json, ModelRequest, ToolCall } from '@forerun/runner'
import { portableHistory, providerDataOf, type PortableTurn } from '@forerun/runner/adapter'
import type { AssistantContent, ModelMessage, ToolCallPart } from 'ai'
import { toSdkOutput, toSdkPart } from '../content.js'

type Part = Exclude<AssistantContent, string>[number]

const KEY = 'aiSdk'
const PORTABLE_ID = /^[\w-]{1,40}$/

/**
 * What a provider needs back of its own turn: the SDK's parts with their metadata, in order.
 * A call's arguments are left out, since the message holds them.
 */
export function toProviderData(response: ModelMessage[], provider: string): Json | undefined {
  const parts = response
    .flatMap(({ role, content }) => (role === 'assistant' && Array.isArray(content) ? content : []))
    .map((part) => (isOwnCall(part) ? { ...part, input: undefined } : part))
  const plain = (part: Part) =>
    (part.type === 'text' || isOwnCall(part)) && part.providerOptions === undefined
  if (parts.every(plain)) return undefined
  return JSON.parse(JSON.stringify({ [KEY]: { provider, parts } })) as Json
}

/** A request's history, as the AI SDK takes it. */
export function toModelMessages(request: ModelRequest, provider: string): ModelMessage[] {
  const history = portableHistory(
    request,
    (callId, message) => PORTABLE_ID.test(callId) || !!providerDataOf(message, KEY, provider),
  )
  return history.flatMap((entry): ModelMessage[] => {
    if (entry.role === 'user') {
      const { content } = entry
      return [
        { role: 'user', content: typeof content === 'string' ? content : content.map(toSdkPart) },
      ]
    }
    const parts = assistantParts(entry, provider)
    const results = entry.results.map(({ callId, toolName, content, isError }) => ({
      type: 'tool-result' as const,
      toolCallId: callId,
      toolName,
      output: toSdkOutput(content, isError),
    }))
    return [
      ...(parts.length > 0 ? [{ role: 'assistant' as const, content: parts }] : []),
      ...(results.length > 0 ? [{ role: 'tool' as const, content: results }] : []),
    ]
  })
}

/** The message decides the text and the calls, so that an app may edit its history. */
function assistantParts({ message, calls }: PortableTurn, provider: string): Part[] {
  const stored = providerDataOf(message, KEY, provider)?.parts
  const kept = Array.isArray(stored) ? (stored as unknown as Part[]) : []
  const sameText =
    kept.map((part) => (part.type === 'text' ? part.text : '')).join('') === message.content
  const left = new Map(calls)
  const parts = kept.flatMap((part): Part[] => {
    if (!isOwnCall(part)) return part.type !== 'text' || sameText ? [part] : []
    const call = left.get(part.toolCallId)
    left.delete(part.toolCallId)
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

function toCallPart({ callId, toolName, args }: ToolCall): ToolCallPart {
  return { type: 'tool-call', toolCallId: callId, toolName, input: args }
}

/** Whether it is a call that the runner answers, as against one that the provider ran. */
function isOwnCall(part: Part): part is ToolCallPart & { providerExecuted?: false } {
  return part.type === 'tool-call' && !part.providerExecuted
}
