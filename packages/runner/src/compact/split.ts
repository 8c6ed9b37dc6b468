// Which messages a summary replaces. A turn is never parted from its results.

import type { AssistantMessage, Message, ToolMessage } from '@forerun/tool-context'
import { toolsFoundBy } from '../defer/found.js'
import { isModels, isUsers } from '../model/history.js'
import type { SavedRun } from '../state/saved-run.js'
import { estimateMessage } from '../usage/estimate.js'

/** A history in the parts that a summary needs. The new one is `before`, the summary, and `after`. */
export interface Split {
  /** What the summary is written from. */
  older: readonly Message[]
  /** The user's last message, which tells the summary's model what matters. */
  task: Message | undefined
  before: Message[]
  after: Message[]
  /** Whether `older` holds results that the model has yet to see. */
  hidesLastResults: boolean
  /** The tokens that the history has room for. */
  room: number
  /** The tokens that leave the history. */
  savedTokens: number
  /** The same, without an earlier summary. */
  newTokens: number
}

/** Keeps the latest quarter of `room` as it is, and the last turn if it is within `lastTurnTokens`. */
export function splitHistory(
  saved: SavedRun,
  messages: readonly Message[],
  { room, lastTurnTokens }: { room: number; lastTurnTokens: number },
): Split {
  const taskAt = messages.findLastIndex(isUsers)
  const task = messages[taskAt]
  const lastTurnAt = messages.findLastIndex(isModels)
  const lastTurn = messages[lastTurnAt]
  const hasNewResults = lastTurn?.role === 'assistant' && lastTurn.toolCalls !== undefined
  const unseenFrom = hasNewResults ? lastTurnAt : lastTurnAt + 1

  let at = startOfLatest(messages, room / 4)
  if (tokensOf(messages.slice(unseenFrom)) <= lastTurnTokens) at = Math.min(at, unseenFrom)
  const older = messages.slice(0, at)
  const latest = messages.slice(at)

  // The model must answer the user's own words. Once it has had them, they stay if they are short.
  const isUnanswered = taskAt > lastTurnAt
  const keepsTask = task && taskAt < at && (isUnanswered || estimateMessage(task) <= room / 2)
  const keptTask = keepsTask ? [task] : []
  const keptCalls = callsToKeep(saved, older, latest)
  const savedTokens = tokensOf(older) - tokensOf([...keptTask, ...keptCalls])
  const runnersOwn = older.filter((message) => message.role === 'user' && message.fromRunner)
  return {
    older: isUnanswered ? older.filter((message) => message !== task) : older,
    task,
    before: isUnanswered ? [] : keptTask,
    after: [...keptCalls, ...(isUnanswered ? keptTask : []), ...latest],
    hidesLastResults: older.slice(unseenFrom).some(({ role }) => role === 'tool'),
    room,
    savedTokens,
    newTokens: savedTokens - tokensOf(runnersOwn),
  }
}

/** The estimated tokens of these messages. */
export function tokensOf(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + estimateMessage(message), 0)
}

/** Where the whole turns begin that end the history, and are together within `tokens`. */
function startOfLatest(messages: readonly Message[], tokens: number): number {
  let start = messages.length
  let left = tokens
  for (const [at, message] of [...messages.entries()].reverse()) {
    left -= estimateMessage(message)
    if (left < 0) break
    if (message.role !== 'tool') start = at
  }
  return start
}

/**
 * The older calls that later requests depend on, each under its own turn: those whose result is
 * still to come or is among the `latest`, and those that found a deferred tool.
 */
function callsToKeep(
  { background = [] }: SavedRun,
  older: readonly Message[],
  latest: readonly Message[],
): Message[] {
  const results = older.filter((message) => message.role === 'tool')
  const lateIds = latest.flatMap((message) => (message.role === 'tool' && message.resultOf) || [])
  const kept = new Set<Message | undefined>()
  for (const id of [...background.map(({ callId }) => callId), ...lateIds]) {
    kept.add(results.findLast(({ running, callId }) => running && callId === id))
  }
  const found = new Set<string>()
  for (const result of results) {
    const foundBefore = found.size
    for (const name of toolsFoundBy(result)) found.add(name)
    if (found.size > foundBefore) kept.add(result)
  }
  return older.flatMap((message, at) => {
    if (message.role !== 'assistant' || !message.toolCalls) return []
    const own = older.slice(at + 1, at + 1 + message.toolCalls.length) as ToolMessage[]
    return narrowed(
      message,
      own.filter((result) => kept.has(result)),
    )
  })
}

/** A turn with only these results' calls. Its provider data would bring the others back. */
function narrowed({ toolCalls = [] }: AssistantMessage, results: ToolMessage[]): Message[] {
  if (results.length === 0) return []
  const calls = toolCalls.filter((call) => results.some(({ callId }) => callId === call.callId))
  return [{ role: 'assistant', content: '', toolCalls: calls }, ...results]
}
