import { setTimeout as sleep } from 'node:timers/promises'
import { prepareRun, type RuntimeName } from '../runtimes/index.js'
import type { Served } from '../server.js'
import { serve } from '../workers.js'

/** A round gives the wall milliseconds of each of `served`. */
export interface Job {
  runtime: RuntimeName
  warmUp: Served
  served: Served[]
}

const WARM_UP_RUNS = 20
/** The runs mostly wait, so they overlap. This keeps their busy moments apart. */
const STAGGER_MS = 173

await serve(async ({ runtime, warmUp, served }: Job) => {
  const warm = await prepareRun(runtime, warmUp)
  for (let count = 0; count < WARM_UP_RUNS; count++) await warm()
  const runs = await Promise.all(served.map((one) => prepareRun(runtime, one)))
  return () =>
    Promise.all(
      runs.map(async (run, index) => {
        await sleep(index * STAGGER_MS)
        const startedAt = performance.now()
        await run()
        return performance.now() - startedAt
      }),
    )
})
