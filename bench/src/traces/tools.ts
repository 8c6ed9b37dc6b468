import { defineToolWithContext, type Tool } from '@forerun/runner'
import { z } from 'zod'
import { hasGuess } from './calculate.js'
import type { Features } from './features.js'
import type { Call } from './timeline.js'

/** The work that each turn of a run has begun. */
export type Work = Map<number, Promise<unknown>[]>

const schema = z.object({
  job: z.object({ kind: z.string(), toolMs: z.number(), fails: z.boolean(), turn: z.number() }),
  doomed: z.boolean().optional(),
  rest: z.string(),
})
const defineTool = defineToolWithContext<Work>()

/** Unlike that of `node:timers/promises`, it follows a virtual clock. */
export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms))

/** The tool that stands for a recorded call. */
export function toolNameOf({ kind, sequential }: Pick<Call, 'kind' | 'sequential'>, slow: boolean) {
  const job = 'rRw'.includes(kind) ? 'file' : 'other'
  return `${job}${sequential ? '_in_order' : ''}${slow ? '_slow' : ''}`
}

/** Tools that take the recorded time of each call. */
export function traceTools({ early, when, reject, expect, background }: Features): Tool<Work>[] {
  const triggerFields = ['job'] as const
  const tool = (kind: 'r' | 'x', sequential: boolean, slow: boolean) =>
    defineTool({
      name: toolNameOf({ kind, sequential }, slow),
      schema,
      sequential,
      background: background === true ? slow : background,
      early:
        kind === 'r'
          ? early && { triggerFields }
          : when && { triggerFields, when: ({ job }) => job.kind === 's' },
      expect: expect && (({ job }) => (hasGuess(job.kind) ? 'Done.' : undefined)),
      async execute({ job }, ctx) {
        // The trace cannot tell whether the tools of two turns may overlap, so they never do.
        const before = Promise.all(ctx.context.get(job.turn - 1) ?? [])
        const work = before.then(() => sleep(job.toolMs))
        ctx.context.set(job.turn, [...(ctx.context.get(job.turn) ?? []), work])
        await work
        if (reject && (await ctx.field('doomed'))) ctx.reject('It cannot succeed.')
        if (job.kind === 'w') await ctx.confirmed()
        return job.fails ? 'Failed.' : 'Done.'
      },
    })
  return [false, true].flatMap((sequential) =>
    [false, true].flatMap((slow) => [tool('r', sequential, slow), tool('x', sequential, slow)]),
  )
}
