import { ok } from 'node:assert/strict'
import { PREPARING_MS, type Call } from '../scenario/types.js'
import type { World } from '../world/world.js'
import { allowedFrom, attemptsOf, heard, ms, nameOf, outerRequests } from './facts.js'

/** A background call holds its turn for `afterMs`: no less, and no longer than the others do. */
export function backgroundCallsFreeTheModel(world: World): void {
  for (const { call, event } of heard(world, 'onToolBackground')) {
    if (!call || call.kind === 'inner' || world.lost) continue
    ok(event.time >= overdueAt(world, call), `${nameOf(call)} went to the background too soon`)
  }
  if (hasOtherWaits(world)) return
  const requests = outerRequests(world)
  const ends = heard(world, 'onToolEnd')
  const endOf = (call: Call) => ms(ends.find((end) => end.call === call)?.entered ?? Infinity)
  for (const [index, { turn, end }] of requests.entries()) {
    const next = requests[index + 1]
    if (!next || turn.calls.length === 0 || !end || !world.host.confirming.includes(end.reason))
      continue
    const held = turn.calls.map((call) => Math.min(endOf(call), overdueAt(world, call)))
    const due = Math.max(ms(end.at), ...held) + (world.scenario.prepare ? PREPARING_MS : 0)
    ok(ms(next.at) <= due, `the model could go on at ${due} ms, and did at ${ms(next.at)}`)
  }
}

function overdueAt(world: World, call: Call): number {
  const background = call.tool?.background
  if (!background) return Infinity
  const confirmed = Math.max(
    allowedFrom(world, call),
    attemptsOf(world, call)[0]?.started ?? Infinity,
  )
  return ms(confirmed) + (background === true ? 0 : background.afterMs)
}

/** The next turn also waits for hooks, a slow reader, the journal, the input checks, summaries and decisions. */
function hasOtherWaits({ scenario, pauses, summaries }: World): boolean {
  const { hooks, features, guards, reader } = scenario
  const isSlow =
    hooks.run.ms > 0 || hooks.agent.ms > 0 || features.has('journal') || reader === 'slow'
  return isSlow || guards !== undefined || pauses.length > 0 || summaries.length > 0
}
