import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { readJob, work, type Job } from '@forerun/example-temporal/worker-process'
import { defineTool, type ToolContext } from '@forerun/runner'
import { forerunActivities } from '@forerun/temporal'
import { forerunAgent, forerunTool } from '../runtimes/forerun.js'
import { scenarios } from '../scenarios.js'
import { stepper, stepSchema as schema } from '../steps.js'

/** `baseURL` serves S1, and `writes` is the file that gets a line for each write. */
export interface BenchJob extends Job {
  baseURL: string
  writes: string
}

/** A tool has done its work for this step of a run. */
export interface Note {
  step: number
}

const { baseURL, writes } = readJob() as BenchJob

const instant = defineTool({ name: 'instant', schema, execute: () => 'ok' })

const write = defineTool({
  name: 'write',
  schema,
  async execute({ step }, { context }: ToolContext<string>) {
    await sleep(50)
    appendFileSync(writes, `${context} ${step}\n`)
    process.send?.({ step } satisfies Note)
    return 'ok'
  },
})

const read = defineTool({
  name: 'read',
  schema,
  idempotent: true,
  execute({ step }) {
    process.send?.({ step } satisfies Note)
    return ''.padEnd(20_000, `Line of result ${step}, "quoted" in part, as source code would be.\n`)
  },
})

const searches = scenarios.S1.tools.map((tool) => forerunTool(tool))

await work({
  activities: {
    nothing: () => Promise.resolve(),
    ...forerunActivities({
      agents: {
        S1: forerunAgent(baseURL, searches),
        instant: stepper(instant),
        write: stepper(write, 50),
        read: stepper(read),
      },
      context: ({ workflowId }) => workflowId,
    }),
  },
})
