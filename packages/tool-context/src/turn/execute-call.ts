import { startTimer } from '../util/clock.js'
import { copy } from '../util/json.js'
import { deferred } from '../util/promises.js'
import { denial } from './call-end.js'
import type { ScheduledCall } from './scheduled-call.js'
import type { CallEnd, CallOptions, CallWaiting, Decision } from './turn-types.js'

/** How long a question waits for what an early attempt has to show, such as a diff. */
const STAGING_MS = 1000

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
    await call.confirm()
  }
  return call.stage === 'set-aside' ? { status: 'blocked' } : call.report()
}

/** Everything before confirmation. Each step is over at once for a call that has failed. */
async function prepare(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { turn, tool } = call
  const { approved } = options
  call.moveTo('queued')
  await Promise.race([turn.inOrder(() => settleArguments(call, options)), call.ended])
  if (call.overrulingError) await call.fail(call.overrulingError)

  const isDecided = approved !== undefined && typeof approved !== 'function'
  const alwaysAsks = options.needsApproval === true || tool.needsApproval === true
  const unanswered = await decide(call, approved, !isDecided && alwaysAsks)
  if (unanswered) return unanswered

  if (!(await call.unlessOver(turn.schedule.waitForOrder(call)))) return { status: 'blocked' }

  // A rule may go by what other calls have done, as "ask above 100 in all" does. So it is asked
  // only now, and for a `sequential` call only once no other can run.
  if (call.sequential) await call.unlessOver(turn.schedule.waitForPlace(call))
  const hasRule = !isDecided && !alwaysAsks && Boolean(tool.needsApproval)
  const asks = await call.unlessOver(turn.inOrder(() => hasRule && call.needsApproval()))
  const stillUnanswered = asks && (await decide(call, approved, true))
  if (stillUnanswered) return stillUnanswered

  await call.unlessOver(turn.schedule.waitForPlace(call))
  return undefined
}

function settleArguments(
  call: ScheduledCall,
  { input, validated = false }: CallOptions,
): Promise<unknown> {
  call.endText()
  return input === undefined ? call.validated() : call.replaceArguments(input, validated)
}

/** Acts on the decision at hand, or asks for one. It gives the question if nobody answers. */
async function decide(
  call: ScheduledCall,
  approved: CallOptions['approved'],
  mustAsk: boolean,
): Promise<CallWaiting | undefined> {
  let decision = typeof approved === 'function' ? undefined : approved
  if (mustAsk && !call.hasOutcome) {
    const args = copy((await call.validated())?.value)
    call.moveTo('asking')
    await staged(call)
    decision = await ask(call, approved, args)
    if (decision === undefined) return { status: 'pending', args }
    call.moveTo('queued')
  }
  if (decision === false) await call.fail(denial())
  else if (typeof decision === 'object') {
    await ('args' in decision ? edit(call, decision.args) : call.fail(denial(decision.reason)))
  }
  return undefined
}

async function ask(
  call: ScheduledCall,
  approved: CallOptions['approved'],
  args: unknown,
): Promise<Decision | undefined> {
  if (typeof approved !== 'function' || call.hasOutcome) return undefined
  return call.unlessOver(approved(args))
}

/** The history keeps the model's own arguments, so it is told of those that ran. */
async function edit(call: ScheduledCall, args: object): Promise<void> {
  if (!(await call.replaceArguments(args, false))) return
  call.preface = `The call was approved with these arguments instead: ${JSON.stringify(args)}`
}

/** Gives an early attempt a moment to show what it has, before a person is asked. */
export async function staged(call: ScheduledCall): Promise<void> {
  const staging = call.staged()
  if (!staging) return
  const late = deferred()
  const stopTimer = startTimer(late.resolve, STAGING_MS)
  await call.unlessOver(Promise.race([staging, late.promise]))
  stopTimer()
}
