// A snapshot as the events that would have led to it. So a page that listens to events misses
// nothing that happened before its response began, and one writer serves both.

import type { LiveCall, ReplySoFar, ThreadEvent, ThreadSnapshot } from '@forerun/threads'
import { resultIn, wireCallId, type Entry } from './wire-messages.js'

/** The events for some stored messages, and then for what the run is doing. */
export function* replay(entries: Entry[], snapshot: ThreadSnapshot): Generator<ThreadEvent> {
  for (const entry of entries) yield* storedEvents(entry)
  if (snapshot.reply) yield* replyEvents(snapshot.reply)
  const inBackground = new Set(
    snapshot.messages.map((message, at) => {
      const messageId = snapshot.details[at]?.callMessageId ?? ''
      return message.role === 'tool' && message.running && wireCallId({ ...message, messageId })
    }),
  )
  for (const call of snapshot.calls) yield* callEvents(call, inBackground.has(wireCallId(call)))
  // Inner calls end before the call that they serve.
  for (const { end, ...call } of snapshot.calls.toReversed()) {
    if (end) yield { ...call, ...end, type: 'tool-end' }
  }
  yield { type: 'pending', pending: snapshot.pending }
}

function* storedEvents(entry: Entry): Generator<ThreadEvent> {
  const { id: messageId, message } = entry
  if (message.role === 'assistant' && !entry.fromRunner) {
    const { content: text, reasoning = '', toolCalls = [] } = message
    const calls = toolCalls.map((call) => ({ ...call, argsText: JSON.stringify(call.args) }))
    yield* replyEvents({ messageId, text, reasoning, calls })
  } else if (message.role === 'tool') {
    const { end, ...call } = resultIn({ ...entry, message })
    if (end) yield { type: 'tool-end', toolName: message.toolName, ...call, ...end }
  }
  yield { type: 'message', ...entry }
}

function* replyEvents({ messageId, text, reasoning, calls }: ReplySoFar): Generator<ThreadEvent> {
  if (reasoning) yield { type: 'reasoning-delta', messageId, delta: reasoning }
  if (text) yield { type: 'text-delta', messageId, delta: text }
  for (const { callId, toolName, argsText: delta } of calls) {
    yield { type: 'tool-call-start', messageId, callId, toolName }
    if (delta) yield { type: 'tool-call-delta', messageId, callId, delta }
  }
}

function* callEvents(call: LiveCall, isInBackground: boolean): Generator<ThreadEvent> {
  const { args, attempt, progress: data, text, end, ...ref } = call
  if (ref.parentCallId) yield { type: 'tool-call-start', ...ref, args }
  if (attempt === undefined) return
  yield { type: 'tool-start', ...ref, attempt }
  if (isInBackground) yield { type: 'tool-background', ...ref }
  if (data !== undefined) yield { type: 'tool-progress', ...ref, attempt, data }
  if (text)
    yield { type: 'text-delta', messageId: ref.messageId, parentCallId: ref.callId, delta: text }
}
