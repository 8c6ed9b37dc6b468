import type { UserMessage } from '@forerun/tool-context'
import { modelFamily, type ModelFamily } from './model-family.js'
import type { PortableTurn } from './portable-turn.js'

type Entry = UserMessage | PortableTurn

const GO_ON: UserMessage = { role: 'user', content: 'Continue.' }

/**
 * Puts a user's turn wherever the family needs one: first, last, and between two of the assistant's.
 * A model's second answer was asked for in the same way, so requests keep their prefix.
 */
export function withUserTurns(entries: Entry[], family: ModelFamily, structured: boolean): Entry[] {
  // An empty turn is not sent, and no server takes a request without messages.
  if (family.takesAnyOrder) return entries.every(isEmptyTurn) ? [GO_ON] : entries
  const ordered: Entry[] = []
  for (const entry of entries) {
    if (isBlank(entry)) continue
    const last = ordered.at(-1)
    if (entry.role === 'assistant' && (!last || (isUnanswered(last) && !mayJoin(entry, family)))) {
      ordered.push(GO_ON)
    }
    ordered.push(entry)
  }
  const last = ordered.at(-1)
  const prefills = family.takesPrefill && !structured
  if (!last || (isUnanswered(last) && !(prefills && isPrefill(last)))) ordered.push(GO_ON)
  return ordered
}

/** Puts an assistant's message between a result and a user's message, if the model needs one. */
export function answerResults<Sent extends { role: string }>(
  messages: Sent[],
  model: string,
): (Sent | { role: 'assistant'; content: string })[] {
  if (modelFamily(model).takesUserAfterResult) return messages
  return messages.flatMap((message, at) =>
    message.role === 'user' && messages[at - 1]?.role === 'tool'
      ? [{ role: 'assistant' as const, content: 'I have the results.' }, message]
      : [message],
  )
}

/** Whether it holds the `wait` calls that the runner wrote for late results. */
export function isLateTurn({ message, results }: PortableTurn): boolean {
  return !message.content && results[0]?.resultOf !== undefined
}

/** Whether a turn may go out as a part of the assistant's turn before it. */
function mayJoin(turn: PortableTurn, family: ModelFamily): boolean {
  // Adapters join a late turn to the last. Any other stays a turn of its own, which Gemini refuses.
  if (family.name === 'gemini') return isLateTurn(turn)
  return turn.message.providerData === undefined
}

function isUnanswered(entry: Entry | undefined): entry is PortableTurn {
  return entry?.role === 'assistant' && entry.results.length === 0
}

/** Text that the app wrote for the model to go on from. It may not end in white space. */
function isPrefill({ message: { content, reasoning, providerData } }: PortableTurn): boolean {
  return providerData === undefined && !reasoning && content === content.trimEnd()
}

function isEmptyTurn(entry: Entry): boolean {
  return isUnanswered(entry) && !entry.message.content
}

function isBlank(entry: Entry): boolean {
  if (entry.role === 'user') return typeof entry.content === 'string' && !entry.content.trim()
  const { content, providerData } = entry.message
  return (
    entry.calls.size + entry.results.length === 0 && providerData === undefined && !content.trim()
  )
}
