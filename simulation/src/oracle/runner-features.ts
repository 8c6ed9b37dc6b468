// What the manual says of the features that only the runner has.

import { deepEqual, equal, ok } from 'node:assert/strict'
import type { ForerunError, ModelError } from '@forerun/runner'
import { firstMessage } from '../scenario/scenario.js'
import { ANSWER, FILE, RETRY_AFTER_MS } from '../scenario/types.js'
import { unfold } from '../world/summary.js'
import type { World } from '../world/world.js'
import {
  checksOf,
  confirms,
  heard,
  historyOf,
  ms,
  nameOf,
  outerRequests,
  requestOf,
  shownResults,
  textOf,
  wasRefused,
} from './facts.js'

const SAID = /^(go$|steer|note)/

/** Each message from `steer` or `resume` enters the history once, or comes back. */
export function noMessageIsLost(world: World): void {
  if (!world.outcome || world.lost) return
  const history = historyOf(world)
  const delivered = history
    .filter(({ role }) => role === 'user')
    .map(textOf)
    .filter((text) => text !== 'go')
  const refused = world.said.filter((text) => wasRefused(world, text))
  deepEqual(
    [...delivered, ...refused, ...world.undelivered.map(textOf)].sort(),
    world.said.toSorted(),
  )
  deepEqual(
    delivered,
    world.said.filter((text) => delivered.includes(text)),
  )
  const steered = [...delivered, ...refused].filter((text) => text.startsWith('steer'))
  equal(heard(world, 'onSteer').length, steered.length)
  for (const { call, event } of heard(world, 'onToolEnd')) {
    if (call?.kind !== 'wait') continue
    const began = heard(world, 'onToolStart').find((start) => start.call === call)?.event.time
    // A message from before the request was in it, even if that was in the same millisecond.
    const from = Math.max(began ?? Infinity, requestOf(world, call.turn)?.at ?? 0)
    const isIgnored = (at: number) => at >= from && ms(at) < event.time
    ok(!world.steered.some(isIgnored), `a message did not wake ${nameOf(call)}`)
  }
  if (world.outcome.status === 'completed')
    equal(history.at(-1)?.role, 'assistant', 'a message got no answer')
}

/** No tool starts and no text goes out before the input checks pass, and they see every message. */
export function guardrailsComeFirst(world: World): void {
  const { scenario, outcome } = world
  if (!scenario.guards) return
  const requests = outerRequests(world)
  const passed = checksOf(world, 'input').filter(({ verdict }) => verdict === 'pass')
  for (const [index, { turn, messages, at }] of requests.entries()) {
    const said = unfold(messages)
      .filter(({ role }) => role === 'user')
      .map(textOf)
    const passedAt = (text: string) => passed.find(({ input }) => input.includes(text))?.ended
    const open = Math.max(...said.filter((t) => SAID.test(t)).map((t) => passedAt(t) ?? Infinity))
    for (const { call, started } of world.attempts) {
      ok(
        call.turn !== turn || started > open,
        `${nameOf(call)} started before the input checks passed`,
      )
    }
    const until = requests[index + 1]?.at ?? Infinity
    for (const { name, event } of world.heard.stream) {
      const isOwn =
        name === 'text' && !event.parentCallId && event.time > at && event.time < ms(until)
      ok(!isOwn || event.time >= ms(open), 'text went out before the input checks passed')
    }
  }
  if (outcome?.status === 'completed')
    equal(checksOf(world, 'output').at(-1)?.verdict, 'pass', 'the answer was not checked')
  if (outcome?.result?.refusal?.reason === 'bad output') {
    ok(!outcome.output, 'a refused answer was given out')
    equal(historyOf(world).length, unfold(requests.at(-1)?.messages ?? historyOf(world)).length)
  }
}

