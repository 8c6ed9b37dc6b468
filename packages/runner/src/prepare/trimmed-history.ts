// A plain `slice` of a history may part results from their call, and providers refuse such results.

import type { AssistantMessage, Message, ToolMessage } from '@forerun/tool-context'
import { readHistory } from '../model/history.js'

/** A history for one request. Results whose call was trimmed off are left out. */
export function readWindow(messages: readonly Message[]): Message[] {
  return readHistory(
    withStrayResults(messages, () => []),
    'The history from prepareTurn',
  )
}

/**
 * A history that replaces `old` for good. Whatever it leaves out is gone, so results whose call was
 * trimmed off get their whole turn back.
 */
export function readNewHistory(messages: readonly Message[], old: readonly Message[]): Message[] {
  const restored = withStrayResults(messages, (strays) => turnOf(strays, old) ?? underCalls(strays))
  return readHistory(restored, 'The history from prepareTurn')
}

/**
 * The history that a run begins with. Results at its very start are left out, as in a window. Those
 * that follow a summary are kept, since the summary was written without them.
 */
export function readInput(messages: unknown): Message[] {
  if (!Array.isArray(messages)) return readHistory(messages, 'The input')
  const roles = messages.map((message) => (message as Partial<Message> | undefined)?.role)
  const start = roles.findIndex((role) => role !== 'tool')
  const firstResult = roles.indexOf('tool')
  const end = roles.findIndex((role, at) => at > firstResult && role !== 'tool')
  const isTrimmed =
    firstResult >= 0 && end > 0 && !roles.slice(0, firstResult).includes('assistant')
  if (!isTrimmed) return readHistory(messages, 'The input')
  const all = messages as Message[]
  const kept = start > 0 ? [] : underCalls(all.slice(firstResult, end) as ToolMessage[])
  return readHistory([...all.slice(0, firstResult), ...kept, ...all.slice(end)], 'The input')
}

/** Puts what `replace` gives in the place of each group of results that answer no call. */
function withStrayResults(
  messages: readonly Message[],
  replace: (strays: ToolMessage[]) => Message[],
): Message[] {
  const history: Message[] = []
  let callIds = new Set<string>()
  let strays: ToolMessage[] = []
  const endGroup = () => {
    if (strays.length > 0) for (const message of replace(strays)) history.push(message)
    strays = []
  }
  for (const message of messages) {
    if (message.role === 'tool' && !callIds.has(message.callId)) {
      strays.push(message)
      continue
    }
    if (message.role !== 'tool') {
      endGroup()
      const calls = message.role === 'assistant' ? message.toolCalls : undefined
      callIds = new Set(calls?.map(({ callId }) => callId))
    }
    history.push(message)
  }
  endGroup()
  return history
}

/** The turn of `old` that these results belong to, with them in place of its own. */
function turnOf(strays: ToolMessage[], old: readonly Message[]): Message[] | undefined {
  const [first] = strays
  // An app may have copied its messages, and a server may have used the id in several turns.
  let at = old.findLastIndex((message) => message === first)
  if (at < 0)
    at = old.findLastIndex((each) => each.role === 'tool' && each.callId === first?.callId)
  while (old[at]?.role === 'tool') at--
  const turn = old[at]
  const calls = turn?.role === 'assistant' ? turn.toolCalls : undefined
  const isWhole = strays.every(({ callId }) => calls?.some((call) => call.callId === callId))
  if (!turn || !calls || !isWhole) return undefined
  const results = old.slice(at + 1, at + 1 + calls.length) as ToolMessage[]
  return [turn, ...results.map((own) => strays.find(({ callId }) => callId === own.callId) ?? own)]
}

/** Results under calls that stand in for the lost ones. Their arguments are not known. */
function underCalls(results: ToolMessage[]): Message[] {
  const toolCalls = results.map(({ callId, toolName }) => ({ callId, toolName, args: {} }))
  const turn: AssistantMessage = { role: 'assistant', content: '', toolCalls }
  return [turn, ...results]
}
