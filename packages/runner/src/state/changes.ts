// Each way in which a run's state can change. A live run and a journal's reader apply the same
// changes, so a recovered run stands exactly where the lost one stood.

import type { FinishReason, ModelInfo } from '@forerun/hooks'
import type { AssistantMessage, Message, ToolMessage, Usage } from '@forerun/tool-context'
import { lateResults, runningResult } from '../background/messages.js'
import { errorResult } from '../model/history.js'
import { markRefused, type Place } from '../refused-content/parts.js'
import type { CallRecord, TurnRecord } from '../result.js'
import { addToTotals } from '../usage/totals.js'
import {
  callAt,
  findOpenCall,
  innerStatesOf,
  openCall,
  openTurnOf,
  type CallKey,
} from './lookups.js'
import type { OpenCall, SavedRun } from './saved-run.js'

/** One step of a run, as plain JSON. */
export type Change =
  | { type: 'start'; state: SavedRun }
  | {
      type: 'turn'
      message: AssistantMessage
      record: TurnRecord
      reason: FinishReason
      calls: OpenCall[]
      preparedTools: boolean
      cut: boolean
    }
  | ({ type: 'call'; set: Partial<OpenCall> } & CallKey)
  | ({ type: 'inner'; index?: number; change: Change } & CallKey)
  | ({ type: 'background'; at: number } & CallKey)
  | { type: 'result'; message: ToolMessage; record: CallRecord }
  | { type: 'close'; handoff?: string }
  | { type: 'deliver' }
  | { type: 'append'; messages: Message[]; source: 'steer' | 'resume' | 'repair' | 'reminder' }
  | { type: 'history'; messages: Message[] }
  | { type: 'usage'; model: ModelInfo; usage: Usage }
  | { type: 'input-passed' }
  /** `message` replaces that of the open turn, if some of its text is withheld. */
  | { type: 'output-passed'; message?: AssistantMessage }
  /** `at` has the positions of the refused messages. */
  | { type: 'refuse'; refusal: { reason: string }; at: number[] }
  | { type: 'content-refused'; model: string; places: Place[] }

const NOT_RUN = 'The call has not run: the run was paused for approval.'
const REFUSED = '[A message was refused here, and has been removed.]'

/** Applies a change in place. It throws for one that cannot follow this state. */
export function applyChange(saved: SavedRun, change: Change): void {
  const { record } = saved
  switch (change.type) {
    case 'turn': {
      const { message, reason, calls, preparedTools } = change
      delete saved.unchecked
      if (change.cut) saved.cuts = (saved.cuts ?? 0) + 1
      else if (saved.cuts) delete saved.cuts
      // Last, since an object stays fast only while the field that it loses is its newest.
      saved.openTurn = { at: record.messages.length, reason, waiting: calls, preparedTools }
      record.messages.push(message)
      for (const call of message.toolCalls ?? []) record.messages.push(errorResult(call, NOT_RUN))
      record.turns.push(change.record)
      return
    }
    case 'call':
      Object.assign(openCall(saved, change), change.set)
      return
    case 'inner':
      return changeInner(saved, change)
    case 'background': {
      const { turn, at: backgroundAt } = change
      const { call, place, written } = takeWaiting(saved, change.callId)
      record.messages[place] = runningResult(written)
      ;(saved.background ??= []).push({
        ...written,
        ...call,
        agent: saved.agent,
        turn,
        backgroundAt,
      })
      return
    }
    case 'result':
      return addResult(saved, change)
    case 'close':
      orderCalls(saved, record.calls)
      delete saved.openTurn
      if (change.handoff === undefined) return
      saved.agent = change.handoff
      saved.unchecked ??= { from: 0, by: 'agent' }
      return
    case 'deliver':
      return deliverLateResults(saved)
    case 'append':
      return append(saved, change)
    case 'history':
      record.messages = change.messages
      if (saved.unchecked) saved.unchecked.from = 0
      return
    case 'usage':
      return addToTotals(record, change.model, change.usage)
    case 'input-passed':
      delete saved.unchecked
      return
    case 'output-passed': {
      const { message, ...openTurn } = openTurnOf(saved)
      saved.openTurn = { ...openTurn, checked: true }
      record.messages[openTurn.at] = change.message ?? message
      return
    }
    case 'refuse':
      return refuse(saved, change)
    case 'content-refused':
      record.messages = markRefused(record.messages, change.places, change.model)
      return
    default:
      throw new Error(`a "${change.type}" change is out of place`)
  }
}

