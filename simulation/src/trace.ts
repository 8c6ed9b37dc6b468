import { nameOf, titleOf } from './oracle/facts.js'
import type { World } from './world/world.js'

/** A scenario as text, with its tools and its script. */
export function describeScenario({ scenario }: World): string {
  const { features, tools, calls, turns, nonAnswers, innerTurns, ...settings } = scenario
  const script = [...calls.values()].map((call) => {
    const { turn, text, decision, asks } = call
    const where = turn.outer ? `under ${turn.outer.call.id}` : `turn ${turns.indexOf(turn) + 1}`
    return `${where}, ${turn.ending}: ${nameOf(call)} ${JSON.stringify({ text, decision, asks })}`
  })
  const head = { features: [...features], ...settings }
  return [JSON.stringify(head), ...tools.map((tool) => JSON.stringify(tool)), ...script].join('\n')
}

/** What happened in a world, in order. */
export function describeWorld(world: World): string {
  const lines: [number | undefined, string][] = [
    [world.aborted, 'the app aborts'],
    [world.successor?.lost?.at, 'the machine is lost'],
    [world.settled, `the run ends: ${world.outcome?.status ?? ''}`],
  ]
  for (const { at, end, agent, turn } of [...world.requests, ...world.summaries]) {
    lines.push([at, `${agent} is asked for [${turn.calls.map(({ id }) => id).join()}]`])
    lines.push([end?.at, `${agent} ends with ${end?.reason ?? ''}`])
  }
  for (const { guessedAt, agent } of [...world.requests, ...world.guesses]) {
    lines.push([guessedAt, `${agent} is asked on a guess`])
  }
  for (const attempt of world.attempts) {
    for (const what of ['started', 'committed', 'rejected', 'aborted', 'ended'] as const) {
      lines.push([attempt[what], `${nameOf(attempt.call)} ${what}`])
    }
  }
  for (const { name, call, event, entered } of world.heard.run) {
    const details = [name, call && nameOf(call), event.status, event.error?.message, event.reason]
    if (name !== 'onToolField') lines.push([entered, `  ${details.filter(Boolean).join(' ')}`])
  }
  for (const [side, checks] of Object.entries(world.checks)) {
    for (const { text, verdict, ended } of checks) {
      lines.push([ended, `the ${side} check gives ${verdict} on ${JSON.stringify(text)}`])
    }
  }
  for (const { call, asks, at } of world.rulings) {
    lines.push([at, `the rule ${asks ? 'asks' : 'does not ask'} about ${nameOf(call)}`])
  }
  for (const at of world.idle) lines.push([at, 'the run is idle'])
  for (const { call, at } of world.approvals) lines.push([at, `${nameOf(call)} is approved`])
  for (const { at, entry } of world.journal) lines.push([at, `entry ${entry.seq} is stored`])
  const story = lines
    .flatMap(([at, text]) => (at === undefined ? [] : { at, text }))
    .sort((a, b) => a.at - b.at)
    .map(({ at, text }) => `${String(Math.floor(at)).padStart(6)} ms  ${text}`)
  const watched = (world.successor ? [] : (world.thread?.watchers[0] ?? [])).map(
    (event) => `a page gets ${JSON.stringify(event)}`,
  )
  return [`${titleOf(world)}:`, ...story, ...watched].join('\n')
}
