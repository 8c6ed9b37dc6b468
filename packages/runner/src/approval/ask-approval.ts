import { withSafeJson } from '@forerun/hooks'
import type { Decision, JsonObject } from '@forerun/tool-context'
import type { ScheduledCall } from '@forerun/tool-context/internal'
import { keyOf, turnOf, type RunScope } from '../scope/run-scope.js'
import { openCallsOf } from '../state/lookups.js'
import { readDecision, type Approve, type PendingCall } from './approval.js'
import { watchIdle } from './idle.js'
import { shownArguments } from './shown.js'

/** Puts a call to the run's `approve` callback. An inner run that cannot pause denies instead. */
export async function askApproval(
  call: ScheduledCall,
  args: unknown,
): Promise<Decision | undefined> {
  const { run, agent } = turnOf(call)
  const { approve } = run.options
  const question = { callId: call.callId, toolName: call.tool.name, args }
  const shown = shownArguments(args, call.toToolCall().args)
  run.ledger.updateCall(keyOf(call), { approval: 'pending', shown })

  const decision = approve && (await ask(call, approve, question))
  if (decision !== undefined) {
    recordApproval(call, decision)
    return decision
  }
  if (run.parent && !run.parent.mayPause) {
    return {
      reason: `It needs approval, and agent "${agent.name}" runs as a tool, so it cannot pause for one. The run's approve callback has to decide.`,
    }
  }
  run.questions.set(call.callId, [question])
  return undefined
}

/** Notes a yes, so that it still holds if the run pauses before the call has its turn. */
export function recordApproval(call: ScheduledCall, decision: Decision): void {
  const { ledger } = turnOf(call).run
  if (decision === true) ledger.updateCall(keyOf(call), { approval: 'given' })
  else if (typeof decision === 'object' && 'args' in decision) {
    const editedArgs = JSON.parse(JSON.stringify(decision.args)) as JsonObject
    ledger.updateCall(keyOf(call), { approval: 'given', editedArgs })
  }
}

/** What a paused run waits for, in the order of the calls. */
export function pendingCalls({ saved, questions }: RunScope): PendingCall[] {
  return openCallsOf(saved).flatMap(({ callId }) => questions.get(callId) ?? [])
}

async function ask(call: ScheduledCall, approve: Approve, question: PendingCall) {
  const { run, agent } = turnOf(call)
  // A person may take hours, and after a crash they are to be asked about the same call.
  const stored = run.save()
  if (stored) await stored
  const idle = watchIdle(run)
  const request = withSafeJson({
    ...question,
    pendingId:
      run.parent?.mayPause === false ? undefined : (run.parent?.idPrefix ?? '') + call.callId,
    context: run.options.context,
    agent,
    parentCallId: run.parent?.call.callId,
    signal: run.cancellation.signal,
    whenIdle: idle.when,
  })
  const answer = run.callApp('approve', () => approve(request))
  run.pauseOuterTimeoutsFor(answer, 'person')
  try {
    return readDecision(await call.unlessOutcome(answer), call.callId)
  } finally {
    idle.stop()
  }
}
