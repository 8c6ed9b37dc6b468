import { deepEqual, equal, ok } from 'node:assert/strict'
import type { Message } from '@forerun/runner'
import type { Call } from '../scenario/types.js'
import type { World } from '../world/world.js'
import { isExcused } from './excuses.js'
import { expectationOf } from './expectation.js'
import { attemptsOf, historyOf, nameOf, shownResults, textOf, type Twins } from './facts.js'

const BLIND = ['sleep', 'progress', 'heartbeat', 'commit', 'hang', 'pad']

/** Promise 1. */
export function sameResultAsWaiting(world: World, { waiting }: Twins): void {
  for (const shown of shownResults(world)) {
    const { content, preface = '' } = expectationOf(world, shown.call)
    if (content === undefined || shown.message.isError || isExcused(world, shown)) continue
    const { maxResultLength = Infinity } = world.scenario.limits
    const about = `the result of ${nameOf(shown.call)}: ${shown.text}`
    if (content.length <= maxResultLength)
      equal(shown.text, preface + content, `${about}\nand not: ${content}`)
    else {
      ok(shown.text.length <= preface.length + maxResultLength, `too long is ${about}`)
      ok(shown.text.startsWith(preface + content.slice(0, 600)), about)
      ok(shown.text.endsWith(content.slice(-600)), about)
    }
  }
  for (const call of world.scenario.calls.values()) checkReruns(world, call)
  if (waiting && world.aborted === undefined && waiting.aborted === undefined)
    compare(world, waiting)
}

function checkReruns(world: World, call: Call): void {
  const attempts = attemptsOf(world, call)
  ok(!attempts.some((a) => a.sawInvalidItem), `${nameOf(call)} got an invalid item`)
  if (attempts.length < 2 || !call.tool) return
  const ops = call.tool.steps.map(({ op }) => op)
  const waits = Boolean(expectationOf(world, call).needsApproval)
  // An SDK validates a call again, and the tool has to run on the default that it gets then.
  const getsOtherArguments =
    world.host.loop === 'sdk' &&
    call.tool.schema === 'drifting' &&
    world.scenario.drift === 'every time'
  const most = 2 + Number(waits || ops.includes('peek')) + Number(getsOtherArguments)
  ok(attempts.length <= most, `${nameOf(call)} ran ${attempts.length} times`)
  ok(!attempts.slice(0, -1).some((a) => a.committed), `${nameOf(call)} ran again after confirmed()`)
  const hasCause = waits || (call.tool.when && !call.plain) || ops.some((op) => !BLIND.includes(op))
  ok(hasCause || getsOtherArguments, `${nameOf(call)} was discarded though it looked at nothing`)
}

/** What two runs of a scenario have in common, however their times differ. */
export function compare(world: World, waiting: World): void {
  const waited = new Map(plainResults(waiting))
  for (const [call, text] of plainResults(world)) {
    equal(
      text,
      waited.get(call) ?? text,
      `${nameOf(call)} gave ${text}\nand waiting: ${waited.get(call) ?? ''}`,
    )
  }
  if (dependsOnTime(world)) return
  // A run that fails keeps a call that waits for approval in its state, and a thread gives it up.
  const isWaiting = (message: Message) => textOf(message).startsWith('The call has not run')
  if (world.thread && historyOf(waiting).some(isWaiting)) {
    return equal(world.outcome?.status, waiting.outcome?.status)
  }
  // A thread shows its messages, so it keeps no reasoning that its checks could not judge.
  const { features, guards } = world.scenario
  const hidesReasoning =
    world.thread && features.has('structured') && guards && !guards.streamUnchecked
  const kept = (each: World) =>
    historyOf(each).map((message) => (hidesReasoning ? { ...message, reasoning: '' } : message))
  deepEqual(kept(world), kept(waiting))
  equal(world.outcome?.status, waiting.outcome?.status)
  // A thread gives an output only for an answer.
  if (world.thread && world.outcome?.status !== 'completed') return
  deepEqual(world.outcome?.output, waiting.outcome?.output)
}

function plainResults(world: World): [Call, string][] {
  return shownResults(world)
    .filter(
      (shown) => shown.call.tool && !goesByOrder(world, shown.call) && !isExcused(world, shown),
    )
    .map(({ call, text }) => [call, text])
}

/**
 * A running total depends on which of two calls comes first, on where a rejection cuts a turn, and on
 * which question a new message to a thread denies.
 */
function goesByOrder({ scenario: { features } }: World, { tool }: Call): boolean {
  const reordering = ['inner', 'background', 'reject', 'steer'] as const
  return tool?.needsApproval === 'in-all' && reordering.some((feature) => features.has(feature))
}

/** Whether a head start may rightly change the order of the history, or how far the run gets. */
function dependsOnTime(world: World): boolean {
  const { host, scenario, attempts } = world
  const { features, limits, reader, turns } = scenario
  if (attempts.some(({ rejected }) => rejected)) return true
  if (host.loop !== 'runner') return false
  if (attempts.some(({ call }) => goesByOrder(world, call))) return true
  // Whether a try is repeated depends on how far the reader has come.
  if (reader === 'slow' && turns.some(({ failedTry }) => failedTry)) return true
  const sharesBudget =
    limits.maxTokens !== undefined && (features.has('inner') || features.has('expect'))
  return features.has('steer') || features.has('background') || sharesBudget
}
