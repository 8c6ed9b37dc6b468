// A run marks the images and files that a model's server has refused, so that later requests leave
// them out at once. The client's copies have no such marks, so a list of them is sealed on a turn.

import type { ContentPart, Message } from '@forerun/runner'
import { digest, type RefusedPart } from './seal.js'

/** The marked parts of a run's history. */
export async function refusedPartsOf(history: readonly Message[]): Promise<RefusedPart[]> {
  const refused: RefusedPart[] = []
  for (const part of history.flatMap(partsOf)) {
    if (part.refusedBy) refused.push([await digestOf(part), part.refusedBy])
  }
  return refused
}

/** A history with these marks put back. */
export async function withRefusedParts(
  history: Message[],
  refused: RefusedPart[],
): Promise<Message[]> {
  if (refused.length === 0) return history
  const marks = new Map(refused)
  const marked: Message[] = []
  for (const message of history) {
    const content: ContentPart[] = []
    for (const part of partsOf(message)) {
      const refusedBy = marks.get(await digestOf(part))
      content.push(refusedBy ? { ...part, refusedBy } : part)
    }
    const hasMarks = message.role !== 'assistant' && content.some(({ refusedBy }) => refusedBy)
    marked.push(hasMarks ? { ...message, content } : message)
  }
  return marked
}

function partsOf({ content }: Message): ContentPart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content
}

function digestOf(part: ContentPart): Promise<string> {
  return digest(part.type === 'text' ? part.text : 'url' in part ? part.url : part.data)
}
