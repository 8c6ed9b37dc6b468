import { ok } from 'node:assert/strict'
import type { Call } from '../scenario/types.js'
import type { Attempt } from '../world/records.js'
import type { World } from '../world/world.js'
import { callsBefore, nameOf, overAt } from './facts.js'

/** A `sequential` call keeps its place in its turn, and never overlaps another anywhere in the run. */
export function sequentialCallsNeverOverlap(world: World): void {
  for (const attempt of world.attempts) {
    const own = lineOf(attempt)
    for (const other of runningAtStartOf(world, attempt).map(lineOf)) {
      // Two calls under one inner call have that ancestor in common, which does not count.
      const mine = own.find((call) => call.sequential && !other.includes(call))
      const theirs = other.find((call) => call.sequential && !own.includes(call))
      if (mine && theirs) throw new Error(`${nameOf(mine)} overlapped ${nameOf(theirs)}`)
    }
    for (const call of own) checkPlaceInTurn(world, attempt, call)
  }
}

/** No more calls of a run are under way than it allows, whichever turns made them. */
export function concurrencyIsLimited(world: World): void {
  const { maxConcurrent = Infinity } = world.scenario
  for (const attempt of world.attempts) {
    const running = [attempt, ...runningAtStartOf(world, attempt)]
    const outermost = new Set(running.map((each) => lineOf(each).at(-1)))
    const sameTurn = running.filter(({ call }) => call.turn === attempt.call.turn)
    ok(
      Math.max(outermost.size, sameTurn.length) <= maxConcurrent,
      `${nameOf(attempt.call)} passed the limit on concurrency`,
    )
  }
}

function checkPlaceInTurn(world: World, { started }: Attempt, call: Call): void {
  for (const earlier of callsBefore(call)) {
    if (!call.sequential && !earlier.sequential) continue
    const attempts = world.attempts.filter((attempt) => lineOf(attempt).includes(earlier))
    ok(
      attempts.every((attempt) => overAt(attempt) < started),
      `${nameOf(call)} did not wait for ${nameOf(earlier)}`,
    )
  }
}

/** An attempt's call, and then the call of an inner agent that it runs under, if any. */
function lineOf({ call }: Attempt): Call[] {
  return call.turn.outer ? [call, call.turn.outer.call] : [call]
}

function runningAtStartOf({ attempts }: World, { started }: Attempt): Attempt[] {
  return attempts.filter((other) => other.started < started && overAt(other) > started)
}
