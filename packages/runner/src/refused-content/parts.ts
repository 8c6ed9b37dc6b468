// The parts of a history that a server may refuse, and the notes that stand for them.

import type { ContentPart, Message, TextPart } from '@forerun/tool-context'

const SHOWN_TEXT = 2000

/** Where a part is: the index of its message, and its own. Plain text is part 0. */
export type Place = [message: number, part: number]

export function partsOf({ role, content }: Message): ContentPart[] {
  if (role === 'assistant') return []
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content
}

export function payloadOf(part: ContentPart): string {
  return part.type === 'text' ? part.text : 'url' in part ? part.url : part.data
}

/** How many messages at the start of each run's history are known to have no marked part. */
const unmarked = new WeakMap<readonly Message[], number>()

/** Whether a run's history has a marked part. It reads only the messages that are new. */
export function hasRefusedParts(history: readonly Message[]): boolean {
  const isMarked = ({ content }: Message) =>
    typeof content !== 'string' && content.some((part) => part.refusedBy)
  if (history.slice(unmarked.get(history)).some(isMarked)) return true
  unmarked.set(history, history.length)
  return false
}

/** The places of the parts that this model's server has refused before. */
export function placesRefusedBy(messages: readonly Message[], model: string): Place[] {
  const places: Place[] = []
  messages.forEach(({ content }, at) => {
    if (typeof content === 'string') return
    content.forEach(({ refusedBy }, index) => {
      if (Array.isArray(refusedBy) && refusedBy.includes(model)) places.push([at, index])
    })
  })
  return places
}

/** The messages with a note in each of these places. */
export function withNotes(messages: readonly Message[], places: Place[]): readonly Message[] {
  return places.length > 0 ? replaceParts(messages, places, noteFor) : messages
}

/** The messages with these parts marked, so that later requests to the model leave them out. */
export function markRefused(messages: Message[], places: Place[], model: string): Message[] {
  return replaceParts(messages, places, (part) => ({
    ...part,
    refusedBy: [...(part.refusedBy ?? []), model],
  }))
}

/** Where a part of a request is in the history. `prepareTurn` may have moved, copied or made it. */
export function placeInHistory(
  history: readonly Message[],
  sent: readonly Message[],
  [at, index]: Place,
): Place | undefined {
  const message = sent[at]
  const part = message && partsOf(message)[index]
  if (!part) return undefined
  const callOf = (each: Message) => each.role === 'tool' && each.callId
  const isCopy = (each: Message) => {
    const other = callOf(each) === callOf(message) && partsOf(each)[index]
    return other && payloadOf(other) === payloadOf(part)
  }
  const found = history.includes(message) ? history.indexOf(message) : history.findIndex(isCopy)
  return found < 0 ? undefined : [found, index]
}

/** The app may hold the same messages, so none is changed in place. */
function replaceParts(
  messages: readonly Message[],
  places: Place[],
  replace: (part: ContentPart) => ContentPart,
): Message[] {
  const replaced = [...messages]
  for (const [at, index] of places) {
    const message = replaced[at]
    if (!message || message.role === 'assistant') continue
    const content = partsOf(message).map((part, each) => (each === index ? replace(part) : part))
    replaced[at] = { ...message, content }
  }
  return replaced
}

function noteFor(part: ContentPart): TextPart {
  const name = part.type === 'file' && part.filename ? ` ${JSON.stringify(part.filename)}` : ''
  const subject = {
    text: 'The rest of this text',
    image: 'An image',
    file: name ? `The file${name}` : 'A file',
  }[part.type]
  const start = part.type === 'text' ? `${part.text.slice(0, SHOWN_TEXT)}\n` : ''
  const text = `${start}[${subject} was left out: the model's server refused a request that held it.]`
  return { type: 'text', text }
}
