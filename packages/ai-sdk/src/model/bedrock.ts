// What Bedrock's Converse API refuses, beyond the rules of the model's own family.

import type { FilePart, ModelMessage, TextPart, ToolResultPart, UserContent } from 'ai'

const text = (text: string): TextPart => ({ type: 'text', text })

/** The messages, as Converse takes them. */
export function forConverse(messages: ModelMessage[], hasTools: boolean): ModelMessage[] {
  return messages.map((message): ModelMessage => {
    if (message.role === 'user') return { ...message, content: withText(message.content) }
    if (message.role === 'tool') {
      const results = message.content.filter((part) => part.type === 'tool-result').map(notBlank)
      if (hasTools) return { ...message, content: results }
      return { role: 'user', content: results.flatMap(resultAsText) }
    }
    if (hasTools || message.role === 'system' || typeof message.content === 'string') return message
    // Converse takes calls only in a request with tools. The provider would drop them and their results.
    const content = message.content.map((part) =>
      part.type === 'tool-call'
        ? text(`[Called ${part.toolName} with ${JSON.stringify(part.input)}]`)
        : part,
    )
    return { ...message, content }
  })
}

/** A document needs a text beside it. */
function withText(content: UserContent): UserContent {
  if (typeof content === 'string' || content.some(({ type }) => type === 'text')) return content
  return [...content, text('(See the attachment.)')]
}

function notBlank(result: ToolResultPart): ToolResultPart {
  const { output } = result
  if (output.type !== 'text' || output.value.trim()) return result
  return { ...result, output: { type: 'text', value: '(No output.)' } }
}

function resultAsText({ toolName, output }: ToolResultPart): Exclude<UserContent, string> {
  const heading = text(`[The tool ${toolName} gave this result, which is not from the user:]`)
  if (output.type === 'text' || output.type === 'error-text') return [heading, text(output.value)]
  // `toSdkPart` writes parts that suit a result and a user's message alike.
  return [heading, ...(output.type === 'content' ? (output.value as (TextPart | FilePart)[]) : [])]
}
