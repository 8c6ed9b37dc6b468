// A history as text for the summary's model. Sent as turns, it would need the agent's tools, and the
// model would go on with the work. Each entry is one line of JSON, so no result can pose as the user.

import { contentToText, type Message } from '@forerun/tool-context'

/** One thing that was said or done. */
export interface Entry {
  from: string
  text: string
}

/** About what the line around an entry takes. */
const FRAME_LENGTH = 40

/** The entries of these messages. A note stands for each image and PDF, and reasoning is left out. */
export function entriesOf(messages: readonly Message[]): Entry[] {
  return messages.flatMap((message): Entry[] => {
    const text = contentToText(message.content)
    if (message.role === 'user') return [{ from: message.fromRunner ? 'note' : 'user', text }]
    if (message.role === 'tool') {
      return [{ from: `${message.isError ? 'error' : 'result'} of ${message.toolName}`, text }]
    }
    const calls = (message.toolCalls ?? []).map(({ toolName, args }) => ({
      from: `call of ${toolName}`,
      text: JSON.stringify(args),
    }))
    return text ? [{ from: 'assistant', text }, ...calls] : calls
  })
}

/** The characters of these entries. */
export function lengthOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, { text }) => sum + text.length + FRAME_LENGTH, 0)
}

/** Parts the entries after about `length` characters, within an entry if need be. */
export function splitAt(entries: readonly Entry[], length: number): [Entry[], Entry[]] {
  let left = length
  for (const [at, { from, text }] of entries.entries()) {
    if (left <= 0) return [entries.slice(0, at), entries.slice(at)]
    if (text.length > left) {
      const head = startOf(text, left)
      const rest = { from, text: text.slice(head.length) }
      return [
        [...entries.slice(0, at), { from, text: head }],
        [rest, ...entries.slice(at + 1)],
      ]
    }
    left -= text.length + FRAME_LENGTH
  }
  return [[...entries], []]
}

/** The first characters of a text, without half an emoji at their end. */
export function startOf(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '')
}
