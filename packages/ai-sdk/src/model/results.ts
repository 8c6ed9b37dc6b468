import type { ContentPart, ToolMessage } from '@forerun/runner'
import type { ModelMessage } from 'ai'
import { toSdkOutput, toSdkPart } from '../content.js'

// Chat Completions takes only text from a tool, so its providers would send the base64 as JSON.
// For Gemini before 3, Google's would send each text part as a result of its own.
const TEXT_ONLY = /^[^./]+\.chat\/|^google\..*gemini-[12]/

/** The results of one turn, as the AI SDK takes them. `model` is the provider and the model's id. */
export function toResultMessages(results: ToolMessage[], model: string): ModelMessage[] {
  if (results.length === 0) return []
  const textOnly = TEXT_ONLY.test(model)
  const content = results.map(({ callId, toolName, content, isError }) => ({
    type: 'tool-result' as const,
    toolCallId: callId,
    toolName,
    output: toSdkOutput(textOnly ? textOf(content) : content, isError),
  }))
  const shown = textOnly ? results.flatMap(attachmentsOf).map(toSdkPart) : []
  return [
    { role: 'tool', content },
    ...(shown.length > 0 ? [{ role: 'user' as const, content: shown }] : []),
  ]
}

function textOf(content: ToolMessage['content']): string {
  if (typeof content === 'string') return content
  return content
    .map((part) => (part.type === 'text' ? part.text : `[${part.type}, shown below]`))
    .join('\n')
}

function attachmentsOf({ callId, toolName, content }: ToolMessage): ContentPart[] {
  const attached = typeof content === 'string' ? [] : content.filter(({ type }) => type !== 'text')
  if (attached.length === 0) return []
  return [{ type: 'text', text: `Attached to the result of ${toolName} (${callId}):` }, ...attached]
}
