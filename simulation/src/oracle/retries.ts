import { equal, ok } from 'node:assert/strict'
import type { ModelError } from '@forerun/runner'
import { RETRY_AFTER_MS } from '../scenario/types.js'
import type { World } from '../world/world.js'
import { heard, ms, outerRequests } from './facts.js'

/** A retry waits as long as its own model asked, and a failure keeps its reason. */
export function modelErrorsAreHeeded(world: World): void {
  const requests = outerRequests(world)
  const { features } = world.scenario
  for (const [index, { end }] of requests.entries()) {
    const next = requests[index + 1]
    if (end?.reason !== 'overload' || !next) continue
    // The wait begins once the hooks have heard of the failed turn.
    const told = heard(world, 'onModelError').findLast(({ entered }) => entered < next.at)
    const waited = ms(next.at) - ms(Math.max(end.at, told?.entered ?? 0))
    equal(waited >= RETRY_AFTER_MS, !features.has('fallback'), `the retry came after ${waited} ms`)
  }
  const { status, error } = world.outcome ?? {}
  if (status === 'model_http' && requests.at(-1)?.end?.reason === 'overflow') {
    equal((error as ModelError).reason, 'context_overflow')
  }
}

/** A try that breaks off is followed by another, unless a reader has taken some of its text. */
export function unreadTriesAreRepeated(world: World): void {
  const { scenario, outcome } = world
  let wasRead = false
  for (const { name, event } of world.heard.stream.filter(({ event }) => !event.parentCallId)) {
    if (name === 'onModelStart' || name === 'text') wasRead = name === 'text'
    ok(!(event.willRetry && wasRead), 'a reader got the text of two tries of one turn')
  }
  const last = outerRequests(world).at(-1)
  const isFirstTry = scenario.turns.some(({ failedTry }) => failedTry === last?.turn)
  // Only a summary mends an overflow, and there may be too little to summarise.
  if (last?.turn.ending === 'overflow') return
  if (!last || !isFirstTry || !outcome?.status.startsWith('model_') || world.aborted !== undefined)
    return
  ok(wasRead, `no reader had any text, yet the run failed with ${outcome.status}`)
}
