// Whatever a thread stores goes out with every later request, so bad input is refused at the door.

import { ForerunError, type UserMessage } from '@forerun/runner'
import { readUserMessages } from '@forerun/runner/journal'
import { fitFiles } from '@forerun/tool-context'

const MAX_ID_BYTES = 512

/** Gives `id` back if every store can hold it, and can tell it from all others. */
export function checkId(name: string, id: unknown): string {
  const isText = typeof id === 'string' && id !== '' && id.isWellFormed() && !id.includes('\0')
  if (isText && !isLargerThan(id, MAX_ID_BYTES)) return id
  const message = `${name} must be well-formed text of 1 to ${MAX_ID_BYTES} bytes, without NUL.`
  throw new ForerunError('invalid_input', message)
}

/** A user's message as it is stored: a copy, with nothing but its role and content. */
export function readMessage(given: string | UserMessage, maxBytes: number): UserMessage {
  const [{ content }] = readUserMessages([given], 'The message') as [UserMessage]
  const json = JSON.stringify({ role: 'user', content })
  if (isLargerThan(json, maxBytes)) {
    const problem = `The message is larger than ${maxBytes} bytes (maxMessageBytes).`
    throw new ForerunError('limit_exceeded', problem)
  }
  const message = JSON.parse(json) as UserMessage
  // This throws for a file that no model can be sent.
  const fitted = fitFiles(message)
  const parts = typeof fitted === 'string' ? [{ type: 'text', text: fitted } as const] : fitted
  if (parts.every((part) => part.type === 'text' && part.text.trim() === '')) {
    throw new ForerunError('invalid_input', 'The message is empty.')
  }
  return message
}

function isLargerThan(text: string, bytes: number): boolean {
  return text.length > bytes || new TextEncoder().encode(text).length > bytes
}
