// The rules between calls are those of `Turn`. This takes its events to the hooks, its questions
// to `approve`, and its results to the run's state.

import { hookOf } from '@forerun/hooks/internal'
import type { CallOptions, ForerunError, ToolTurnEvent } from '@forerun/tool-context'
import {
  awaitsDecision,
  executeCall,
  Turn,
  type ScheduledCall,
} from '@forerun/tool-context/internal'
import { askApproval } from '../approval/ask-approval.js'
import { leaveTurn, untilOverdue } from '../background/leave-turn.js'
import { isBackgroundControl } from '../background/tools.js'
import { innerRunsBefore, innerRunsOf } from '../inner/inner-runs.js'
import { keyOf, turnOf, type RunScope, type RunTurn } from '../scope/run-scope.js'
import { recordEnd } from '../state/call-record.js'
import type { TurnPlan } from './plan.js'

/**
 * Begins the calls of a turn, which becomes `run.turn`. Calls that are `resumed` come from a
 * state: their fields have been reported, and none starts early.
 */
export function beginCalls(
  run: RunScope,
  { number, agent, tools, messages }: Pick<TurnPlan, 'number' | 'agent' | 'tools' | 'messages'>,
  { resumed, onRejectedMidStream }: { resumed?: boolean; onRejectedMidStream?: () => void },
): RunTurn {
  const { context, early = true, limits } = run.options
  const turn = new Turn({
    tools,
    messages,
    context,
    maxArgumentDepth: limits?.maxArgumentDepth,
    maxArgumentLength: limits?.maxArgumentLength,
    maxResultLength: limits?.maxResultLength,
    mayStartEarly: early && !resumed,
    places: run.places,
    sequentialLock: run.sequentialLock,
    overtakes: isBackgroundControl,
    idempotencyScope: `${run.saved.runId}:${number}`,
    wants(type, call) {
      if (type === 'tool-field' && resumed) return false
      return run.listens(hookOf(type), agent) || (type === 'tool-end' && !!innerRunsOf(call))
    },
    onEvent: forward,
    onFailure(call, error) {
      // Nothing here repairs a call, so its end is reported at once.
      void call.fail(error)
      if (error.code === 'rejected' && call.current.streaming) onRejectedMidStream?.()
    },
    beforeConfirm(call) {
      run.ledger.updateCall(keyOf(call), { begun: true })
      const stored = run.save()
      if (!call.tool.background) return stored
      return Promise.resolve(stored).then(() => run.background.add(call))
    },
  })
  const { error } = run.cancellation
  if (error) void turn.abandon('the run was stopped', error)
  return (run.turn = Object.assign(turn, { run, agent, number }))
}

/**
 * Executes the calls of a turn that is in the state. It resolves when each has ended, has gone to
 * the background, or has been set aside because it waits for a decision.
 */
export async function settleCalls(
  turn: RunTurn,
  decided?: ReadonlyMap<ScheduledCall, CallOptions>,
): Promise<void> {
  const { run, calls } = turn
  if (calls.length === 0) return
  // The history has a placeholder for each result, which this replaces when the call ends.
  for (const call of calls) recordEnd(call)
  await run.waitForCalls(settle(turn, decided))
}

async function settle(
  turn: RunTurn,
  decided: ReadonlyMap<ScheduledCall, CallOptions> | undefined,
): Promise<void> {
  const { run, calls } = turn
  // An inner agent's calls take effect only once the call that it serves may.
  if (run.parent && calls.some((call) => !call.hasOutcome)) await run.parent.confirmed()

  const executions = calls.map((call) => ({ call, done: execute(call, decided?.get(call)) }))
  // Without background tools, this and `leaveTurn` come down to waiting for every call.
  await Promise.all(executions.map(({ call, done }) => untilOverdue(call, done)))
  if (!calls.some(({ stage }) => awaitsDecision(stage))) {
    await Promise.all(executions.map(({ call, done }) => leaveTurn(call) ?? done))
    return
  }
  // A pause lets running calls end first.
  await Promise.all(executions.map(({ done }) => done))
  await turn.setAside()
  await Promise.all(calls.map((call) => call.afterEvents()))
}

/** A failure of the app's code stops the whole run, which ends the call. So this never rejects. */
export async function execute(call: ScheduledCall, decided?: CallOptions): Promise<void> {
  const { run } = turnOf(call)
  try {
    const approved = decided?.approved ?? ((args) => askApproval(call, args))
    await executeCall(call, decided ? { ...decided, approved } : { approved })
  } catch (error) {
    run.cancellation.stop(error as ForerunError)
    await call.ended
  }
  run.background.remove(call)
}

function forward(event: ToolTurnEvent, call: ScheduledCall) {
  const { run, agent } = turnOf(call)
  const { type, ...details } = event
  const notify = () => run.notify(hookOf(type), () => ({ ...details }), agent)
  return innerRunsBefore(event, call)?.then(notify) ?? notify()
}
