// The documented reasons for which a call ends otherwise than the scenario alone says.

import type { World } from '../world/world.js'
import { expectationOf } from './expectation.js'
import { attemptsOf, callsBefore, confirms, isCutShort, type Shown } from './facts.js'

type Excuse = [says: RegExp, holds: (world: World, shown: Shown) => unknown]

const EXCUSES: Excuse[] = [
  [/^The call (did not run|was stopped|has not run)/, (world) => world.aborted],
  [/^[^[S]/, (world, { call }) => !confirms(world, call.turn)],
  [/^/, (world, { call }) => !call.plain && isCutShort(world, call)],
  [/the turn was cut short/, (world, { call }) => isCutShort(world, call)],
  // A rejection goes by the fields so far, and needs no approval.
  [
    /rejected: it is doomed/,
    (world, { call }) => {
      const { fate, needsApproval } = expectationOf(world, call)
      const attempts = [world, world.lost?.world].flatMap((w) => (w ? attemptsOf(w, call) : []))
      const mayDiffer = !call.plain || fate === 'invalid' || needsApproval
      return mayDiffer && attempts.some(({ rejected }) => rejected)
    },
  ],
  [
    /it was cancelled/,
    ({ scenario }, { call }) =>
      [...scenario.calls.values()].some(
        (c) => c.kind === 'cancel' && c.fields[0]?.value === call.id,
      ),
  ],
  [/is not running in the background/, (_, { call }) => call.kind === 'cancel'],
  [
    /the run (failed|was refused)/,
    ({ lost, outcome, scenario }, { call }) => {
      const innerMayFail = call.turn.outer && scenario.guards?.output.verdict === 'throw'
      return (
        call.background && (lost !== undefined || outcome?.status !== 'completed' || innerMayFail)
      )
    },
  ],
  [
    /limits\.maxTokens/,
    ({ scenario }, { call }) => call.kind === 'inner' && scenario.limits.maxTokens,
  ],
  [
    /An output guardrail threw/,
    ({ scenario }, { call }) =>
      call.kind === 'inner' && scenario.guards?.output.verdict === 'throw',
  ],
  // A run that fails while a call waits for approval leaves that call in its state. A thread gives it up.
  [
    /^The call (has not run|did not run: the run failed)/,
    ({ outcome }) => outcome?.status === 'callback_failed',
  ],
  [
    /may have had an effect: its process was lost/,
    ({ lost }, { call }) =>
      lost && !['wait', 'inner', 'find'].includes(call.kind) && !call.tool?.idempotent,
  ],
  [
    /its arguments were not whole JSON/,
    (world, { call }) =>
      world.lost && (expectationOf(world, call).error ?? (!call.plain || isCutShort(world, call))),
  ],
  [
    /sent a new message instead of deciding/,
    (world) => world.thread && world.lives().some(([{ said }]) => said.length > 0),
  ],
  // An SDK has no way to put off a call.
  [
    /awaits approval/,
    (world, { call }) =>
      world.host.loop === 'sdk' &&
      [...callsBefore(call), call].some(({ sequential }) => sequential) &&
      callsBefore(call).some((earlier) => expectationOf(world, earlier).needsApproval),
  ],
]

export function isExcused(world: World, shown: Shown): boolean {
  const text = shown.text.replace(expectationOf(world, shown.call).preface ?? '', '')
  return EXCUSES.some(([says, holds]) => says.test(text) && holds(world, shown))
}
