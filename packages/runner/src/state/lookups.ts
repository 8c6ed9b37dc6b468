// Finds things in a run's state, and changes nothing.

import type { AssistantMessage, ToolCall } from '@forerun/tool-context'
import type { OpenCall, OpenTurn, SavedRun } from './saved-run.js'

/** Names a call that has no result yet. */
export interface CallKey {
  turn: number
  callId: string
}

/** The open turn, with its message. */
export function openTurnOf({
  openTurn,
  record,
}: SavedRun): OpenTurn & { message: AssistantMessage } {
  const message = openTurn && record.messages[openTurn.at]
  if (!openTurn || message?.role !== 'assistant') throw new Error('no turn is open')
  return { message, ...openTurn }
}

/** The calls whose result is not in the history: those in the background, then the open turn's. */
export function openCallsOf({ background = [], openTurn }: SavedRun): OpenCall[] {
  return [...background, ...(openTurn?.waiting ?? [])]
}

/** The call that a key names, while it has no result. */
export function findOpenCall(saved: SavedRun, { turn, callId }: CallKey): OpenCall | undefined {
  const late = saved.background?.find((call) => call.turn === turn && call.callId === callId)
  if (late || turn !== saved.record.turns.length) return late
  return saved.openTurn?.waiting.find((call) => call.callId === callId)
}

/** A call that has no result yet, with what the model wrote. */
export function callAt(saved: SavedRun, key: CallKey): { open: OpenCall; written: ToolCall } {
  const open = openCall(saved, key)
  const late = saved.background?.find((call) => call === open)
  const written =
    late ?? openTurnOf(saved).message.toolCalls?.find(({ callId }) => callId === key.callId)
  if (!written) throw new Error(`the model never made call "${key.callId}"`)
  return { open, written }
}

/** The states of the inner runs that serve a call, by their index. One may be missing. */
export function innerStatesOf(call: OpenCall | undefined): (SavedRun | undefined)[] {
  const states = [call?.inner]
  for (const [index, state] of Object.entries(call?.moreInner ?? {})) states[Number(index)] = state
  return [...states]
}

/** The id of every call that the run or its input has had. */
export function callIdsOf({ record, background = [] }: SavedRun): Set<string> {
  const results = record.messages.filter((message) => message.role === 'tool')
  return new Set([...results, ...record.calls, ...background].map(({ callId }) => callId))
}

/** The same as `findOpenCall`, for a call that has to be open. */
export function openCall(saved: SavedRun, key: CallKey): OpenCall {
  const call = findOpenCall(saved, key)
  if (!call) throw new Error(`"${key.callId}" is not a call that waits`)
  return call
}
