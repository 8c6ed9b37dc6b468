import { cpuMs } from '../measure.js'
import { prepareRun, type RuntimeName } from '../runtimes/index.js'
import type { Served } from '../server.js'
import { serve } from '../workers.js'

/** A round gives the CPU milliseconds of one run. */
export interface Job {
  runtime: RuntimeName
  served: Served
  repeats: number
}

await serve(async ({ runtime, served, repeats }: Job) => {
  const run = await prepareRun(runtime, served)
  return () => cpuMs(run, repeats)
})
