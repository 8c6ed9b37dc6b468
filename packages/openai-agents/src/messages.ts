import {
  fitFiles,
  type JsonObject,
  type Message,
  type ToolCall,
  type ToolMessage,
} from '@forerun/tool-context'
import type { AgentInputItem, AgentOutputItem, ToolCallOutputContent } from '@openai/agents'

/** The text, calls and results of the SDK's items, for `ctx.messages`. */
export function toHistory(input: string | readonly AgentInputItem[]): Message[] {
  if (typeof input === 'string') return [{ role: 'user', content: input }]
  const history: Message[] = []
  for (const item of input) {
    if (item.type === 'function_call') {
      const call: ToolCall = {
        callId: item.callId,
        toolName: item.name,
        args: parseArguments(item.arguments) ?? {},
      }
      const last = history.at(-1)
      if (last?.role === 'assistant') (last.toolCalls ??= []).push(call)
      else history.push({ role: 'assistant', content: '', toolCalls: [call] })
    } else if (item.type === 'function_call_result') {
      const { callId, name: toolName, output } = item
      history.push({ role: 'tool', callId, toolName, content: textOf(output) })
    } else if ('role' in item && item.role !== 'system') {
      history.push({ role: item.role, content: textOf(item.content) })
    }
  }
  return history
}

/** A result, in the form that the SDK takes from a tool. */
export function toOutput(result: ToolMessage): string | ToolCallOutputContent[] {
  const content = fitFiles(result)
  if (typeof content === 'string') return content
  return content.map((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text }
    if (part.type === 'file') {
      const { data, mediaType, filename = '' } = part
      return { type: 'file', file: { data, mediaType, filename } }
    }
    const image = 'url' in part ? part.url : { data: part.data, mediaType: part.mediaType }
    return { type: 'image', image }
  })
}

/** The arguments, if the text is a JSON object. */
export function parseArguments(text = ''): JsonObject | undefined {
  try {
    const args: unknown = JSON.parse(text)
    return isObject(args) ? (args as JsonObject) : undefined
  } catch {
    return undefined
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function refuses(output: readonly AgentOutputItem[]): boolean {
  return output.some(
    (item) =>
      item.type === 'message' &&
      item.role === 'assistant' &&
      item.content.some(({ type }) => type === 'refusal'),
  )
}

function textOf(content: string | object | readonly object[]): string {
  if (typeof content === 'string') return content
  const parts: readonly { text?: unknown }[] = [content].flat()
  return parts.map(({ text }) => (typeof text === 'string' ? text : '')).join('')
}
