import type { ApprovalContext, FieldName, ToolContext } from './context.js'
import { checkEarly, warnOfIdleEarly, type Early } from './early.js'
import {
  progressCheckOf,
  type ProgressReceived,
  type ProgressSchema,
  type ProgressSent,
  type YieldingProgress,
} from './progress.js'
import { ForerunError } from '../errors.js'
import { getOwn, type Json, type JsonObject } from '../util/json.js'
import type { ContentPart } from '../messages.js'
import type { InferSchema, Schema } from '../schema/compiled-schema.js'
import { compileToolSchema } from '../schema/tool-schema.js'

/** The arguments that `execute` gets. With trigger fields, only those are sure to be there. */
export type ArgsAtStart<Args, E> = E extends { triggerFields: readonly (infer Name)[] }
  ? Pick<Args, Name & keyof Args> & Partial<Args>
  : Args

/** A tool's result, from what its `execute` returns: a value, a promise or a generator. */
export type ResultOf<Returned> = Returned extends
  AsyncGenerator<unknown, infer Result, never> | Generator<unknown, infer Result, never>
  ? Result
  : Awaited<Returned>

/** What `defineTool` takes. */
export interface ToolDefinition<
  S,
  E,
  Returned,
  Context,
  Trigger = never,
  Name = string,
  P = undefined,
> {
  name: Name
  description?: string | undefined
  schema: S
  /** Types `sendProgress` and `yield`. Each update is validated, and one that does not fit is dropped. */
  progress?: P
  /**
   * Lets the tool start before its call is confirmed. You promise that whatever it does before
   * `await ctx.confirmed()` is safe to throw away and to repeat.
   */
  early?:
    | E
    | {
        triggerFields: readonly Trigger[]
        /** Gets the trigger fields. With `true`, you make that promise for this call. */
        when?: (
          fields: Pick<InferSchema<S>, Trigger & keyof InferSchema<S>>,
          call: ApprovalContext<Context>,
        ) => boolean | Promise<boolean>
      }
  /** Whether a call must be approved first. Such a tool starts early only by `early.when`. */
  needsApproval?:
    | boolean
    | ((args: InferSchema<S>, call: ApprovalContext<Context>) => boolean | Promise<boolean>)
    | undefined
  /** Starts after the turn's earlier calls have ended, and later calls start after it has. */
  sequential?: boolean | undefined
  /** Counts from confirmation or start, whichever is later. Slow hooks add to it, up to a cap. */
  timeoutMs?: number | undefined
  /** In the runner, the model goes on while a call that has taken `afterMs` still runs. */
  background?: boolean | { afterMs: number } | undefined
  /**
   * What the model will probably be shown of a slow call, or `undefined` for no guess. The runner
   * sends the next request with it meanwhile, and uses the reply only if the guess was right.
   */
  expect?: string | ((args: InferSchema<S>) => string | undefined) | undefined
  /** In the runner, keeps the tool out of requests until the model finds it with `find_tools`. */
  defer?: boolean | undefined
  /** Lets a call that a crash cut short run again, with the same `ctx.idempotencyKey`. */
  idempotent?: boolean | undefined
  /** With `false`, `"3"` is not taken for `3`, nor `null` for a field that was left out. */
  coerce?: boolean | undefined
  /** Does the work. In a generator, each `yield` is progress and `return` is the result. */
  execute: (
    args: ArgsAtStart<InferSchema<S>, [Trigger] extends [never] ? E : { triggerFields: Trigger[] }>,
    ctx: ToolContext<Context, InferSchema<S>, ProgressSent<P>>,
  ) => YieldingProgress<Returned, P>
  /** Shapes what the model sees: text, JSON, or text and image parts. Hooks get the whole result. */
  toModelOutput?: (result: ResultOf<Returned>) => ModelOutput | Promise<ModelOutput>
}

/** What `toModelOutput` may give. */
export type ModelOutput = string | ContentPart[] | Json | object

/** A defined tool. `Tool<App>` stands for any tool that can run with a context of type `App`. */
export interface Tool<
  Context = unknown,
  Args = unknown,
  Result = unknown,
  Progress = unknown,
  Name extends string = string,
