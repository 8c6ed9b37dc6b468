// The two moments at which a call is put to a person, and what their decision does.

import { ForerunError } from '../errors.js'
import type { ScheduledCall } from '../turn/scheduled-call.js'
import type { CallOptions, CallWaiting, Decision } from '../turn/turn-types.js'
import { startTimer } from '../util/clock.js'
import { copy } from '../util/json.js'
import { deferred } from '../util/promises.js'
import { replaceArguments } from './replace-arguments.js'

/** How long a question waits for what an early attempt has to show, such as a diff. */
const STAGING_MS = 1000

/** Acts on a decision that is at hand, or asks about a call that always needs one. */
export async function decideUpFront(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { approved } = options
  if (whenToAsk(call, options) === 'first') return askPerson(call, approved)
  if (typeof approved !== 'function') await applyDecision(call, approved)
  return undefined
}

/**
 * Asks the tool's rule, and then a person if it says so. A rule may go by what other calls have
 * done, as "ask above 100 in all" does. So this comes once the calls that it follows have ended.
 */
export async function decideByRule(
  call: ScheduledCall,
  options: CallOptions,
): Promise<CallWaiting | undefined> {
  const { turn } = call
  const hasRule = whenToAsk(call, options) === 'by-rule'
  // Calls without a rule take their turn too, so that none starts ahead of an earlier one.
  const checked = await call.unlessOutcome(
    turn.afterFinishInOrder(() => (hasRule ? call.current.check() : null)),
  )
  return checked?.needsApproval ? askPerson(call, options.approved) : undefined
}

/** Gives an early attempt a moment to show what it has, before a person is asked. */
export async function waitForPreview(call: ScheduledCall): Promise<void> {
  const preview = call.current.staged()?.then(() => call.afterEvents())
  if (!preview) return
  const late = deferred()
  const stopTimer = startTimer(late.resolve, STAGING_MS)
  await call.unlessOutcome(Promise.race([preview, late.promise]))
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
async function askPerson(
  call: ScheduledCall,
  ask: CallOptions['approved'],
): Promise<CallWaiting | undefined> {
  const final = await call.current.validated
  if (!final || call.hasOutcome) return undefined
  const args = copy(final.value)
  call.moveTo('asking')
  await waitForPreview(call)
  const decision = typeof ask === 'function' ? await askIfOpen(call, () => ask(args)) : undefined
  if (decision === undefined) return { status: 'pending', args }
  call.moveTo('queued')
  await applyDecision(call, decision)
  return undefined
}

function askIfOpen<T>(call: ScheduledCall, ask: () => T | Promise<T>) {
  return call.hasOutcome ? undefined : call.unlessOutcome(ask())
}

async function applyDecision(call: ScheduledCall, decision: Decision | undefined): Promise<void> {
  if (decision === false) await call.fail(denial())
  else if (typeof decision === 'object') {
    await ('args' in decision ? edit(call, decision.args) : call.fail(denial(decision.reason)))
  }
}

/** The history keeps the model's own arguments, so it is told of those that ran. */
async function edit(call: ScheduledCall, args: object): Promise<void> {
  if (!(await replaceArguments(call, args))) return
  call.preface = `The call was approved with these arguments instead: ${JSON.stringify(args)}`
}
