import { deepEqual, equal, ok } from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import type { Heard, Request } from '../world/records.js'
import type { World } from '../world/world.js'
import { heard, historyOf, ms, nameOf, type Twins } from './facts.js'
import { compare } from './same-result.js'

/** With guesses and without, a run has the same history, the same effects and the same events. */
export function guessesChangeNothing(world: World, { unguessed }: Twins): void {
  if (!world.early) {
    const guessed = [...world.requests, ...world.guesses].filter(({ guessedAt }) => guessedAt)
    equal(guessed.length, 0, 'a guess went out, with early start off')
  }
  if (!unguessed || !isComparable(world, unguessed)) return
  if (mayDifferInTime(world, unguessed)) return compare(world, unguessed)
  const [own, other] = [summaryOf(world), summaryOf(unguessed)]
  for (const part of Object.keys(own) as (keyof typeof own)[]) {
    const at = [...own[part], ''].findIndex((line, index) => line !== (other[part][index] ?? ''))
    ok(at < 0, `the ${part} differ:\n${own[part][at]}\nand without guesses:\n${other[part][at]}`)
  }
  deepEqual(historyOf(world), historyOf(unguessed))
}

/** A guess that was right is not asked for again. */
export function rightGuessesCount(world: World): void {
  for (const guess of world.guesses) {
    const next = world.requests.find(({ at, agent }) => at > guess.at && agent === guess.agent)
    const hasFailed = guess.end && !guess.isReported
    const isSameRun = !world.pauses.length
    if (!next || hasFailed || !isSameRun) continue
    ok(!isDeepStrictEqual(askedIn(guess), askedIn(next)), 'a right guess was thrown away')
  }
}

function askedIn({ modelId, instructions, messages }: Request) {
  return { modelId, instructions, messages }
}

/** The user must have acted at the same times, and a wrong guess rightly uses up a budget. */
function isComparable(world: World, unguessed: World): boolean {
  const actionsOf = ({ steered, aborted = -1 }: World) => [...steered, aborted].map(ms).join()
  const hasSpent = world.guesses.length > 0 && world.scenario.limits.maxTokens !== undefined
  // An abort among the pieces of one millisecond cuts a reply that ran ahead at another piece.
  const abortedAt = ms(world.aborted ?? -1)
  const isTie =
    world.requests.some(({ guessedAt }) => guessedAt) &&
    unguessed.requests.some(({ sent }) => sent.map(ms).includes(abortedAt))
  return !hasSpent && !isTie && actionsOf(world) === actionsOf(unguessed)
}

/**
 * A reply that comes at once races its early tools: for what they read, for where it is cut, and for
 * a slow reader. And the tokens of a wrong guess may take one more entry of a slow journal.
 */
function mayDifferInTime(world: World, unguessed: World): boolean {
  const { reader, features, journalMs } = world.scenario
  const isStoring = features.has('journal') && journalMs > 0 && world.guesses.length > 0
  const isRejected = [...world.attempts, ...unguessed.attempts].some(({ rejected }) => rejected)
  return reader === 'slow' || isStoring || isRejected || discardsOf(world) !== discardsOf(unguessed)
}

/** For each discarded attempt, how many fields and discards of its call came before it. */
function discardsOf(world: World): string {
  const events = heard(world, 'onToolField', 'onToolDiscard')
  const callOf = ({ call }: Heard) => call && nameOf(call)
  const discards = events.flatMap((discard, at) => {
    if (discard.name !== 'onToolDiscard') return []
    const before = events.slice(0, at).filter((each) => callOf(each) === callOf(discard))
    return `${callOf(discard) ?? ''} ${before.length}`
  })
  return discards.sort().join()
}

function summaryOf(world: World) {
  const { attempts, checks, outcome, prepared, requests, rulings } = world
  const timed = (at: number | undefined, ...what: unknown[]) =>
    `${ms(at ?? -1)} ms ${JSON.stringify(what)}`
  return {
    requests: requests.map((request) => timed(request.at, request.agent, askedIn(request))),
    effects: attempts.flatMap(({ call, ranOn }) =>
      ranOn ? timed(ranOn.at, nameOf(call), ranOn.args) : [],
    ),
    events: Object.entries(world.heard).flatMap(([level, events]) =>
      inPromisedOrder(events).map(({ name, call, event, entered }) =>
        timed(entered, level, name, call && nameOf(call), event.status, event.delta),
      ),
    ),
    "calls of the app's functions": [
      ...[...checks.input, ...checks.output].map(({ started, text }) => timed(started, text)),
      ...prepared.map(({ at }) => timed(at, 'prepareTurn')),
      ...rulings.map(({ at, call }) => timed(at, nameOf(call))),
    ],
    endings: [timed(world.settled, outcome?.status, outcome?.output)],
  }
}

/** Within one millisecond, only the events of one run, of one call's fields, or of its attempts have an order. */
function inPromisedOrder(events: Heard[]): Heard[] {
  const sourceOf = ({ name, call, event }: Heard) =>
    call ? `${nameOf(call)} ${String(name === 'onToolField')}` : (event.parentCallId ?? '')
  return events.toSorted(
    (a, b) => ms(a.entered) - ms(b.entered) || sourceOf(a).localeCompare(sourceOf(b)),
  )
}
