import { copy, sameJson } from '../util/json.js'
import type { ToolContext } from './context.js'
import { resultOf } from './generators.js'
import { changesOf, withArguments, withChanges } from './other-arguments.js'
import type { Tool } from './tool.js'

/**
 * Runs around a tool. `next` runs the tool itself, with other arguments if it is given any, and
 * gives its result. In an early attempt, `args` holds only the fields that have arrived.
 */
export type ToolWrapper<Context, Args, Result, Progress = unknown> = (
  args: Args,
  ctx: ToolContext<Context, Args, Progress>,
  next: (args?: Args) => Promise<Result>,
) => Result | Promise<Result>

/** Gives a tool that behaves as `tool` does, with `wrapper` around its function. */
export function wrapTool<Context, Args, Result, Progress = unknown, Name extends string = string>(
  tool: Tool<Context, Args, Result, Progress, Name>,
  wrapper: NoInfer<ToolWrapper<Context, Args, Result, Progress>>,
): Tool<Context, Args, Result, Progress, Name> {
  return {
    ...tool,
    execute(args, ctx) {
      const numbered: Numbered[] = []
      const next = async (given = args) => {
        const inner = given === args ? withChanges(ctx, args) : withArguments(ctx, given)
        // A service would take a second payment with the same key for a repeat of the first.
        const current = () => (given === args ? changesOf(ctx) : copy(given))
        const number = numberOf(current(), numbered)
        const idempotencyKey = `${ctx.idempotencyKey}#${number}`
        const own = number === 1 ? inner : { ...inner, idempotencyKey }
        try {
          return (await resultOf(await tool.execute(given, own), own)) as Result
        } finally {
          // The tool may have changed its arguments, and a retry on those is still the same request.
          numbered.push({ args: current(), number })
        }
      }
      const typed: unknown = ctx
      return wrapper(args, typed as ToolContext<Context, Args, Progress>, next)
    },
  }
}

interface Numbered {
  args: unknown
  number: number
}

/** Counts the distinct arguments of one attempt from 1, so that a retry keeps its number. */
function numberOf(args: unknown, numbered: Numbered[]): number {
  const known = numbered.find((earlier) => sameJson(earlier.args, args))
  const number = known?.number ?? new Set(numbered.map((each) => each.number)).size + 1
  numbered.push({ args, number })
  return number
}
