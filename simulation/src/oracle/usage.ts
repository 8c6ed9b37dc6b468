import { deepEqual, equal, ok } from 'node:assert/strict'
import type { ForerunError, Usage } from '@forerun/runner'
import { USAGE } from '../world/model.js'
import type { Request } from '../world/records.js'
import type { World } from '../world/world.js'
import { textOf } from './facts.js'

/** Every request counts, however it ended, unless a server turned it away. */
export function everyRequestCounts(world: World): void {
  const { outcome, pauses, lost } = world
  const requests = [...world.requests, ...world.guesses, ...world.summaries]
  if (!outcome) return
  const last = outcome.spent ?? outcome.result ?? (outcome.error as ForerunError)
  for (const { usage, usageByModel = [] } of [...pauses, last]) {
    deepEqual(
      sum(usageByModel.map((each) => each.usage)),
      sum([usage]),
      'usageByModel does not add up',
    )
  }
  for (const modelId of new Set(requests.map((request) => request.modelId))) {
    const own = requests.filter((request) => request.modelId === modelId)
    const least = sum(own.map((request) => leastUsageOf(world, request)))
    const counted = sum([last.usageByModel?.find((each) => each.modelId === modelId)?.usage])
    const about = `${String(modelId)} spent ${JSON.stringify(least)} or more, not ${JSON.stringify(counted)}`
    ok(
      counted.inputTokens >= least.inputTokens && counted.outputTokens >= least.outputTokens,
      about,
    )
    // A recovered run also counts what its journal held.
    if (lost) continue
    // A guess that counts may be stopped just as the server's report is on its way.
    const isStopped = (each: Request) => each.guessedAt && each.stoppedBy && each.isReported
    if (world.requests.some(isStopped)) continue
    equal(counted.incomplete, least.incomplete, about)
    if (least.incomplete === 0) deepEqual(counted, least, about)
  }
}

/** What the server reported, or else a token for every four characters that the model was sent. */
function leastUsageOf(
  { scenario }: World,
  { end, stoppedBy, messages, isReported, guessedAt }: Request,
): Usage | undefined {
  const isTurnedAway = end?.reason === 'turned-away' || end?.reason === 'overflow'
  // The runner may stop a request just as its end is on the way. That of a guess has come before.
  const isHeard = guessedAt !== undefined || (stoppedBy ?? 'model_http') === 'model_http'
  if (isTurnedAway && isHeard) return undefined
  if (isReported && isHeard && !scenario.features.has('unreportedUsage')) return USAGE
  const characters = messages.map(textOf).join('').length
  return { inputTokens: Math.ceil(characters / 4), outputTokens: 0, incomplete: 1 }
}

function sum(usages: (Usage | undefined)[]) {
  const total = (key: keyof Usage) =>
    usages.reduce((count, usage) => count + (usage?.[key] ?? 0), 0)
  return {
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    incomplete: total('incomplete'),
  }
}
