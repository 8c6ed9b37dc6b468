// The `needsApproval` rules of the scenario's tools.

import { RISKY, type Call, type ToolPlan } from '../scenario/types.js'
import type { Moment } from './records.js'
import type { Args } from './steps.js'
import type { World } from './world.js'

/** A rule that goes by the call's own arguments. */
export function wantsApproval({ needsApproval }: ToolPlan, args: Args): boolean {
  if (needsApproval === 'if-large') return Number(args.n) > 100
  return needsApproval === 'if-risky' ? args.q === RISKY : needsApproval === true
}

/** "Ask above 100 in all": whether this call, with those that have paid by `at`, comes to more. */
export function passesTotal(world: World, call: Call, args: Args, at: Moment): boolean {
  const paid = new Map([[call, amountOf(args)]])
  for (const [each, until] of world.lives(at)) {
    for (const attempt of each.attempts) {
      const { tool, ranOn, returned, ended = Infinity, aborted = Infinity } = attempt
      const hasPaid =
        tool.needsApproval === 'in-all' && returned && ended < Math.min(until, aborted)
      if (hasPaid && ranOn) paid.set(attempt.call, amountOf(JSON.parse(ranOn.args) as Args))
    }
  }
  return [...paid.values()].reduce((sum, amount) => sum + amount) > 100
}

function amountOf({ n = 60 }: Args): number {
  return Number(n)
}
