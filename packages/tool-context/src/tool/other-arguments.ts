// A wrapper that caps or redacts arguments must hold by every route, so the tool that it runs gets
// a context whose `field`, `text`, `items` and `confirmed` give the wrapper's values.

import { changedFields, copy, getOwn, setOwn } from '../util/json.js'
import { handled } from '../util/promises.js'
import { ATTEMPT, attemptOf, type AttemptLink, type ToolContext } from './context.js'

/** The context for a tool that runs on `args` in place of the model's arguments. */
export function withArguments<Context>(
  ctx: ToolContext<Context>,
  args: unknown,
): ToolContext<Context> {
  const given = copy(args)
  const reader = { args, changes: () => changedFields(given, args) }
  const link: AttemptLink = { owner: attemptOf(ctx)?.owner, reader }
  const valueOf = (name: string) => copy((given as Record<string, unknown> | undefined)?.[name])
  const linked = { ...ctx, [ATTEMPT]: link }
  return {
    ...linked,
    ...readers(ctx, () => true, valueOf),
    confirmed: () => handled(ctx.confirmed().then(() => copy(given) as Record<string, unknown>)),
  }
}

/** The context for a tool whose wrapper may have changed `args` in place. Other fields still stream. */
export function withChanges<Context>(
  ctx: ToolContext<Context>,
  args: unknown,
): ToolContext<Context> {
  // In a unit test, `args` and the context need not have come from one attempt.
  if (attemptOf(ctx)?.reader.args !== args) return withArguments(ctx, args)
  const changes = changesOf(ctx)
  if (Object.keys(changes).length === 0) return ctx
  const confirmed = async () => {
    const final = await ctx.confirmed()
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) Reflect.deleteProperty(final, name)
      else setOwn(final, name, copy(value))
    }
    return final
  }
  return {
    ...ctx,
    ...readers(
      ctx,
      (name) => Object.hasOwn(changes, name),
      (name) => copy(getOwn(changes, name)),
    ),
    confirmed: () => handled(confirmed()),
  }
}

/** A copy of the fields that have been changed in the `args` that belong to `ctx`. */
export function changesOf(ctx: ToolContext): Record<string, unknown> {
  return copy(Object.fromEntries(attemptOf(ctx)?.reader.changes() ?? []))
}

function readers(
  ctx: ToolContext,
  isReplaced: (name: string) => boolean,
  valueOf: (name: string) => unknown,
): Pick<ToolContext, 'field' | 'text' | 'items'> {
  const read = async (name: string) => {
    await Promise.resolve()
    ctx.signal.throwIfAborted()
    return valueOf(name)
  }
  const each = <T>(name: string, split: (value: unknown) => T[]): AsyncIterable<T> => ({
    async *[Symbol.asyncIterator]() {
      yield* split(await read(name))
    },
  })
  return {
    field: (name) => (isReplaced(name) ? handled(read(name)) : ctx.field(name)),
    text: (name) =>
      isReplaced(name) ? each(name, (text) => (text ? [text as string] : [])) : ctx.text(name),
    items: (name) =>
      isReplaced(name) ? each(name, (items) => (items ?? []) as never[]) : ctx.items(name),
  }
}
