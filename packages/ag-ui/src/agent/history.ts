import type * as Wire from '@ag-ui/core'
import type { Message, Tool, UserMessage } from '@forerun/runner'
import { badRequest, type RequestError } from '@forerun/runner/http'
import { checkContent, readUserContent } from '../content.js'
import { reasoningId } from '../message-writer.js'
import { isOuter, userMessagesIn } from '../request.js'
import { lateMessages, type LateResult } from './late-results.js'
import { readTurn, type Turn } from './read-turn.js'
import { withRefusedParts } from './refused-parts.js'
import type { RefusedPart, Sealer } from './seal.js'

/**
 * Makes a valid history of a client's messages. System and developer messages are left out, and so
 * are those of inner agents. A call in it is only ever shown to the model: it never runs.
 */
export async function readHistory(
  messages: Wire.Message[],
  sealer: Sealer,
  tools: readonly Tool[],
): Promise<Message[]> {
  const entries: (Wire.UserMessage | Turn)[] = []
  const turnOfCall = new Map<string, Turn>()
  const reasoning = new Map<string, string>()
  for (const message of messages.filter(isOuter)) {
    if (message.role === 'user') entries.push(message)
    else if (message.role === 'reasoning') reasoning.set(message.id, message.content)
    else if (message.role === 'tool') {
      turnOfCall.get(message.toolCallId)?.results.set(message.toolCallId, message)
    } else if (message.role === 'assistant') {
      const turn: Turn = { message, results: new Map() }
      for (const { id } of message.toolCalls ?? []) turnOfCall.set(id, turn)
      entries.push(turn)
    }
  }
  const places = new Map(
    entries.map((entry, at) => [('role' in entry ? entry : entry.message).id, at]),
  )
  const lateAfter: (LateResult[] | undefined)[] = []
  let history: Message[][] = []
  /** Results that the model never got. They follow the last turn of their run. */
  const undelivered: LateResult[] = []
  let refusedParts: RefusedPart[] = []
  for (const [at, entry] of entries.entries()) {
    if ('role' in entry) {
      history.push(lateMessages(undelivered.splice(0)), await readUserMessages([entry], sealer))
    } else {
      const id = reasoningId(entry.message.id)
      const { messages, late, before, ...notes } = await readTurn(
        entry,
        reasoning.get(id),
        sealer,
        tools,
      )
      refusedParts = notes.refusedParts ?? refusedParts
      if (before) history = [before]
      history.push(messages)
      // Or many messages with one id would multiply one long text.
      reasoning.delete(id)
      // If the client has dropped the message that a result came after, it follows its own turn.
      for (const result of late) {
        ;(lateAfter[Math.max(at, places.get(result.after) ?? at)] ??= []).push(result)
      }
    }
    const results = lateAfter[at] ?? []
    history.push(lateMessages(results.filter(({ batch }) => batch !== undefined)))
    for (const result of results) if (result.batch === undefined) undelivered.push(result)
  }
  return withRefusedParts([...history.flat(), ...lateMessages(undelivered)], refusedParts)
}

/**
 * Refuses a last message that cannot reach the model whole. Earlier ones are mended instead: the
 * client keeps what was refused, so to refuse it again would end the thread.
 */
export function checkLastMessage(messages: Wire.Message[]): void {
  const last = messages
    .filter(isOuter)
    .findLast(({ role }) => role === 'user' || role === 'assistant')
  if (!last) throw nothingToAnswer()
  if (last.role === 'user') checkContent(last.content)
  const calls = (last.role === 'assistant' && last.toolCalls) || []
  if (new Set(calls.map(({ id }) => id)).size < calls.length) {
    throw badRequest('An assistant message has two calls with the same id.')
  }
}

/** The refusal of a request without any message that counts. */
export function nothingToAnswer(): RequestError {
  return badRequest('There is no message for the agent to answer.')
}

/** What the user said after a message, apart from what the run has `heard`. */
export function userMessagesAfter(
  messages: Wire.Message[],
  messageId: string,
  heard: string[] = [],
): Wire.UserMessage[] {
  const at = messages.findIndex(({ id }) => id === messageId)
  const known = new Set(heard)
  return at < 0 ? [] : userMessagesIn(messages.slice(at)).filter(({ id }) => !known.has(id))
}

/** A user's messages as a run takes them, without those that a guardrail has refused. */
export async function readUserMessages(
  messages: Wire.UserMessage[],
  sealer: Sealer,
): Promise<UserMessage[]> {
  const read: UserMessage[] = []
  for (const message of messages) {
    const { refused, filesRefused } = await sealer.open(message)
    if (!refused)
      read.push({ role: 'user', content: readUserContent(message.content, !filesRefused) })
  }
  return read
}
