// Runs an agent under a call: as part of the run that made the call, or by itself under another host.

import type { Decision, ToolContext } from '@forerun/tool-context'
import { attemptOf, Places, type ScheduledCall } from '@forerun/tool-context/internal'
import type { Agent } from '../agent/agent.js'
import type { ApprovalRequest } from '../approval/approval.js'
import { decisionsUnder, innerIdPrefix } from './ids.js'
import { drive } from '../drive.js'
import { checkSettings, type RunSettings } from '../options.js'
import type { RunResult } from '../result.js'
import { driveStored } from '../resume/take-up.js'
import { keyOf, RunScope, turnOf } from '../scope/run-scope.js'
import { findOpenCall, innerStatesOf } from '../state/lookups.js'
import { innerJournalWriter } from './journal-writer.js'
import type { SavedRun } from '../state/saved-run.js'
import { newState } from '../state/new-state.js'
import { agentToolMark } from './agent-tool-mark.js'
import { addInnerRun, innerRunsOf, type InnerRun } from './inner-runs.js'

/** What an inner run is to do, and the settings that are its own. */
export interface InnerTask {
  first: Agent
  input: string
  settings: Pick<RunSettings, 'maxTurns' | 'approve'>
}

/** The indexes of the inner runs that each attempt has started, by its signal. */
const started = new WeakMap<AbortSignal, Set<number>>()

const innerLocks = new WeakMap<ScheduledCall, Places>()

/** Runs an agent for the attempt that `ctx` belongs to. */
export function runInner(ctx: ToolContext, task: InnerTask): Promise<RunResult> {
  checkSettings(task.settings)
  const call = attemptOf(ctx)?.owner as ScheduledCall | undefined
  const isRunners = call !== undefined && 'run' in call.turn
  const index = takeIndex(ctx, task, isRunners ? storedRunsOf(call) : [])
  // The run's id is the root of its calls' idempotency keys, so no two runs may share one.
  const runId = index === 0 ? ctx.idempotencyKey : `${ctx.idempotencyKey}/${index + 1}`
  const fresh = newState(task.first.name, [{ role: 'user', content: task.input }], runId)
  return isRunners
    ? runUnderRunner(ctx, task, fresh, call, index)
    : runAlone(ctx, task, fresh, call)
}

/** On resuming, a wrapper may skip a run or change their order, so a stored one is found by its task. */
function takeIndex(ctx: ToolContext, task: InnerTask, stored: (SavedRun | undefined)[]): number {
  const taken = started.get(ctx.signal) ?? new Set()
  const sameTask = stored.findIndex(
    (saved, at) => !taken.has(at) && saved?.record.messages[0]?.content === task.input,
  )
  let index = Math.max(sameTask, 0)
  while (taken.has(index)) index++
  started.set(ctx.signal, taken.add(index))
  return index
}

/** Only a tool whose work is inner runs can be taken up again in the middle. */
function storedRunsOf(call: ScheduledCall): (SavedRun | undefined)[] {
  const open = findOpenCall(turnOf(call).run.saved, keyOf(call))
  return agentToolMark(call.tool) ? innerStatesOf(open) : []
}

async function runUnderRunner(
  ctx: ToolContext,
  { first, settings }: InnerTask,
  fresh: SavedRun,
  call: ScheduledCall,
  index: number,
): Promise<RunResult> {
  const { run: outer } = turnOf(call)
  const { attempt, confirmed, signal } = ctx
  const mark = agentToolMark(call.tool)
  const earlier = storedRunsOf(call)[index]
  const prefix = innerIdPrefix(call.callId, index)
  const { runId, journal, stopWhen, prepareTurn, ...inherited } = outer.options
  const run = new RunScope({
    first,
    saved: earlier ?? fresh,
    options: { ...inherited, ...settings, approve: settings.approve ?? inherited.approve, signal },
    decisions: earlier && outer.decisions && decisionsUnder(prefix, outer.decisions),
    parent: {
      run: outer,
      call,
      attempt,
      confirmed,
      mayPause: (mark?.pause ?? false) && (outer.parent?.mayPause ?? true),
      idPrefix: (outer.parent?.idPrefix ?? '') + prefix,
    },
    events: outer.events,
    sequentialLock: innerLockOf(call),
  })
  const { writer } = outer.ledger
  if (writer && mark) {
    const whenCounts = () => (call.stage === 'running' ? confirmed() : undefined)
    const place = { ...keyOf(call), ...(index > 0 && { index }) }
    run.ledger.writeTo(innerJournalWriter(writer, place, whenCounts), earlier !== undefined)
  }

  const driving = driveStored(run)
  const ended = driving.catch(() => undefined).then(() => (inner.isOver = true))
  const inner: InnerRun = { run, attempt, index, ended, isOver: false }
  addInnerRun(call, inner)
  const result = await driving
  if (result.status !== 'paused') return result

  const asked = result.pending.map((each) => ({
    ...each,
    callId: prefix + each.callId,
    parentCallId: call.callId,
  }))
  outer.questions.set(call.callId, [...(outer.questions.get(call.callId) ?? []), ...asked])
  await pauseCall(call, attempt)
  return result
}

/** The lock for the `sequential` calls of the agents that serve a call. */
function innerLockOf(call: ScheduledCall): Places {
  if (!call.sequential) return call.turn.options.sequentialLock
  // The call itself holds that of its turn, and would wait for itself.
  const lock = innerLocks.get(call) ?? new Places(1)
  innerLocks.set(call, lock)
  return lock
}

/** Keeps the states of an attempt's inner runs in that of the outer run, and sets the call aside. */
async function pauseCall(call: ScheduledCall, attempt: number): Promise<void> {
  const runs = () => innerRunsOf(call)?.filter((inner) => inner.attempt === attempt) ?? []
  // A pause lets running calls end first, also those of another inner run.
  while (runs().some(({ isOver }) => !isOver)) await Promise.all(runs().map(({ ended }) => ended))
  const { ledger } = turnOf(call).run
  for (const { run, index } of runs()) {
    const change = { type: 'start', state: run.ledger.snapshot() } as const
    ledger.applyStored({ type: 'inner', ...keyOf(call), index, change })
  }
  void call.setAside()
}

/** Another host cannot hold back the inner calls, nor pause for one. */
async function runAlone(
  ctx: ToolContext,
  { first, settings }: InnerTask,
  saved: SavedRun,
  call: ScheduledCall | undefined,
): Promise<RunResult> {
  const approve = async (request: ApprovalRequest): Promise<Decision> => {
    const answer = Promise.resolve(settings.approve?.(request))
    call?.current.pauseTimeoutFor(answer, 'person')
    const decision = await answer
    if (decision !== undefined) return decision
    if (call) {
      call.preface = `The agent's call of "${request.toolName}" did not run: it needs approval, and nobody could be asked.`
    }
    return { reason: 'It needs approval, and nobody could be asked.' }
  }
  await ctx.confirmed()
  const options = { ...settings, approve, context: ctx.context, signal: ctx.signal }
  return drive(new RunScope({ first, saved, options, sequentialLock: call && innerLockOf(call) }))
}
