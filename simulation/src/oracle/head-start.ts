// The promises would all hold if nothing ever started early. These checks would not.

import { ok } from 'node:assert/strict'
import type { Call } from '../scenario/types.js'
import type { Request } from '../world/records.js'
import type { World } from '../world/world.js'
import { expectationOf } from './expectation.js'
import {
  attemptsOf,
  callsBefore,
  earlyRuleOf,
  heard,
  ms,
  nameOf,
  outerRequests,
  releasedAt,
  requestOf,
} from './facts.js'

/** A call that may start early does, in the very millisecond in which it can. */
export function toolsStartEarly(world: World): void {
  for (const request of world.requests) {
    const streamedUntil = ms(request.sent.at(-1) ?? 0)
    for (const call of request.turn.calls) {
      const due = dueAt(world, request, call)
      if (due >= streamedUntil || due >= ms(world.aborted ?? Infinity)) continue
      const started = ms(startOf(world, call) ?? Infinity)
      ok(started <= due, `${nameOf(call)} could start at ${due} ms, and did at ${started}`)
    }
  }
}

/**
 * When a turn ends, its first call starts at once, whatever runs in the background and however slow
 * the output checks are. So do `wait` and `cancel_call`, also when no place is free.
 */
export function nothingHoldsUpACall(world: World): void {
  const { features, maxConcurrent } = world.scenario
  if (features.has('journal')) return
  for (const request of outerRequests(world)) {
    const { turn, end } = request
    if (end?.reason !== 'tool-calls' && end?.reason !== 'stop') continue
    const due = ms(Math.max(end.at, releasedAt(world, request)))
    if (due >= ms(world.aborted ?? Infinity)) continue
    for (const call of turn.calls) {
      const { fate, needsApproval } = expectationOf(world, call)
      const isFree = call === turn.calls[0] && !call.sequential && !maxConcurrent && !needsApproval
      const isCancelled = turn.calls.some(
        (c) => c.kind === 'cancel' && c.fields[0]?.value === call.id,
      )
      if (
        fate !== 'runs' ||
        isCancelled ||
        !(isFree || call.kind === 'wait' || call.kind === 'cancel')
      )
        continue
      const started = ms(startOf(world, call) ?? Infinity)
      ok(started <= due, `${nameOf(call)} could run at ${due} ms, and did at ${started}`)
    }
  }
}

/** Text that no check holds back reaches the stream in the millisecond in which it was written. */
export function textIsLive(world: World): void {
  const { reader, guards } = world.scenario
  if (reader !== 'fast' || (guards && !guards.streamUnchecked) || world.aborted !== undefined)
    return
  const times = world.heard.stream.flatMap(({ event }) => (event.delta ? event.time : []))
  for (const request of outerRequests(world)) {
    const { turn, sent } = request
    const due = ms(Math.max(sent[0] ?? Infinity, releasedAt(world, request)))
    ok(
      turn.pieces[0]?.type !== 'text' || due === Infinity || times.includes(due),
      'text was held back',
    )
  }
}

/** On the runner, the model writes no more of a call once it has been rejected. */
export function rejectionsCut(world: World): void {
  for (const { call, event } of heard(world, 'onToolEnd')) {
    const request = world.requests.find(({ turn }) => turn === call?.turn)
    if (!call?.plain || !request || event.error?.code !== 'rejected') continue
    const whole = sentAt(request, call, call.text.length)
    ok(
      whole === Infinity || whole <= event.time,
      `the stream went on after ${nameOf(call)} was rejected`,
    )
  }
}

function startOf(world: World, call: Call): number | undefined {
  if (call.tool) return attemptsOf(world, call)[0]?.started
  return heard(world, 'onToolStart').find((start) => start.call === call)?.event.time
}

function dueAt(world: World, request: Request, call: Call): number {
  const earlier = callsBefore(call)
  const inLine = [...earlier, call]
  const isClear = (each: Call) =>
    each.plain && earlyRuleOf(world, each) && expectationOf(world, each).fate !== 'invalid'
  const others = runningElsewhere(world, request)
  const places = world.scenario.maxConcurrent ?? Infinity
  if (!inLine.every(isClear) || inLine.length + others.length > places) return Infinity
  if (call.sequential && others.some(({ kind, sequential }) => sequential || kind === 'inner'))
    return Infinity
  if (earlier.length > 0 && inLine.some(({ sequential }) => sequential)) return Infinity
  if (earlier.some((each) => attemptsOf(world, each).some((a) => a.rejected))) return Infinity

  const rule = earlyRuleOf(world, call)
  const endOf = (field: string) => call.fields.find(({ name }) => name === field)?.end
  const ends = typeof rule === 'boolean' ? [undefined] : rule.map(endOf)
  const length = Math.max(
    world.host.opensOnText ? 1 : 0,
    ...ends.map((end) => end ?? call.text.length),
  )
  return Math.max(
    sentAt(request, call, length),
    // Only its whole arguments show that a call under `when` holds nobody back.
    ...earlier.map((each) => (each.tool?.when ? sentAt(request, each, each.text.length) : 0)),
    ms(releasedAt(world, request)),
  )
}

/** The calls of other turns that may hold a place, or the sequential lock, during a request. */
function runningElsewhere(world: World, { turn, at }: Request): Call[] {
  const ends = heard(world, 'onToolEnd')
  // In an inner run beside this one, a call holds the lock even if it fails before it starts.
  const beside = ends.filter(
    ({ call }) => turn.outer && call?.sequential && call.turn.outer?.call === turn.outer.call,
  )
  return [...heard(world, 'onToolStart'), ...beside].flatMap(({ call }) => {
    const endedAt = ends.find((end) => end.call === call)?.event.time ?? Infinity
    const isOther = call && call.turn !== turn && call !== turn.outer?.call
    const isEarlier =
      turn.outer ??
      (call && (requestOf(world, call.turn.outer?.call.turn ?? call.turn)?.at ?? 0) < at)
    return isOther && isEarlier && endedAt >= ms(at) ? call : []
  })
}

/** The millisecond in which the call was named, and this much of its text had been sent. */
function sentAt({ turn, sent }: Request, call: Call, length: number): number {
  const index = turn.pieces.findIndex(
    (piece) => 'call' in piece && piece.call === call && ('end' in piece ? piece.end : 0) >= length,
  )
  return ms(sent[index] ?? Infinity)
}
