import { ForerunError, type Usage } from '@forerun/tool-context'
import { readStored } from '@forerun/tool-context/internal'
import { readHistory } from '../model/history.js'
import type { RunRecord } from '../result.js'
import { usageByTurns } from '../usage/totals.js'
import { STATE } from './formats.js'
import { openCallsOf } from './lookups.js'
import type { SavedRun } from './saved-run.js'

/** Checks a stored state, and gives a copy of it with all that an older release left out. */
export function checkState(state: unknown): SavedRun {
  const stored = readStored(STATE, state) as Omit<SavedRun, 'runId'>
  const saved: SavedRun = { runId: idOfUnnamed(stored), ...stored }
  const { record, openTurn } = saved
  completeUsage(saved)
  // A refusal may have removed the only message.
  if (record.messages.length > 0 || !saved.refusal) {
    record.messages = readHistory(record.messages, 'The history in the state', 'invalid_state')
  }
  if (openTurn) {
    const at = record.messages.findLastIndex(({ role }) => role !== 'tool')
    saved.openTurn = Object.assign({ at, reason: 'tool-calls' }, openTurn)
    checkOpenTurn(saved)
  }
  for (const call of openCallsOf(saved)) {
    const { inner, moreInner = {} } = call
    if (inner) call.inner = checkState(inner)
    for (const [index, more] of Object.entries(moreInner))
      moreInner[Number(index)] = checkState(more)
  }
  return saved
}

/** Works out the usage by model, where it was stored only in part or not at all. */
export function completeUsage({ record }: Pick<SavedRun, 'record'>): void {
  const { usageByModel = [] } = record as Partial<RunRecord>
  const counted = usageByModel.reduce((sum, { usage }) => sum + tokensOf(usage), 0)
  record.usageByModel = counted === tokensOf(record.usage) ? usageByModel : usageByTurns(record)
}

function tokensOf({ inputTokens, outputTokens }: Usage): number {
  return inputTokens + outputTokens
}

/** A state from before runs had ids gets the same one each time, from its timings. */
function idOfUnnamed({ record }: Pick<SavedRun, 'record'>): string {
  return `run_${record.durationMs}_${record.turns.at(-1)?.endedAt ?? 0}`
}

function checkOpenTurn({ openTurn, record }: SavedRun): void {
  const message = openTurn && record.messages[openTurn.at]
  if (message?.role !== 'assistant') throw damaged('it does not hold the turn that was paused.')
  const open = new Set(message.toolCalls?.map(({ callId }) => callId))
  for (const { turn, callId } of record.calls) if (turn === record.turns.length) open.delete(callId)
  for (const { callId } of openTurn?.waiting ?? []) {
    if (!open.delete(callId)) throw damaged(`"${callId}" is not a call that waits.`)
  }
}

function damaged(problem: string): ForerunError {
  return new ForerunError('invalid_state', `The state is damaged: ${problem}`)
}
