import { setTimeout as sleep } from 'node:timers/promises'
import { defineTool, type Tool, type ToolContext } from '@forerun/runner'
import { z } from 'zod'
import type { Progress } from '../api.js'

// The work is simulated: these tools only wait, and touch neither disk nor network.

/** Takes `ms` in even steps, and reports each one. */
export async function* work(
  ms: number,
  steps: number,
  describe: (step: number) => string,
  { signal }: Pick<ToolContext, 'signal'>,
): AsyncGenerator<Progress> {
  for (let step = 1; step <= steps; step++) {
    await sleep(ms / steps, undefined, { signal })
    yield { message: describe(step), fraction: step / steps }
  }
}

const searchCommits = defineTool({
  name: 'search_commits',
  description: 'Find the commits since a tag.',
  schema: z.object({ since: z.string(), why: z.string().describe('What you are looking for.') }),
  early: { triggerFields: ['since'] },
  async *execute(_, ctx) {
    yield* work(2600, 26, (step) => `Read ${step * 12} of 312 commits`, ctx)
    return 'Offline maps, GPX export, faster start-up, 2 fixes'
  },
})

const runBenchmark = defineTool({
  name: 'run_benchmark',
  description: 'Measure the app against its last release.',
  schema: z.object({
    suite: z.string(),
    why: z.string(),
    rounds: z.number().int().min(1).max(20).optional(),
  }),
  early: { triggerFields: ['suite'] },
  // This reads `rounds` at once, to show a discard. `await ctx.field('rounds')` would avoid it.
  async *execute({ rounds = 3 }, ctx) {
    yield* work(rounds * 180, rounds, (step) => `Round ${step} of ${rounds}`, ctx)
    return `38% faster, over ${rounds} rounds`
  },
})

const writeFile = defineTool({
  name: 'write_file',
  description: 'Check a Markdown file, and save it.',
  schema: z.object({ path: z.string(), content: z.string() }),
  early: { triggerFields: ['path'] },
  async *execute({ path }, ctx): AsyncGenerator<Progress, string> {
    let lines = 0
    const check = async (line: string) => {
      await sleep(line.length * 7, undefined, { signal: ctx.signal })
      return { message: `Checked line ${++lines}`, lines }
    }
    let rest = ''
    for await (const piece of ctx.text('content')) {
      const whole = (rest + piece).split('\n')
      rest = whole.pop() ?? ''
      for (const line of whole) yield await check(line)
    }
    if (rest) yield await check(rest)
    // Checking is safe to throw away. Saving is not, so it would go after this line.
    await ctx.confirmed()
    return `Saved ${path}, ${lines} lines`
  },
})

const publish = defineTool({
  name: 'publish',
  description: 'Publish a release. The user is asked to approve it.',
  schema: z.object({ tag: z.string() }),
  needsApproval: true,
  sequential: true,
  async *execute({ tag }, ctx) {
    yield* work(600, 6, (step) => `Uploaded ${step} of 6 files`, ctx)
    return `Published ${tag}`
  },
})

/** The agent's tools. */
export const tools: Tool[] = [searchCommits, runBenchmark, writeFile, publish]
