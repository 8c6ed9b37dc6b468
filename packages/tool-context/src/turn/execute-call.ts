import { approveFirst, approveByRule } from '../approval/decide.js'
import { replaceArguments } from '../approval/replace-arguments.js'
import type { ScheduledCall } from './scheduled-call.js'
import type { CallEnd, CallOptions, CallWaiting } from './turn-types.js'

/** Takes one call to its end, or as far as it can go without a decision. */
export async function executeCall(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallEnd | CallWaiting> {
  // A call that has failed need not wait for the turn's end, unless other arguments may save it.
  const waiting =
    call.hasOutcome && options.input === undefined ? undefined : await prepare(call, options)
  if (waiting && !call.hasOutcome) {
    call.moveTo(waiting.status)
    return waiting
  }
  if (!call.hasOutcome) {
    call.moveTo('running')
    const stored = call.turn.options.beforeConfirm?.(call)
    if (stored) await call.unlessOver(stored)
    call.current.confirm()
    call.current.release()
    await call.current.outcome
  }
  return call.stage === 'set-aside' ? { status: 'blocked' } : call.report()
}

/** Everything before confirmation. Each step is over at once for a call that has failed. */
async function prepare(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { turn } = call
  call.moveTo('queued')
  await Promise.race([turn.inOrder(() => settleArguments(call, options)), call.ended])
  if (call.overrulingError) await call.fail(call.overrulingError)

  let question = await approveFirst(call, options)
  if (question) return question
  if (!(await call.unlessOver(turn.schedule.waitForOrder(call)))) return { status: 'blocked' }
  question = await approveByRule(call, options)
  if (!question) await call.unlessOver(turn.schedule.waitForPlace(call))
  return question
}

function settleArguments(call: ScheduledCall, { input, validated }: CallOptions): Promise<unknown> {
  call.current.endText()
  return input === undefined ? call.current.validated : replaceArguments(call, input, validated)
}
