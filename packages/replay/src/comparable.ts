import type { Message, ToolMessage } from '@forerun/runner'
import type { RecordedRequest } from './cassette.js'

/** What the runner adds to a timeout and to a repeated failure. Not every cassette has it. */
const ADVICE = /(?<= ms\.) It may have had an effect\.|\nThis same call has now failed .*/g

/** How a validator words a fault changes with its version, while the fault stays the same. */
const SCHEMA_FAULT =
  /^(The arguments do not fit the schema|The output of agent .*? does not fit its schema): .*/s

/**
 * A request without what may differ between a recording and its replay. Tools go by name, so their
 * order is no difference, and a difference names its tool.
 */
export function comparable({ instructions, tools, output, messages }: RecordedRequest) {
  const named = Object.fromEntries(
    tools.map(({ name, description, schema }) => [name, { description, schema }]),
  )
  const numbered = withNumberedCalls(messages.map(withoutRunnersNotes))
  return { instructions, tools: named, output, messages: withoutRejectedArguments(numbered) }
}

function withoutRunnersNotes(message: Message): Message {
  const trimmed = (content: ToolMessage['content']) =>
    typeof content === 'string' ? content.replace(SCHEMA_FAULT, '$1.').replace(ADVICE, '') : content
  if (message.role === 'user') return { role: 'user', content: trimmed(message.content) }
  if (message.role !== 'tool' || !message.isError) return message
  return { ...message, content: trimmed(message.content) }
}

/**
 * Puts each call's position in place of its id, in the call and in its result. Servers repeat ids
 * and the runner may rename them, so one conversation can come with different ones.
 */
function withNumberedCalls(messages: readonly Message[]): Message[] {
  const numbers = new Map<string, string>()
  let count = 0
  return messages.map((message) => {
    if (message.role === 'tool') {
      return { ...message, callId: numbers.get(message.callId) ?? message.callId }
    }
    if (message.role !== 'assistant' || !message.toolCalls) return message
    const toolCalls = message.toolCalls.map(({ modelCallId, ...call }) => {
      const callId = `call ${++count} of the history`
      numbers.set(call.callId, callId)
      return { ...call, callId }
    })
    return { ...message, toolCalls }
  })
}

/** How much of a rejected call the history holds depends on how soon the tool rejected it. */
function withoutRejectedArguments(messages: Message[]): Message[] {
  const rejected = new Set(messages.filter(isRejection).map(({ callId }) => callId))
  return messages.map((message) => {
    if (message.role !== 'assistant') return message
    const { providerData, toolCalls, ...rest } = message
    if (!toolCalls?.some(({ callId }) => rejected.has(callId))) return message
    const blanked = toolCalls.map((call) =>
      rejected.has(call.callId) ? { ...call, args: {} } : call,
    )
    return { ...rest, toolCalls: blanked }
  })
}

/** A message holds no error code, so this goes by the words of `ctx.reject`. */
function isRejection(message: Message): message is ToolMessage {
  if (message.role !== 'tool' || !message.isError) return false
  return typeof message.content === 'string' && message.content.startsWith('The call was rejected')
}