> {
  readonly name: Name
  readonly description?: string | undefined
  readonly schema: Schema
  /** The JSON Schema that the model is shown. */
  readonly jsonSchema: JsonObject
  readonly progress?: ProgressSchema | undefined
  readonly early?: Early | undefined
  readonly needsApproval?:
    | boolean
    | ((args: never, call: ApprovalContext<Context>) => boolean | Promise<boolean>)
    | undefined
  readonly sequential?: boolean | undefined
  readonly timeoutMs?: number | undefined
  readonly background?: boolean | { afterMs: number } | undefined
  readonly expect?: string | ((args: never) => string | undefined) | undefined
  readonly defer?: boolean | undefined
  readonly idempotent?: boolean | undefined
  readonly coerce?: boolean | undefined
  /** The function as it was defined. Call it with `createToolContext` in a unit test. */
  execute(args: Args, ctx: ToolContext<Context>): unknown
  toModelOutput?(result: Result): unknown
  /** Carries the type of the progress that hooks get. It is never set. */
  readonly '~progress'?: Progress
}

/** The types that a tool carries. For a union of tools it is a union, told apart by `name`. */
export type ToolTypes<T> =
  T extends Tool<never, infer Args, infer Result, infer Progress, infer Name>
    ? { name: Name; args: Args; result: Result; progress: Progress }
    : never

/** `defineTool`, with the type of `ctx.context` fixed. */
export type DefineTool<Context> = <
  const S extends Schema,
  Returned,
  const E extends Early<InferSchema<S>> | undefined = undefined,
  Trigger extends FieldName<InferSchema<S>> = never,
  Name extends string = string,
  const P extends ProgressSchema | undefined = undefined,
>(
  definition: ToolDefinition<S, E, Returned, Context, Trigger, Name, P>,
) => Tool<Context, InferSchema<S>, ResultOf<Returned>, ProgressReceived<P>, Name>

/** Defines a tool. It throws `invalid_definition` for a bad name, schema, trigger or timeout. */
export function defineTool<
  const S extends Schema,
  Returned,
  const E extends Early<InferSchema<S>> | undefined = undefined,
  Context = unknown,
  Trigger extends FieldName<InferSchema<S>> = never,
  Name extends string = string,
  const P extends ProgressSchema | undefined = undefined,
>(
  definition: ToolDefinition<S, E, Returned, Context, Trigger, Name, P>,
): Tool<Context, InferSchema<S>, ResultOf<Returned>, ProgressReceived<P>, Name> {
  const { name, timeoutMs, background = false } = definition
  if (typeof name !== 'string' || name.trim() === '') {
    throw new ForerunError('invalid_definition', 'A tool needs a name.')
  }
  if (typeof definition.execute !== 'function') throw badTool(name, 'needs an execute function.')
  if (timeoutMs !== undefined && !(timeoutMs > 0)) {
    throw badTool(name, `has timeoutMs ${timeoutMs}, which is not a positive number.`)
  }
  if (typeof background !== 'boolean' && !(Number(getOwn(background, 'afterMs')) >= 0)) {
    throw badTool(name, 'needs background to be true, false or { afterMs }, with 0 or more.')
  }
  if (!['string', 'function', 'undefined'].includes(typeof definition.expect)) {
    throw badTool(
      name,
      'needs expect to be the text that the model is shown, or a function that gives it.',
    )
  }
  // Other libraries spell it otherwise, and ignoring it would let the tool run unapproved.
  const misspelt = Object.keys(definition).find(
    (key) => /approv/i.test(key) && key !== 'needsApproval',
  )
  if (misspelt) throw badTool(name, `has the option "${misspelt}". Its name is needsApproval.`)
  const schema = compileToolSchema(definition)
  checkEarly(name, schema, definition.early)
  progressCheckOf(definition)
  warnOfIdleEarly(definition)
  // Comparing the two generic shapes would cost the compiler far more than it could prove.
  const tool: unknown = { ...definition, jsonSchema: schema.json }
  return tool as Tool<Context, InferSchema<S>, ResultOf<Returned>, ProgressReceived<P>, Name>
}

/** Gives a `defineTool` whose tools get a typed `ctx.context` and keep their typed fields. */
export function defineToolWithContext<Context>(): DefineTool<Context> {
  const define: unknown = defineTool
  return define as DefineTool<Context>
}

function badTool(name: string, problem: string): ForerunError {
  return new ForerunError('invalid_definition', `Tool "${name}" ${problem}`)
}
