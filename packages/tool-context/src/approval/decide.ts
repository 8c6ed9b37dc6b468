// The two moments at which a call is put to a person, and what their decision does.

import { ForerunError } from '../errors.js'
import type { ScheduledCall } from '../turn/scheduled-call.js'
import type { CallOptions, CallWaiting } from '../turn/turn-types.js'
import { startTimer } from '../util/clock.js'
import { copy } from '../util/json.js'
import { deferred } from '../util/promises.js'
import { replaceArguments } from './replace-arguments.js'

/** How long a question waits for what an early attempt has to show, such as a diff. */
const STAGING_MS = 1000

/** Acts on a decision that is at hand, or asks about a call that always needs one. */
export function approveFirst(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  return decide(call, options.approved, whenToAsk(call, options) === 'first')
}

/**
 * Asks the tool's rule, and then a person if it says so. A rule may go by what other calls have
 * done, as "ask above 100 in all" does. So this comes once the calls that it follows have ended,
 * and for a `sequential` call once no other can run.
 */
export async function approveByRule(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { turn } = call
  if (call.sequential) await call.unlessOver(turn.schedule.waitForPlace(call))
  const hasRule = whenToAsk(call, options) === 'by-rule'
  // Calls without a rule take their turn too, so that none starts ahead of an earlier one.
  const checked = await call.unlessOver(turn.inOrder(() => (hasRule ? call.current.check() : null)))
  return checked?.needsApproval ? decide(call, options.approved, true) : undefined
}

/** Gives an early attempt a moment to show what it has, before a person is asked. */
export async function staged(call: ScheduledCall): Promise<void> {
  const shown = call.current.staged()?.then(() => call.afterEvents())
  if (!shown) return
  const late = deferred()
  const stopTimer = startTimer(late.resolve, STAGING_MS)
  await call.unlessOver(Promise.race([shown, late.promise]))
  stopTimer()
}

/** The error of a call that was turned down. */
export function denial(reason?: string): ForerunError {
  const because = reason ? ` Reason: ${reason}` : ''
  return new ForerunError('denied', `The call was denied, and did not run.${because}`)
}

function whenToAsk({ tool }: ScheduledCall, { approved, needsApproval }: CallOptions) {
  if (approved !== undefined && typeof approved !== 'function') return 'never'
  if (needsApproval === true || tool.needsApproval === true) return 'first'
  return tool.needsApproval ? 'by-rule' : 'never'
}

/** It gives the question if nobody answers. */
async function decide(
  call: ScheduledCall,
  approved: CallOptions['approved'],
  mustAsk: boolean,
): Promise<CallWaiting | undefined> {
  let decision = typeof approved === 'function' ? undefined : approved
  if (mustAsk && !call.hasOutcome) {
    const args = copy((await call.current.validated)?.value)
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

async function ask(call: ScheduledCall, approved: CallOptions['approved'], args: unknown) {
  if (typeof approved !== 'function' || call.hasOutcome) return undefined
  return call.unlessOver(approved(args))
}

/** The history keeps the model's own arguments, so it is told of those that ran. */
async function edit(call: ScheduledCall, args: object): Promise<void> {
  if (!(await replaceArguments(call, args))) return
  call.preface = `The call was approved with these arguments instead: ${JSON.stringify(args)}`
}
