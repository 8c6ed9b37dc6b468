import type { UIMessage } from 'ai'
import { answerIdOf, type AnswerMetadata } from '../chat/message.js'

/** The ids of one thread's messages that a load has brought, now or earlier. */
type Known = ReadonlySet<string>

export function statusOf(message: UIMessage | undefined): AnswerMetadata['status'] | undefined {
  return (message?.metadata as AnswerMetadata | undefined)?.status
}

/** The user's messages that the thread has neither stored nor answered. */
export function unsentOf<Message extends UIMessage>(shown: Message[], known: Known): Message[] {
  const ids = new Set(shown.map(({ id }) => id))
  return shown.filter(
    ({ id, role }) => role === 'user' && !known.has(id) && !ids.has(answerIdOf(id)),
  )
}

/** The stored messages, with those of the page that `keep` picks, each in its place. */
export function merge<Message extends UIMessage>(
  stored: Message[],
  shown: Message[],
  keep: (message: Message) => boolean,
): Message[] {
  const slots = new Map(stored.map((message) => [message.id, [message]]))
  const last: Message[] = []
  let next = last
  for (const message of shown.toReversed()) {
    const slot = slots.get(message.id)
    next = slot ?? next
    if (!keep(message)) continue
    if (slot) slot[0] = message
    else next.unshift(message)
  }
  return [...slots.values(), last].flat()
}
