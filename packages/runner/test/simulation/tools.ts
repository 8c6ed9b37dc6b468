// The simulated tools, and an oracle that says what each call should give, without using Forerun.
import { z } from 'zod'

const fields = {
  q: z.string().min(1),
  n: z.number().optional(),
  d: z.number().default(7),
  t: z
    .string()
    .transform((text) => text.toUpperCase())
    .optional(),
  body: z.string().optional(),
  list: z.array(z.number().refine((n) => n >= 0)).optional(),
  box: z.object({ x: z.number(), y: z.number() }).optional(),
}
const zod = z.object(fields)
const number = { type: 'number' }

export const schemas = {
  zod,
  async: z.object({ ...fields, q: fields.q.refine(async () => true) }),
  json: {
    type: 'object',
    required: ['q'],
    properties: {
      q: { type: 'string', minLength: 1 },
      n: number,
      d: { type: 'number', default: 7 },
      t: { type: 'string' },
      body: { type: 'string' },
      list: { type: 'array', items: { type: 'number', minimum: 0 } },
      box: { type: 'object', properties: { x: number, y: number }, required: ['x', 'y'] },
    },
  },
}

export const wantsApproval = (tool, args) =>
  tool.needsApproval === 'when-n' ? args.n > 100 : tool.needsApproval

/** The steps that only look at `args`. What they return goes into the tool's result. */
export function look({ op, field }, args) {
  if (op === 'throw' || (op === 'require' && args[field] === undefined))
    throw new Error('tool broke')
  if (op === 'read') return JSON.stringify(args[field])
  if (op === 'has') return field in args
  if (op === 'spread') return JSON.stringify({ ...args })
  if (op === 'keys') return Object.keys(args).join()
  if (op === 'mutate') return args.list?.push(99)
}

/** What a call gives if its turn ends well: `content`, or an `error` pattern. `runs` if its tool starts. */
export function expectation(scenario, call) {
  const tool = scenario.tools.find(({ name }) => name === call.toolName)
  if (call.toolName === 'missing') return { error: /no tool named "missing"/ }
  let raw
  try {
    raw = JSON.parse(call.text || (call.turn.ending === 'length' ? '' : '{}'))
  } catch {
    // Text after a whole object is never read if that object breaks the schema.
    return {
      error:
        call.text.endsWith('}{}') || call.text.endsWith('}{')
          ? /not valid JSON|schema/
          : /not valid JSON|cut off/,
    }
  }
  if (!tool) return call.toolName === 'inner' && !raw.input ? { error: /schema/ } : { runs: true }

  const parsed = zod.safeParse(raw)
  if (!parsed.success)
    return { error: new RegExp(`schema.*${String(parsed.error.issues[0].path[0])}`) }
  // Zod puts a key with an async check last.
  const { q, ...rest } = parsed.data
  const final = { json: raw, zod: parsed.data, async: { ...rest, q } }[tool.schema]
  if (wantsApproval(tool, final)) {
    const unanswered = call.turn.outer && !(scenario.approver && call.asks === 0)
    if (unanswered) return { error: /denied.*needs approval/ }
    if (call.decision !== true) return { error: call.decision ? /denied.*not today/ : /denied/ }
  }

  const args = structuredClone(final)
  const seen = []
  try {
    for (const step of tool.steps) {
      if (step.op === 'hang') return { runs: true, error: /timed out/ }
      if (step.op === 'field') seen.push(final[step.field])
      else if (step.op === 'text') seen.push(final[step.field] ?? '')
      else if (step.op === 'items') seen.push((final.list ?? []).slice(0, step.most))
      else if (step.op === 'commit') seen.push(final)
      else seen.push(look(step, args))
    }
  } catch {
    return { runs: true, error: /tool broke/ }
  }
  return { runs: true, content: JSON.stringify(seen) }
}

/** Runs a tool's steps. It yields each awaited progress, for the caller to send in its own way. */
export async function* perform(tool, args, ctx, attempt, world) {
  const seen = []
  const wait = (ms) => world.sleep(ms, tool.ignoresSignal ? undefined : ctx.signal)
  for (const step of tool.steps) {
    world.step()
    let value
    if (step.op === 'sleep') await wait(step.ms)
    else if (step.op === 'hang') await wait(Infinity)
    else if (step.op === 'field') value = await ctx.field(step.field)
    else if (step.op === 'text') {
      value = ''
      for await (const piece of ctx.text(step.field)) value += piece
    } else if (step.op === 'items') {
      value = []
      for await (const item of ctx.items('list')) {
        attempt.sawInvalid ||= item < 0
        if (value.push(item) >= step.most) break
      }
    } else if (step.op === 'commit') {
      value = await ctx.confirmed()
      attempt.committed ??= world.moment()
    } else if (step.op === 'progress') {
      const data = { marker: 'PROGRESS', n: ++attempt.sent }
      if (!step.awaited) void ctx.sendProgress(data)
      else {
        yield data
        attempt.outranHook ||= !ctx.signal.aborted && !world.hookHas(data)
      }
    } else value = look(step, args)
    seen.push(value)
  }
  return seen
}
