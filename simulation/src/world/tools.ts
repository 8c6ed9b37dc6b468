import { defineTool, wrapTool, type Tool, type ToolContext } from '@forerun/runner'
import type { ApprovalContext, Early } from '@forerun/tool-context'
import { FILE, RISKY, type ToolPlan } from '../scenario/types.js'
import { passesTotal, wantsApproval } from './approval-rules.js'
import type { Attempt, Progress } from './records.js'
import { SCHEMAS, withoutStamps } from './schemas.js'
import { perform, resultOf, type Args } from './steps.js'
import { SECOND_CLICK, type World } from './world.js'

/** Defining a tool compiles its schema, which would be most of a seed's cost. So tools are copies. */
const templates = new Map<ToolPlan['schema'], Tool>()

const WHEN = {
  sync: ({ q }: Args) => q !== RISKY,
  async: ({ q }: Args) => Promise.resolve(q !== RISKY),
  throws: ({ q }: Args) => {
    if (q === RISKY) throw new Error('when broke')
    return true
  },
}

export function earlyOf(early: ToolPlan['early'], when?: ToolPlan['when']): Early {
  if (typeof early === 'boolean') return early
  return when ? { triggerFields: early, when: WHEN[when] } : { triggerFields: early }
}

/** The scenario's tools, which write down each of their attempts. */
export function toolsOf(world: World): Tool[] {
  return world.scenario.tools.map((plan) => {
    const { name, sequential, timeoutMs, background, idempotent, needsApproval } = plan
    const tool: Tool = {
      ...templateFor(plan.schema),
      ...{ name, sequential, timeoutMs, background, idempotent },
      early: earlyOf(plan.early, plan.when),
      needsApproval:
        typeof needsApproval === 'boolean'
          ? needsApproval
          : (args: Args, call) => Promise.resolve(askRule(world, plan, args, call)),
      execute(args, ctx) {
        if (ctx.context === SECOND_CLICK) return noteRepeat(world, ctx)
        const steps = perform(world, begin(world, plan, args as Args, ctx), args as Args)
        return plan.generator ? steps : sendEach(steps, ctx)
      },
      ...(plan.expects &&
        world.scenario.features.has('expect') && { expect: (args: Args) => guess(plan, args) }),
      ...(plan.modelOutput && { toModelOutput: (result) => show(world, plan, result) }),
    }
    return plan.wrapped ? wrapTool(tool, async (_args, _ctx, next) => [await next()]) : tool
  })
}

function templateFor(kind: ToolPlan['schema']): Tool {
  const template =
    templates.get(kind) ?? defineTool({ name: kind, schema: SCHEMAS[kind], execute() {} })
  templates.set(kind, template)
  return template
}

function askRule(world: World, plan: ToolPlan, args: Args, asked: ApprovalContext): boolean {
  if (plan.needsApproval !== 'in-all') return wantsApproval(plan, args)
  const call = world.madeCall(asked)
  const at = world.moment()
  const asks = passesTotal(world, call, args, at)
  if (asked.context !== SECOND_CLICK) world.rulings.push({ call, asks, at })
  return asks
}

function guess(plan: ToolPlan, args: Args): string {
  if (plan.expects === 'throws') throw new Error('expect broke')
  const isWrong = plan.expects === 'wrong' || (plan.expects !== 'right' && Number(args.n) > 50)
  return (isWrong ? undefined : resultOf(plan, withoutStamps(args)).content) ?? 'A wrong guess.'
}

async function noteRepeat(world: World, ctx: ToolContext): Promise<void> {
  await ctx.confirmed()
  world.repeats.push({ call: world.madeCall(ctx), resumes: world.resumes })
}

function begin(world: World, tool: ToolPlan, args: Args, ctx: ToolContext): Attempt {
  const { resumes } = world
  const started = world.moment()
  const attempt: Attempt = { call: world.madeCall(ctx), tool, ctx, resumes, started, sent: 0 }
  // Reading the arguments of an early attempt would change whether it counts.
  const mayBeEarly = world.early && tool.early && (tool.when ?? !tool.needsApproval)
  if (!mayBeEarly) attempt.ranOn = { args: JSON.stringify(args), at: started }
  ctx.signal.addEventListener('abort', () => (attempt.aborted = world.moment()))
  world.attempts.push(attempt)
  return attempt
}

async function sendEach(steps: AsyncGenerator<Progress>, ctx: ToolContext): Promise<unknown> {
  for (;;) {
    const step = await steps.next()
    if (step.done) return step.value
    await ctx.sendProgress(step.value)
  }
}

async function show(world: World, { modelOutput }: ToolPlan, result: unknown): Promise<unknown> {
  await world.sleep(1)
  if (modelOutput === 'throws') throw new Error('toModelOutput broke')
  const text = `Shown: ${JSON.stringify(result)}`
  if (modelOutput === 'file') return [{ type: 'text', text }, FILE]
  return modelOutput === 'parts' ? [{ type: 'text', text }] : text
}
