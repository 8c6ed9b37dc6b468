// What the manual says of the features that only the runner has.

import { deepEqual, equal, ok } from 'node:assert/strict'
import type { ForerunError } from '@forerun/runner'
import { firstMessage } from '../scenario/scenario.js'
import { ANSWER, FILE, MEMO } from '../scenario/types.js'
import type { Heard } from '../world/records.js'
import type { World } from '../world/world.js'
import {
  confirms,
  heard,
  historyOf,
  inputsIn,
  ms,
  nameOf,
  outerRequests,
  requestOf,
  shownResults,
  textOf,
  wasRefused,
} from './facts.js'

const STARTS: Heard['name'][] = ['onModelStart', 'onCompactStart']

/** Each message from `steer` or `resume` enters the history once, or comes back. */
export function noMessageIsLost(world: World): void {
  if (!world.outcome || world.lost) return
  const history = historyOf(world)
  const delivered = inputsIn(history).filter((text) => text !== 'go' && text !== MEMO)
  const refused = world.said.filter((text) => wasRefused(world, text) && !delivered.includes(text))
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
    equal(world.outcome.messages?.at(-1)?.role, 'assistant', 'a message got no answer')
}

/** No request starts past a limit, and no run fails short of one. */
export function limitsHold(world: World): void {
  const { scenario, outcome, lost } = world
  if (!outcome || lost) return
  const { maxTokens = Infinity, maxCallsPerTurn = Infinity } = scenario.limits
  let spent = 0
  for (const { name, event } of heard(
    world,
    ...STARTS,
    'onModelEnd',
    'onModelError',
    'onCompactEnd',
  )) {
    if (STARTS.includes(name)) ok(spent < maxTokens, 'a request started past maxTokens')
    spent += (event.usage?.inputTokens ?? 0) + (event.usage?.outputTokens ?? 0)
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
  const { inputTokens = 0, outputTokens = 0 } = (outcome.error as ForerunError).usage ?? {}
  ok(
    inputTokens + outputTokens >= maxTokens || calls > maxCallsPerTurn,
    'the run failed short of its limits',
  )
}

/** A handoff holds from the next turn on, `prepareTurn` for its own, and hooks name the model. */
export function theRightOneAnswers(world: World): void {
  const requests = outerRequests(world)
  for (const request of requests) {
    const { agent, instructions, at } = request
    equal(instructions, world.prepared.findLast((plan) => plan.at < at)?.instructions)
    const handoffs = historyOf(world, request).flatMap((m) =>
      m.role === 'tool' && !m.isError ? (/^transfer_to_(\w+)/.exec(m.toolName)?.[1] ?? []) : [],
    )
    equal(agent, handoffs.at(-1) ?? 'first')
  }
  for (const { event, entered } of heard(world, 'onModelEnd')) {
    const request = requests.findLast(({ at }) => at < entered)
    if (!event.parentCallId) equal(event.model?.modelId, request?.modelId)
  }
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
  for (const { json } of partials)
    ok(isPartOf(JSON.parse(json), ANSWER), `${json} is no part of the answer`)
  const last = outerRequests(world).at(-1)
  if (outcome?.status === 'completed' && last && confirms(world, last.turn)) {
    equal(partials.at(-1)?.json, JSON.stringify(ANSWER))
  }
}

function isPartOf(part: unknown, whole: unknown): boolean {
  if (typeof part === 'string') return typeof whole === 'string' && whole.startsWith(part)
  if (typeof part !== 'object' || part === null) return part === whole
  return Object.entries(part).every(([key, value]) =>
    isPartOf(value, Reflect.get(Object(whole), key)),
  )
}
