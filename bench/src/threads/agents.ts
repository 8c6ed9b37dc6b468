import { randomBytes } from 'node:crypto'
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { defineAgent, defineTool, type ToolContext } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { z } from 'zod'
import { machineTime } from '../measure.js'
import { stepper, stepSchema } from '../steps.js'

/** Its tool is not idempotent. Each write is a line in `log`, which no crash can take back. */
export function writer(log: string) {
  return stepper(
    defineTool({
      name: 'write',
      schema: stepSchema,
      async execute({ step }, { context }: ToolContext<string>) {
        // The pauses let a kill fall on either side of the write.
        await sleep(25)
        appendFileSync(log, `${context} ${step}\n`)
        await sleep(25)
        return 'ok'
      },
    }),
  )
}

/** Its tool reports the numbers from 0, and its result has the `machineTime` of each report. */
export function reporter(updates: number) {
  return stepper(
    defineTool({
      name: 'report',
      schema: stepSchema,
      async execute(_, ctx) {
        const sentAt: number[] = []
        while (sentAt.length < updates) {
          await ctx.sendProgress(sentAt.push(machineTime()) - 1)
          // From 5 to 54 ms, so that the updates do not fall in step with a timer.
          await sleep(5 + ((sentAt.length * 37) % 50))
        }
        return sentAt
      },
    }),
  )
}

/** Text that the database cannot compress away. */
export const noise = (length: number) => randomBytes(length).toString('base64').slice(0, length)

/** Answers each message after one call, so an exchange has four messages. */
export function reader() {
  const read = defineTool({ name: 'read', schema: z.object({}), execute: () => noise(2000) })
  const model = scriptedModel(
    ({ messages }) => {
      model.requests.length = 0
      return messages.at(-1)?.role === 'user' ? { toolCalls: [{ toolName: 'read' }] } : noise(400)
    },
    { chunkSize: 100 },
  )
  return defineAgent({ name: 'reader', model, tools: [read] })
}
