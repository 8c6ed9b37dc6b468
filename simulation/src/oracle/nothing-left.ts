import { deepEqual, equal, ok } from 'node:assert/strict'
import type { World } from '../world/world.js'
import { attemptsOf, heard, ms, nameOf } from './facts.js'

/** Promise 3. */
export function nothingIsLeftRunning(world: World): void {
  const { settled, aborted, clock } = world
  ok(settled, 'the run never ended')
  deepEqual(world.unhandled, [])
  ok(clock.lastGlobalAt <= ms(settled), 'a timer outlived the run')
  ok(ms(settled) - ms(aborted ?? Infinity) <= 1000, 'the abort was held up')
  const ends = heard(world, 'onToolEnd')
  for (const attempt of world.attempts) {
    const { call, tool } = attempt
    const isLast = attemptsOf(world, call).at(-1) === attempt
    if (isLast && ends.find((end) => end.call === call)?.event.status === 'ok') {
      equal(attempt.aborted, undefined, `${nameOf(call)} ended well, yet was aborted`)
    } else if (!(isLast && attempt.returned && tool.modelOutput)) {
      ok(
        ms(attempt.aborted ?? Infinity) <= settled,
        `an attempt of ${nameOf(call)} was not aborted`,
      )
    }
    const hangs = tool.ignoresSignal && tool.steps.some(({ op }) => op === 'hang')
    // A generator that is given up before its first step never runs at all.
    ok(attempt.ended ?? (hangs || tool.generator), `an attempt of ${nameOf(call)} still waits`)
  }
  for (const { end, signal } of [...world.requests, ...world.guesses, ...world.summaries])
    ok(end ?? signal?.aborted, 'a request was left open')
}