/** The records of the ended calls, with those of an open turn in call order too. */
export function orderedCalls(saved: SavedRun): CallRecord[] {
  const calls = [...saved.record.calls]
  if (saved.openTurn) orderCalls(saved, calls)
  return calls
}

/** Puts the records of the open turn's calls, which come as they end, in call order. */
function orderCalls(saved: SavedRun, calls: CallRecord[]): void {
  const { turns } = saved.record
  const { toolCalls = [] } = openTurnOf(saved).message
  if (toolCalls.length < 2) return
  const places = new Map(toolCalls.map(({ callId }, place) => [callId, place]))
  const placeOf = (call: CallRecord) =>
    call.turn === turns.length ? (places.get(call.callId) ?? 0) : -1
  const isEarlier = (call: CallRecord) => placeOf(call) < 0 && call.times.backgroundAt === undefined
  const tail = calls.splice(calls.findLastIndex(isEarlier) + 1)
  for (const call of tail.sort((a, b) => placeOf(a) - placeOf(b))) calls.push(call)
}

function takeWaiting(saved: SavedRun, callId: string) {
  const { at, waiting, message } = openTurnOf(saved)
  const { open, written } = callAt(saved, { turn: saved.record.turns.length, callId })
  waiting.splice(waiting.indexOf(open), 1)
  return { call: open, written, place: at + 1 + (message.toolCalls ?? []).indexOf(written) }
}

function changeInner(saved: SavedRun, { index = 0, change, ...key }: Change & { type: 'inner' }) {
  const call = findOpenCall(saved, key)
  const inner = innerStatesOf(call)[index]
  // A call that has timed out may still hear from its agent.
  if (!call) return
  if (change.type !== 'start') {
    if (inner) applyChange(inner, change)
  } else if (index === 0) call.inner = change.state
  else call.moreInner = { ...call.moreInner, [index]: change.state }
}

function append(saved: SavedRun, { messages, source }: Change & { type: 'append' }): void {
  const { record } = saved
  if (source === 'repair') saved.repaired = true
  else if (source === 'reminder') saved.remindedAfter = record.turns.length
  else {
    saved.unchecked = { from: saved.unchecked?.from ?? record.messages.length, by: 'all' }
    delete saved.refusal
  }
  for (const message of messages) record.messages.push(message)
}

/** A note stands for a user's message that the model has already acted on, as before a handoff. */
function refuse(saved: SavedRun, { refusal, at }: Change & { type: 'refuse' }): void {
  const { record } = saved
  const refused = new Set(at)
  const lastTurn = record.messages.findLastIndex(({ role }) => role === 'assistant')
  record.messages = record.messages.flatMap((message, position): Message[] => {
    if (!refused.has(position)) return [message]
    const needsNote = message.role === 'user' && position < lastTurn
    return needsNote ? [{ role: 'user', content: REFUSED, fromRunner: true }] : []
  })
  saved.refusal = refusal
  // A refused answer may be followed by messages that are still unchecked, and have now moved.
  if (saved.openTurn && saved.unchecked) saved.unchecked.from = saved.openTurn.at
  else delete saved.unchecked
  delete saved.openTurn
}

function addResult(saved: SavedRun, { message, record }: Change & { type: 'result' }): void {
  const call = openCall(saved, record)
  const late = saved.background?.find((each) => each === call)
  if (late) {
    const times = { ...record.times, backgroundAt: late.backgroundAt }
    late.ended = { message, record: { ...record, times } }
    delete late.inner
    delete late.moreInner
    return
  }
  saved.record.messages[takeWaiting(saved, record.callId).place] = message
  saved.record.calls.push(record)
}

function deliverLateResults(saved: SavedRun): void {
  const { record, background = [] } = saved
  const ended = background.flatMap((call) => call.ended ?? [])
  if (ended.length === 0) return
  saved.background = background.filter((call) => !call.ended)
  const results = ended.map(({ message, record: { callId, turn } }) => ({
    message,
    waitId: `${callId}_end${turn}`,
  }))
  for (const message of lateResults(results)) record.messages.push(message)
  for (const call of ended) record.calls.push(call.record)
}
