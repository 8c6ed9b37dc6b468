// A page shows all that lies between two of the user's messages as one answer, and a response can
// write to one answer at a time. So a call that runs in the background moves down to the latest
// answer until it ends, and only that answer ever has anything that is open.

import type { AssistantMessage, Message, ToolCall } from '@forerun/runner'
import { ownContent } from '@forerun/runner/journal'
import type { CallEnding, MessageDetails, ThreadState } from '@forerun/threads'
import { answerIdOf } from './message.js'

/** A thread's message with its details. */
export type Entry = MessageDetails & { message: Message }

/** A call of a stored message. */
export interface StoredCall extends ToolCall {
  messageId: string
  background?: true
  end?: CallEnding
}

/** A user's message, and what follows it up to the next. */
export interface Exchange {
  /** Only an imported history can begin without one. */
  user: Entry | undefined
  answerId: string
  /** The background calls of earlier answers that have ended here, or still run. */
  inherited: StoredCall[]
  turns: { id: string; message: AssistantMessage; calls: StoredCall[] }[]
  ending?: MessageDetails['ending']
  /** Whether the model's last words ended the run, so far as the messages show. */
  isConcluded: boolean
}

/** Servers may use a call's id again in a later turn. */
export function callKey(messageId: string, callId: string): string {
  return `${messageId} ${callId}`
}

/** Whether a thread has the user's message that this answer follows. */
export function hasAnswer({ details }: ThreadState, answerId: string): boolean {
  return details.some(({ id }) => answerIdOf(id) === answerId)
}

/** Groups a thread's stored messages as a page shows them. */
export function exchangesOf(entries: Iterable<Entry>): Exchange[] {
  const exchanges: Exchange[] = []
  /** The calls without a final result, each with the list that shows it. */
  const open = new Map<string, { call: StoredCall; shownIn: StoredCall[] }>()

  function begin(entry: Entry, user: Entry | undefined): Exchange {
    const inherited: StoredCall[] = []
    const before = exchanges.at(-1)
    for (const [key, { call, shownIn }] of open) {
      open.delete(key)
      if (!call.background) continue
      inherited.push(...shownIn.splice(shownIn.indexOf(call), 1))
      if (before) before.isConcluded = false
    }
    for (const call of inherited) {
      open.set(callKey(call.messageId, call.callId), { call, shownIn: inherited })
    }
    const exchange = {
      user,
      answerId: answerIdOf(entry.id),
      inherited,
      turns: [],
      isConcluded: false,
    }
    exchanges.push(exchange)
    return exchange
  }

  for (const entry of entries) {
    if (entry.queued) continue
    const { id, message } = entry
    const fromRunner = entry.fromRunner ?? (message.role === 'user' && message.fromRunner)
    const isUsers = message.role === 'user' && !fromRunner
    const exchange = isUsers ? begin(entry, entry) : (exchanges.at(-1) ?? begin(entry, undefined))
    exchange.ending = entry.ending ?? exchange.ending
    exchange.isConcluded = message.role === 'assistant' && !message.toolCalls?.length
    if (message.role === 'assistant' && !fromRunner) {
      const calls = (message.toolCalls ?? []).map((call) => ({ ...call, messageId: id }))
      for (const call of calls) open.set(callKey(id, call.callId), { call, shownIn: calls })
      exchange.turns.push({ id, message, calls })
    } else if (message.role === 'tool') {
      const key = callKey(entry.callMessageId ?? '', message.resultOf ?? message.callId)
      const { call } = open.get(key) ?? {}
      const { status = message.isError ? 'error' : 'ok', rejected, result } = entry
      if (call && message.running) Object.assign(call, { background: true, end: entry.end })
      else if (call) {
        call.end = { status, rejected, result, content: ownContent(message) }
        open.delete(key)
      }
    }
  }
  return exchanges
}
