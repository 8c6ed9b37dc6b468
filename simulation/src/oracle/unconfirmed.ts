import { equal, ok } from 'node:assert/strict'
import type { World } from '../world/world.js'
import { allowedFrom, attemptsOf, callsBefore, earlyRuleOf, nameOf } from './facts.js'

/** Promise 2. */
export function nothingUnconfirmedTakesEffect(world: World): void {
  for (const attempt of world.attempts) {
    const { call, started, committed = Infinity, sawRisky = Infinity } = attempt
    const name = nameOf(call)
    const allowed = allowedFrom(world, call)
    ok(committed >= allowed, `${name} committed unconfirmed`)
    ok(sawRisky >= allowed, `${name} saw a value that early.when did not accept`)
    if (![...callsBefore(call), call].every((each) => earlyRuleOf(world, each))) {
      ok(started > allowed, `${name} started early, and must not`)
      equal(attemptsOf(world, call).length, 1, `${name} ran more than once`)
    }
  }
}
