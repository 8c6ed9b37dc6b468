// How a thread's stored messages look on a page. Every id follows from the thread's own, so that a
// page gets the same ones from any response and any process.

import type * as Wire from '@ag-ui/core'
import type { AssistantMessage, Message, ToolMessage } from '@forerun/runner'
import { publicCallFailure, publicFailure } from '@forerun/runner/http'
import { ownContent } from '@forerun/runner/journal'
import type { CallEnding, CallRef, MessageDetails } from '@forerun/threads'
import { writeContent } from '../content.js'
import { reasoningId } from '../message-writer.js'

/** A thread's message with its details. */
export type Entry = MessageDetails & { message: Message }

/** Which call of a thread is meant. */
export type CallKey = Pick<CallRef, 'messageId' | 'callId'>

/** A call's id on the page. A model may use its own id again in a later turn. */
export function wireCallId({ messageId, callId }: CallKey): string {
  return `${messageId}:${callId}`
}

/** The messages that a page shows. What the runner wrote for the model is left out. */
export function wireMessages(entries: Iterable<Entry>, showsOutput: boolean): Wire.Message[] {
  // By id, since a background call's end is both on its placeholder and in its late result.
  const messages = new Map<string, Wire.Message>()
  let last: Wire.Message | undefined
  for (const entry of entries) {
    for (last of toWire(entry, showsOutput)) messages.set(last.id, last)
    if (!entry.ending || !last) continue
    const forerun = { ...(last.metadata?.forerun as object), ending: publicEnding(entry.ending) }
    last.metadata = { forerun }
  }
  return [...messages.values()]
}

/** The call that a stored result belongs to, and how it ended, unless it still runs. */
export function resultIn(entry: Entry & { message: ToolMessage }): CallKey & { end?: CallEnding } {
  const { message, callMessageId: messageId = '', status = 'ok', rejected } = entry
  const call = { messageId, callId: message.resultOf ?? message.callId }
  if (message.running) return { ...call, end: entry.end }
  return { ...call, end: { status, content: ownContent(message), ...(rejected && { rejected }) } }
}

/** A call's result: what the model saw, or of an error as much as a client may know. */
export function wireResult(toolCallId: string, end: CallEnding): Wire.ToolMessage {
  const { status } = end
  const failure = status === 'ok' ? undefined : publicCallFailure(end)
  return {
    id: `${toolCallId}:result`,
    role: 'tool',
    toolCallId,
    content: failure ? failure.message : writeContent(end.content),
    metadata: { forerun: { status, ...(failure && { code: failure.code }) } },
  }
}

function toWire(entry: Entry, showsOutput: boolean): Wire.Message[] {
  const { id, message } = entry
  if (message.role === 'tool') {
    const { end, ...call } = resultIn({ ...entry, message })
    return end && entry.callMessageId ? [wireResult(wireCallId(call), end)] : []
  }
  if (entry.fromRunner) return []
  if (message.role === 'assistant') return wireTurn(id, message, showsOutput)
  return [{ id, role: 'user', content: writeContent(message.content) }]
}

function wireTurn(id: string, message: AssistantMessage, showsOutput: boolean): Wire.Message[] {
  const { content, reasoning } = message
  const toolCalls = message.toolCalls?.map(({ callId, toolName, args }): Wire.ToolCall => ({
    id: wireCallId({ messageId: id, callId }),
    type: 'function',
    function: { name: toolName, arguments: JSON.stringify(args) },
  }))
  const isJson = showsOutput && content.trimStart().startsWith('{')
  const text = isJson ? { content: '', metadata: { forerun: { json: content } } } : { content }
  const messages: Wire.Message[] = []
  if (reasoning) messages.push({ id: reasoningId(id), role: 'reasoning', content: reasoning })
  if (content || toolCalls) messages.push({ id, role: 'assistant', ...text, toolCalls })
  return messages
}

function publicEnding(ending: NonNullable<MessageDetails['ending']>): object {
  return ending.status === 'failed' ? { ...ending, error: publicFailure(ending.error) } : ending
}
