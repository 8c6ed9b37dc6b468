// What the runner should come to, by arithmetic alone.
import { sum } from '../measure.js'
import { HELD_MS } from '../scenarios.js'
import type { Kind } from './read.js'
import type { Turn } from './timeline.js'

/** Tools that hold their turn for this long are worth going on behind. */
export const SLOW_MS = 2000

/** Whether a call is a write or a check, whose success can be told in fixed words. */
export const hasGuess = (kind: Kind) => kind === 'w' || kind === 't'

/** When each call starts and ends, if calls of the kinds in `early` start on their trigger. */
function spansOf({ modelMs, calls }: Turn, early = '') {
  let [latest, barrier, mayStart] = [0, 0, true]
  return calls.map((call) => {
    const { kind, sequential, toolMs, triggerAt } = call
    mayStart &&= early.includes(kind) && (!sequential || latest === 0)
    const start = Math.max(mayStart ? triggerAt : modelMs, sequential ? latest : barrier)
    // A write commits only when the turn has ended.
    const end = Math.max(start + toolMs, sequential ? modelMs : 0)
    latest = Math.max(latest, end)
    if (sequential) barrier = latest
    return { ...call, start, end }
  })
}

/** The time of a turn and its tools, if calls of the kinds in `early` start on their trigger. */
export function turnMs(turn: Turn, early = ''): number {
  return Math.max(turn.modelMs, ...spansOf(turn, early).map(({ end }) => end))
}

/** The time saved if each next turn begins once only calls with a guess are left, and none of them fails. */
export function expectedSavingMs(turns: Turn[]): number {
  return sum(
    turns.map((turn, index) => {
      const spans = spansOf(turn)
      const guessAt = Math.max(
        turn.modelMs + HELD_MS,
        ...spans.map(({ kind, start, end }) => (hasGuess(kind) ? start : end)),
      )
      const running = spans.filter(({ end }) => end > guessAt)
      if (running.length === 0 || running.some(({ fails }) => fails)) return 0
      return Math.min(turnMs(turn) - guessAt, turns[index + 1]?.modelMs ?? 0)
    }),
  )
}

/** Whether a turn's tools are slow, and the model has a turn that it might take meanwhile. */
export function isSlow(turn: Turn, next: Turn | undefined): next is Turn {
  return next !== undefined && turnMs(turn) - turn.modelMs >= SLOW_MS
}

/** The time saved if each turn behind slow tools were taken while they run, and nothing cost more. */
export function backgroundBoundMs(turns: Turn[]): number {
  return sum(
    turns.map((turn, index) => {
      const next = turns[index + 1]
      return isSlow(turn, next) ? Math.min(turnMs(turn) - turn.modelMs, next.modelMs) : 0
    }),
  )
}
