// The history alone says which deferred tools have been found. So they stay found wherever it
// goes: across a pause or a crash, into the next run, and through any store.

import type { Message } from '@forerun/tool-context'
import { getOwn, parseJson } from '@forerun/tool-context/internal'

/** The tool with which a model finds deferred tools. */
export const FIND_TOOLS = 'find_tools'

/** The names of the tools that a message has found, if it is a result of `find_tools`. */
export function toolsFoundBy(message: Message): string[] {
  if (message.role !== 'tool' || message.toolName !== FIND_TOOLS) return []
  // It may also be an error, or the result of an app's own tool with this name.
  const found = typeof message.content === 'string' && getOwn(parseJson(message.content), 'found')
  return Array.isArray(found) ? found.filter((name) => typeof name === 'string') : []
}

/** For each tool that these messages have found, the position of the first result that names it. */
export function whereFound(messages: readonly Message[]): Map<string, number> {
  const positions = new Map<string, number>()
  for (const [at, message] of messages.entries()) {
    for (const name of toolsFoundBy(message)) if (!positions.has(name)) positions.set(name, at)
  }
  return positions
}
