import { equal, ok } from 'node:assert/strict'
import { stateFromJournal, type Message } from '@forerun/runner'
import type { World } from '../world/world.js'
import {
  attemptsOf,
  effectAt,
  historyOf,
  inputsIn,
  nameOf,
  resultsIn,
  shownResults,
  textOf,
  wasRefused,
} from './facts.js'

/** No recorded call runs again, and no other takes effect twice unless it is idempotent. */
export function recoveryRepeatsNothing(world: World): void {
  const { lost } = world
  if (!lost) return
  stateFromJournal([...lost.entries, ...world.journal].map(({ entry }) => entry))
  const final = shownResults(world)
  for (const { call, text } of resultsIn(world, recordedResults(lost.entries))) {
    equal(attemptsOf(world, call).length, 0, `${nameOf(call)} was recorded, and ran again`)
    const kept = final.find((shown) => shown.call === call)
    ok(
      kept ? kept.text === text : call.turn.outer,
      `the recorded result of ${nameOf(call)} was lost`,
    )
  }
  for (const first of lost.world.attempts.filter((attempt) => effectAt(attempt) < lost.at)) {
    const { call, tool, ctx } = first
    ok(
      !world.requests.some(({ turn }) => turn === call.turn),
      `the turn of ${nameOf(call)} was asked for again`,
    )
    for (const again of attemptsOf(world, call)) {
      ok(tool.idempotent, `${nameOf(call)} took effect, and ran again`)
      equal(again.ctx.idempotencyKey, ctx.idempotencyKey)
    }
    const told = final.find((shown) => shown.call === call)?.text ?? ''
    ok(
      !/^The call (did|has) not run/.test(told) || tool.idempotent,
      `${nameOf(call)} took effect, and gave: ${told}`,
    )
  }
  const said = inputsIn(historyOf(world))
  equal(new Set(said).size, said.length, 'a message entered the history twice')
  for (const { event, entered } of lost.world.heard.run.filter(({ name }) => name === 'onSteer')) {
    const text = textOf(event.message as Message)
    ok(
      entered > lost.at || said.includes(text) || wasRefused(world, text),
      'a message that was announced is lost',
    )
  }
}

/** The results that these entries hold as changes, at any depth of inner agents. */
function recordedResults(value: unknown): Message[] {
  if (typeof value !== 'object' || value === null) return []
  if ('type' in value && value.type === 'result' && 'message' in value)
    return [value.message as Message]
  return Object.values(value).flatMap(recordedResults)
}
