import { ok } from 'node:assert'
import { FINAL_TEXT } from '../scenarios.js'
import { serve } from '../workers.js'
import { RUNTIMES, tokensBesideTurns, type WaitingRuntime } from './runtimes.js'
import { SCRIPTS, type ScriptName } from './scripts.js'

/** A round gives a `Timed` for one run. */
export interface Job {
  runtime: WaitingRuntime
  script: ScriptName
  baseURL: string
}

export interface Timed {
  ms: number
  wrongGuessTokens: number
}

await serve(async ({ runtime, script, baseURL }: Job) => {
  let wrongGuessTokens = 0
  const setUp = await RUNTIMES[runtime]((result) => (wrongGuessTokens = tokensBesideTurns(result)))
  const run = setUp(baseURL, SCRIPTS[script].tools)
  return async (): Promise<Timed> => {
    const startedAt = performance.now()
    ok(String(await run()).endsWith(FINAL_TEXT), 'The run gave a wrong answer')
    return { ms: performance.now() - startedAt, wrongGuessTokens }
  }
})
