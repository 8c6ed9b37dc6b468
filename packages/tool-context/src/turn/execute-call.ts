import { decideUpFront, decideByRule } from '../approval/decide.js'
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
    call.hasOutcome && options.input === undefined
      ? undefined
      : await waitUntilRunnable(call, options)
  if (waiting && !call.hasOutcome) call.moveTo(waiting.status)
  // That throws an early attempt away, whose abort listeners may end the call.
  if (waiting && !call.hasOutcome) return waiting
  if (!call.hasOutcome) {
    call.moveTo('running')
    const stored = call.turn.options.beforeConfirm?.(call)
    if (stored) await call.unlessOutcome(stored)
    // The tool starts here, unless it started early.
    call.current.confirm()
    call.current.release()
    await call.current.outcome
  }
  return call.stage === 'set-aside' ? { status: 'blocked' } : call.report()
}

/** Everything before confirmation. If the call fails meanwhile, it ends at once, with any answer. */
async function waitUntilRunnable(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { turn } = call
  call.moveTo('queued')
  await Promise.race([turn.afterFinishInOrder(() => settleArguments(call, options)), call.ended])
  if (call.overrulingError) await call.fail(call.overrulingError)

  // Nobody is asked about a call that needs no approval.
  let question = await decideUpFront(call, options)
  if (question) return question
  if (!(await call.unlessOutcome(turn.schedule.waitForOrder(call)))) return { status: 'blocked' }
  // A `sequential` call takes the lock first, so that what its rule goes by cannot change.
  if (call.sequential) await call.unlessOutcome(turn.schedule.waitForPlace(call))
  question = await decideByRule(call, options)
  if (!question) await call.unlessOutcome(turn.schedule.waitForPlace(call))
  return question
}

function settleArguments(call: ScheduledCall, { input, validated }: CallOptions): Promise<unknown> {
  call.current.endText()
  return input === undefined ? call.current.validated : replaceArguments(call, input, validated)
}
