import { defineTool, run, type RunResult, type Usage } from '@forerun/runner'
import { sum } from '../measure.js'
import { forerunAgent } from '../runtimes/forerun.js'
import type { Runtime } from '../runtimes/index.js'
import { PASSED, TESTS_MS } from './scripts.js'

interface TestOptions {
  background?: boolean | { afterMs: number }
  expect?: string
}

/** Gets the result of each of Forerun's runs. */
type OnResult = (result: RunResult) => void

/** The tests get `options`, and the write rejects its path as soon as it has that. */
function forerun(options: TestOptions, onResult?: OnResult): Runtime {
  return (baseURL, works) => {
    const tools = works.map((work) =>
      defineTool({
        name: work.name,
        schema: work.parameters,
        ...(work.name === 'run_tests' && options),
        early: work.name === 'write' && { triggerFields: [work.field] },
        async execute(args, ctx) {
          const result = await work.perform([args[work.field]])
          return work.name === 'write' ? ctx.reject(result) : result
        },
      }),
    )
    const agent = forerunAgent(baseURL, tools)
    return async () => {
      const result = await run(agent, 'go')
      onResult?.(result)
      return result.output
    }
  }
}

export const RUNTIMES = {
  Forerun: () => forerun({}),
  'Forerun, right guess': () => forerun({ expect: PASSED }),
  'Forerun, wrong guess': (onResult?: OnResult) => forerun({ expect: 'No tests.' }, onResult),
  'Forerun, background: true': () => forerun({ background: true }),
  // The worst time to leave a turn: the tool ends just after the next request has gone out.
  'Forerun, background at the last moment': () =>
    forerun({ background: { afterMs: TESTS_MS - 50 } }),
  ai: async () => (await import('../runtimes/ai.js')).ai,
  '@openai/agents': async () => (await import('../runtimes/agents.js')).agents,
} satisfies Record<string, (onResult: OnResult) => Runtime | Promise<Runtime>>

export type WaitingRuntime = keyof typeof RUNTIMES

/** The tokens in a run's `usage` that none of its turns accounts for: those of wrong guesses. */
export function tokensBesideTurns({ usage, turns }: RunResult): number {
  const tokens = (spent?: Usage) => (spent ? spent.inputTokens + spent.outputTokens : 0)
  return tokens(usage) - sum(turns.map((turn) => tokens(turn.usage)))
}
