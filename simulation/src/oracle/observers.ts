import { deepEqual, equal, match, ok } from 'node:assert/strict'
import type { Call } from '../scenario/types.js'
import type { Heard, Progress } from '../world/records.js'
import type { World } from '../world/world.js'
import { expectationOf } from './expectation.js'
import { attemptsOf, heard, historyOf, nameOf } from './facts.js'

const LETTERS: Partial<Record<Heard['name'], string>> = {
  onToolStart: 'S',
  onToolProgress: 'P',
  onToolDiscard: 'D',
  onToolEnd: 'E',
}

/** Promise 6. */
export function progressIsLiveAndOrdered(world: World): void {
  const { host, scenario, aborted } = world
  ok(!JSON.stringify(historyOf(world)).includes('PROGRESS'), 'progress entered the history')
  ok(!world.attempts.some((a) => a.outranHook), 'sendProgress resolved before its hook')
  const levels = [world.heard.run]
  if (host.loop === 'runner') levels.push(world.heard.agent)
  if (world.heard.stream.length > 0 && aborted === undefined) levels.push(world.heard.stream)
  for (const all of levels) {
    for (const call of scenario.calls.values()) {
      const events = all.filter((each) => each.call === call)
      for (const part of perOuterAttempt(call, events, all)) checkStory(world, call, part)
      checkProgress(world, call, events)
      if (call.kind === 'inner') checkNesting(call, events, all)
    }
  }
}

/** An inner agent whose attempt is discarded starts afresh, so its calls are made again. */
function perOuterAttempt(call: Call, events: Heard[], all: Heard[]): Heard[][] {
  const outer = call.turn.outer?.call
  const discard = outer && all.findLast((it) => it.call === outer && it.name === 'onToolDiscard')
  if (!discard) return [events]
  const isBefore = (each: Heard) => all.indexOf(each) < all.indexOf(discard)
  return [events.filter(isBefore), events.filter((each) => !isBefore(each))]
}

function checkStory(world: World, call: Call, events: Heard[]): void {
  const story = events.map(({ name }) => LETTERS[name] ?? '').join('')
  const about = `the events of ${nameOf(call)}: ${story}`
  // An inner agent that pauses is started again.
  match(story, call.kind === 'inner' ? /^(SD?)*E?$/ : /^(SP*D)*((SP*)?E)?$/, about)
  if (events.length > 0 && (story.includes('E') || !mayStayOpen(world, call))) {
    equal(events.at(-1)?.name, 'onToolEnd', about)
  }
  const fields = events.filter(({ name }) => name === 'onToolField')
  ok(fields.length <= call.fields.length, `a field of ${nameOf(call)} was reported twice`)
  for (const [at, { entered }] of events.entries()) {
    ok(entered > (events[at - 1]?.left ?? 0), `hooks of ${nameOf(call)} overlapped`)
  }
}

function checkProgress(world: World, call: Call, events: Heard[]): void {
  const about = `the attempt in the progress of ${nameOf(call)}`
  const updates = events.flatMap(({ event }) => {
    const data = event.data as Progress | undefined
    if (data) equal(event.attempt, world.attempts[data.attempt]?.ctx.attempt, about)
    return data ?? []
  })
  for (const attempt of attemptsOf(world, call)) {
    const got = updates.filter((data) => world.attempts[data.attempt] === attempt)
    const isWhole = attempt.aborted !== undefined || got.length === attempt.sent
    ok(
      isWhole && got.every(({ n }, at) => n === at + 1),
      `progress of ${nameOf(call)} was lost or out of order`,
    )
  }
}

/** A call that waits for approval has no end unless it is taken up, and an SDK may end it itself. */
function mayStayOpen(world: World, call: Call): boolean {
  if (world.aborted !== undefined || world.host.loop === 'sdk') return true
  const { outer, calls } = call.turn
  const outerEnd = heard(world, 'onToolEnd').find((end) => outer && end.call === outer.call)
  const wasGivenUp =
    world.outcome?.status === 'callback_failed' || (outerEnd && outerEnd.event.status !== 'ok')
  const mayWait = calls.some(
    (each) => each.kind === 'inner' || expectationOf(world, each).needsApproval,
  )
  return Boolean(wasGivenUp) && mayWait
}

function checkNesting(call: Call, events: Heard[], all: Heard[]): void {
  const inner = all.filter((each) => each.call?.turn.outer?.call === call)
  const at = (name: Heard['name']) => events.find((each) => each.name === name)?.entered
  for (const { entered } of inner) {
    const isWithin =
      entered > (at('onToolStart') ?? Infinity) && entered < (at('onToolEnd') ?? Infinity)
    ok(isWithin, `an inner event came outside ${nameOf(call)}`)
  }
}

/** Promise 7. */
export function observersCannotBreakARun(world: World): void {
  const { thrown, reported } = world.hookErrors
  equal(reported, thrown, 'not every error of a hook went to onHookError')
  equal(world.modelWaitedMs, 0, "the model's stream had to wait")
  if (world.readerError) equal(world.readerError, world.outcome?.error)
  const count = (...names: Heard['name'][]) => heard(world, ...names).length
  deepEqual(
    { model: count('onModelStart'), agent: count('onAgentStart') },
    {
      model: count('onModelEnd', 'onModelError'),
      agent: count('onAgentEnd', 'onAgentError', 'onHandoff'),
    },
  )
}
