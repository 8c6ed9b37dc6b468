import { ok } from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import { passesTotal } from '../world/approval-rules.js'
import type { Attempt } from '../world/records.js'
import type { Args } from '../world/steps.js'
import type { World } from '../world/world.js'
import { approvalsOf, attemptsOf, effectAt, nameOf, overAt } from './facts.js'

/** What runs is what the person was shown, and it runs once. */
export function whatWasShownRunsOnce(world: World): void {
  for (const attempt of world.attempts) {
    checkShown(world, attempt)
    if (attempt.tool.needsApproval === 'in-all') checkTotal(world, attempt)
  }
  for (const { call, resumes } of world.repeats) {
    const ranBefore = attemptsOf(world, call).some((attempt) => attempt.resumes === resumes)
    ok(!ranBefore || call.tool?.idempotent, `a second resume ran ${nameOf(call)} again`)
  }
}

function checkShown(world: World, { call, ranOn }: Attempt): void {
  // A person who edits the arguments has written them, and promise 1 checks that those run.
  if (!ranOn || call.decision !== true) return
  const shown = approvalsOf(world, call).flatMap((yes) =>
    yes.at < ranOn.at ? (yes.shown ?? []) : [],
  )
  ok(
    shown.length === 0 ||
      shown.some((args) => isDeepStrictEqual(JSON.parse(args), JSON.parse(ranOn.args))),
    `${nameOf(call)} was approved as ${shown.join(' and ')}, and ran as ${ranOn.args}`,
  )
}

function checkTotal(world: World, { call, ranOn }: Attempt): void {
  const { lost } = world
  const isRepeat = lost && attemptsOf(lost.world, call).some(({ started }) => started < lost.at)
  if (!ranOn || isRepeat || !passesTotal(world, call, JSON.parse(ranOn.args) as Args, ranOn.at))
    return
  ok(approvalsOf(world, call).length > 0, `${nameOf(call)} took the total above 100, unasked`)
}

/** `whenIdle` resolves only while no model writes and no tool works. That it does is promise 3. */
export function idleMeansIdle(world: World): void {
  for (const at of world.idle) {
    if (at > (world.aborted ?? Infinity)) continue
    const working = world.attempts.find((attempt) => effectAt(attempt) < at && overAt(attempt) > at)
    if (working) throw new Error(`the run was idle while ${nameOf(working.call)} worked`)
    const isWriting = world.requests.some(
      (request) => request.at < at && (request.end?.at ?? 0) > at,
    )
    ok(!isWriting, 'the run was idle while a model wrote')
  }
}