/** No request starts past a limit, no run fails short of one, and usage counts every turn. */
export function limitsHold(world: World): void {
  const { scenario, outcome, lost } = world
  if (!outcome || lost) return
  const { maxTokens = Infinity, maxCallsPerTurn = Infinity } = scenario.limits
  let spent = 0
  for (const { name, event } of heard(world, 'onModelStart', 'onModelEnd', 'onModelError')) {
    if (name === 'onModelStart') ok(spent < maxTokens, 'a request started past maxTokens')
    spent += (event.usage?.inputTokens ?? 0) + (event.usage?.outputTokens ?? 0)
  }
  const { usage } = outcome.result ?? (outcome.error as ForerunError)
  // A reply that an input check held back is paid for, and has no event.
  if (
    world.checks.input.every(({ verdict }) => verdict === 'pass') &&
    world.aborted === undefined
  ) {
    equal((usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0), spent, 'the usage')
  }
  const turns = heard(world, 'onModelEnd').filter(({ event }) => !event.parentCallId).length
  ok(
    outcome.status === 'max_turns' ? turns === scenario.maxTurns : turns <= scenario.maxTurns,
    `${turns} turns`,
  )
  for (const message of historyOf(world).filter((each) => each.role === 'assistant')) {
    const calls = message.toolCalls?.filter(({ callId, toolName }) =>
      world.callOf(callId, toolName),
    )
    ok((calls?.length ?? 0) <= maxCallsPerTurn, 'a turn passed maxCallsPerTurn')
  }
  if (outcome.status !== 'limit_exceeded') return
  const calls = outerRequests(world).at(-1)?.turn.calls.length ?? 0
  ok(spent >= maxTokens || calls > maxCallsPerTurn, 'the run failed short of its limits')
}

/** A handoff holds from the next turn on, `prepareTurn` for its own, and hooks name the model. */
export function theRightOneAnswers(world: World): void {
  const requests = outerRequests(world)
  for (const { agent, instructions, messages, at } of requests) {
    equal(instructions, world.prepared.findLast((plan) => plan.at < at)?.instructions)
    const handedOff = unfold(messages).some(
      (m) => m.role === 'tool' && m.toolName === 'transfer_to_second' && !m.isError,
    )
    equal(agent, handedOff ? 'second' : 'first')
  }
  for (const { event, entered } of heard(world, 'onModelEnd')) {
    const request = requests.findLast(({ at }) => at < entered)
    if (!event.parentCallId) equal(event.model?.modelId, request?.modelId)
  }
}

/** A retry waits as long as its own model asked, and a failure keeps its reason. */
export function modelErrorsAreHeeded(world: World): void {
  const requests = outerRequests(world)
  for (const [index, { end }] of requests.entries()) {
    const next = requests[index + 1]
    if (end?.reason !== 'overload' || !next) continue
    // The wait begins once the hooks have heard of the failed turn.
    const told = heard(world, 'onModelError').findLast(({ entered }) => entered < next.at)
    const waited = ms(next.at) - ms(Math.max(end.at, told?.entered ?? 0))
    equal(waited >= RETRY_AFTER_MS, !world.scenario.fallback, `the retry came after ${waited} ms`)
  }
  const { status, error } = world.outcome ?? {}
  if (status === 'model_http') equal((error as ModelError).reason, 'context_overflow')
}

/** A file stays whole, through pauses, summaries, late results and recoveries. */
export function filesStayWhole(world: World): void {
  if (world.outcome && !wasRefused(world, 'go'))
    deepEqual(historyOf(world)[0], firstMessage(world.scenario))
  for (const { call, message } of shownResults(world)) {
    if (call.tool?.modelOutput !== 'file' || message.isError) continue
    deepEqual(message.content.at(-1), FILE, `the file of ${nameOf(call)} was lost`)
  }
}

/** Each step of `partialOutput` is a part of the answer, and the last is all of it. */
export function partialOutputGrows(world: World): void {
  const { scenario, outcome, partials } = world
  if (!scenario.features.has('structured') || scenario.reader === 'no stream') return
  for (const partial of partials)
    ok(isPartOf(JSON.parse(partial), ANSWER), `${partial} is no part of the answer`)
  const last = outerRequests(world).at(-1)
  if (outcome?.status === 'completed' && last && confirms(world, last.turn)) {
    equal(partials.at(-1), JSON.stringify(ANSWER))
  }
}

function isPartOf(part: unknown, whole: unknown): boolean {
  if (typeof part === 'string') return typeof whole === 'string' && whole.startsWith(part)
  if (typeof part !== 'object' || part === null) return part === whole
  return Object.entries(part).every(([key, value]) =>
    isPartOf(value, Reflect.get(Object(whole), key)),
  )
}
