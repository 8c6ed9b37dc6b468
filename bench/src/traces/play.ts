import { equal, ok } from 'node:assert'
import { defineAgent, run } from '@forerun/runner'
import { install } from '@sinonjs/fake-timers'
import { sum } from '../measure.js'
import type { Features } from './features.js'
import { traceModel } from './model.js'
import type { Source } from './timeline.js'
import { traceTools, type Work } from './tools.js'

/** What all the runs of a source came to. */
export interface Played {
  ms: number
  turns: number
  rightGuesses: number
  /** Each is one more request. */
  wrongGuesses: number
}

/** Plays a source through the runner on a virtual clock. Nothing else may need a timer meanwhile. */
export async function play({ runs, shortTurnMs }: Source, features: Features): Promise<Played> {
  const tools = traceTools(features)
  const played = { ms: 0, turns: 0, rightGuesses: 0, wrongGuesses: 0 }
  const clock = install({ toFake: ['setTimeout', 'clearTimeout', 'performance'], loopLimit: 1e9 })
  try {
    for (const turns of runs) {
      const model = traceModel(turns, features.freeTurns ? 0 : shortTurnMs, features)
      const agent = defineAgent({ name: 'trace', model, tools })
      const context: Work = new Map()
      const options = { context, maxTurns: Infinity, idleTimeoutMs: Infinity }
      const [result] = await Promise.all([run(agent, 'go', options), clock.runAllAsync()])

      // A run that skipped or repeated work must not pass for a fast or a slow one.
      const calls = result.calls.filter(({ toolName }) => toolName !== 'wait')
      equal(calls.length, sum(turns.map((turn) => turn.calls.length)))
      for (const { status, attempts, args } of calls) {
        ok(attempts === 1 && (status === 'ok' || args.doomed), JSON.stringify(args))
      }
      played.ms += result.durationMs
      played.turns += result.turns.length
      for (const { headStartMs, wrongGuess } of result.turns) {
        if (headStartMs !== undefined) played.rightGuesses++
        if (wrongGuess) played.wrongGuesses++
      }
    }
  } finally {
    clock.uninstall()
  }
  return played
}
