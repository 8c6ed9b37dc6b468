import type { Message } from '@forerun/runner'
import type { StoredMessage } from './layout.js'

/** Gives the messages of a history from elsewhere the details that a run would have given them. */
export function importedMessages(messages: readonly Message[]): StoredMessage[] {
  const prefix = crypto.randomUUID()
  /** The id of the latest message that has made each call. */
  const callers = new Map<string, string>()
  return messages.map((message, position) => {
    const id = `${prefix}-m${position}`
    if (message.role === 'user')
      return { id, message, ...(message.fromRunner && { fromRunner: true }) }
    if (message.role === 'assistant') {
      for (const { callId } of message.toolCalls ?? []) callers.set(callId, id)
      const next = messages[position + 1]
      const carriesLateResult = next?.role === 'tool' && next.resultOf !== undefined
      return { id, message, ...(carriesLateResult && { fromRunner: true }) }
    }
    const callMessageId = callers.get(message.resultOf ?? message.callId)
    const status = message.isError ? 'error' : 'ok'
    return { id, message, callMessageId, ...(!message.running && { status }) }
  })
}
