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
      const distinct: unknown[] = []
      const next = async (given = args) => {
        const inner = given === args ? withChanges(ctx, args) : withArguments(ctx, given)
        // A service would take a second payment with the same key for a repeat of the first.
        const number = numberOf(given === args ? changesOf(ctx) : given, distinct)
        const idempotencyKey = `${ctx.idempotencyKey}#${number}`
        const own = number === 1 ? inner : { ...inner, idempotencyKey }
        return (await resultOf(await tool.execute(given, own), own)) as Result
      }
      const typed: unknown = ctx
      return wrapper(args, typed as ToolContext<Context, Args, Progress>, next)
    },
  }
}

/** Counts the distinct arguments of one attempt from 1, so that a retry keeps its number. */
function numberOf(args: unknown, distinct: unknown[]): number {
  const known = distinct.findIndex((earlier) => sameJson(earlier, args))
  return known < 0 ? distinct.push(copy(args)) : known + 1
}
