import { DOOMED, RISKY, type Step, type ToolPlan } from '../scenario/types.js'
import type { Attempt, Progress } from './records.js'
import { withoutStamps } from './schemas.js'
import type { World } from './world.js'

export type Args = Record<string, unknown>

/** What a tool shows the model for these arguments, or how it fails. It runs nothing. */
export function resultOf(tool: ToolPlan, final: Args): { content?: string; error?: RegExp } {
  const args = JSON.parse(JSON.stringify(final)) as Args
  const seen = []
  try {
    for (const step of tool.steps) {
      if (step.op === 'hang' || step.op === 'heartbeat') return { error: /timed out/ }
      if (step.op === 'reject' && final.q === DOOMED) return { error: /rejected: it is doomed/ }
      if (step.op === 'field') seen.push(final[step.field])
      else if (step.op === 'text') seen.push(final[step.field] ?? '')
      else if (step.op === 'items') seen.push(((final.list ?? []) as number[]).slice(0, step.most))
      else if (step.op === 'commit') seen.push(final)
      else seen.push(step.op === 'peek' ? 'fresh' : look(step, args))
    }
  } catch {
    return { error: /tool broke/ }
  }
  if (tool.modelOutput === 'throws') return { error: /toModelOutput broke/ }
  const json = JSON.stringify(tool.wrapped ? [seen] : seen)
  return { content: tool.modelOutput ? `Shown: ${json}` : json }
}

/** The steps that need nothing but `args`. */
function look(step: Step, args: Args): unknown {
  if (step.op === 'throw' || (step.op === 'require' && args[step.field] === undefined)) {
    throw new Error('tool broke')
  }
  if (step.op === 'read') return JSON.stringify(args[step.field])
  if (step.op === 'has') return step.field in args
  if (step.op === 'spread') return JSON.stringify({ ...args })
  if (step.op === 'keys') return Object.keys(args).join()
  if (step.op === 'mutate') return (args.list as number[] | undefined)?.push(99)
  return step.op === 'pad' ? '.'.repeat(2000) : undefined
}

/** Takes a tool's steps. It yields each awaited update, for the caller to send in its own way. */
export async function* perform(
  world: World,
  attempt: Attempt,
  args: Args,
): AsyncGenerator<Progress, unknown[]> {
  const { tool, ctx } = attempt
  const place = world.attempts.indexOf(attempt)
  const update = (): Progress => ({ marker: 'PROGRESS', attempt: place, n: ++attempt.sent })
  const seen = []
  try {
    for (const step of tool.steps) {
      world.step()
      let value
      if (step.op === 'progress' && !step.awaited) void ctx.sendProgress(update())
      else if (step.op === 'progress') {
        const data = update()
        yield data
        attempt.outranHook ||= !ctx.signal.aborted && !world.delivered.has(JSON.stringify(data))
      } else if (step.op === 'heartbeat') {
        // With a slow hook and no rest of its own, the tool spends all its time waiting for the hook.
        const restMs = step.ms || (world.scenario.hooks.run.ms > 20 ? 0 : 7)
        for (;;) {
          yield update()
          if (restMs) await world.sleep(restMs)
          ctx.signal.throwIfAborted()
        }
      } else value = await take(world, attempt, step, args)
      if (tool.when && JSON.stringify([value]).includes(RISKY)) attempt.sawRisky ??= world.moment()
      seen.push(value)
    }
    attempt.returned = true
    return tool.schema === 'drifting' ? withoutStamps(seen) : seen
  } finally {
    attempt.ended = world.moment()
  }
}

async function take(world: World, attempt: Attempt, step: Step, args: Args): Promise<unknown> {
  const { call, tool, ctx } = attempt
  const signal = tool.ignoresSignal ? undefined : ctx.signal
  switch (step.op) {
    case 'sleep':
      return world.sleep(step.ms, signal)
    case 'hang':
      return world.sleep(Infinity, signal)
    case 'field':
      return ctx.field(step.field)
    case 'text': {
      let text = ''
      for await (const piece of ctx.text(step.field)) text += piece
      return text
    }
    case 'items': {
      const items: number[] = []
      for await (const item of ctx.items('list') as AsyncIterable<number>) {
        attempt.sawInvalidItem ||= item < 0
        if (items.push(item) >= step.most) break
      }
      return items
    }
    case 'commit': {
      const final = await ctx.confirmed()
      attempt.committed ??= world.moment()
      attempt.ranOn ??= { args: JSON.stringify(final), at: attempt.committed }
      return final
    }
    case 'peek': {
      const read = () => (world.unchanged.has(call.turn) ? 'stale' : 'fresh')
      const seen = read()
      ctx.revalidate(() => read() === seen)
      return seen
    }
    case 'reject':
      if ((step.waits ? await ctx.field('q') : args.q) !== DOOMED) return undefined
      attempt.rejected = world.moment()
      return ctx.reject('it is doomed')
    default:
      return look(step, args)
  }
}
