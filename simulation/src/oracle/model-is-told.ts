import { deepEqual, equal, match, ok } from 'node:assert/strict'
import { ANSWER } from '../scenario/types.js'
import type { Outcome } from '../world/records.js'
import type { World } from '../world/world.js'
import { isExcused } from './excuses.js'
import { expectationOf } from './expectation.js'
import { checksOf, confirms, nameOf, outerRequests, shownResults } from './facts.js'

const STATUS: Partial<Record<string, string>> = {
  error: 'model_failed',
  overload: 'model_stream_failed',
  overflow: 'model_http',
  'turned-away': 'model_http',
  gateway: 'model_http',
  silence: 'model_stream_idle',
  eof: 'model_stream_cut',
  refusal: 'refused',
  filtered: 'refused',
}

/** Promise 5. */
export function theModelIsTold(world: World): void {
  for (const shown of shownResults(world)) {
    if (isExcused(world, shown)) continue
    const { call, text, message } = shown
    const { fate, error } = expectationOf(world, call)
    const about = `${nameOf(call)} gave: ${text}`
    if (world.host.loop !== 'sdk') equal(Boolean(message.isError), Boolean(error), about)
    if (world.host.loop === 'sdk' && fate !== 'runs') match(text, /^[^[S]/, about)
    else if (error) match(text, error, `${about}\nand not: ${String(error)}`)
  }
  const { outcome, aborted, host } = world
  // The run may have reached its own end before the abort took hold.
  const wasStopped =
    aborted !== undefined && (host.loop !== 'runner' || outcome?.status === 'aborted')
  if (outcome && !wasStopped) checkEnd(world, outcome)
}

/** No failure of a call ends the run: it goes on to its answer, unless the scenario stops it. */
function checkEnd(world: World, { status, output, error }: Outcome): void {
  const { host, scenario, lost } = world
  const before = lost ? outerRequests(lost.world).filter(({ at }) => at < lost.at) : []
  const last = [...before, ...outerRequests(world)].at(-1)
  const about = `the run ended as ${status}: ${error instanceof Error ? (error.stack ?? '') : ''}`
  // A verdict that the lost process had yet to store may be gone, with the message that it was about.
  const isStored = status === 'refused' || (lost?.world.settled ?? 0) < (lost?.at ?? 1)
  const objection = [...checksOf(world, 'input'), ...checksOf(world, 'output')].find(
    ({ verdict, isProse, agent, ended }) => {
      const isOwn = ended > (lost?.at ?? 0)
      // A thread also stores that its run has failed.
      const hasFailed = isOwn || (world.thread && status === 'callback_failed')
      return verdict === 'throw'
        ? hasFailed && agent !== 'inner'
        : verdict === 'refuse' && !isProse && (isOwn || isStored)
    },
  )
  if (objection)
    equal(status, objection.verdict === 'refuse' ? 'refused' : 'callback_failed', about)
  // `limitsHold` judges these.
  else if (status === 'limit_exceeded' || status === 'max_turns') return
  else if (last && !confirms(world, last.turn)) {
    if (host.loop === 'runner') equal(status, STATUS[last.turn.ending], about)
  } else if (last && scenario.nonAnswers.includes(last.turn)) equal(status, 'no_answer', about)
  else {
    equal(status, 'completed', about)
    ok(last?.turn === scenario.turns.at(-1), 'the run ended before its answer')
    deepEqual(output, scenario.features.has('structured') ? ANSWER : 'Done.')
  }
}
