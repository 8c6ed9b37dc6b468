// The agents that the runner plays a scenario with.

import {
  agentAsTool,
  defineAgent,
  defineTool,
  fallbackModel,
  wrapTool,
  type Agent,
  type GuardrailInfo,
  type Guardrails,
  type Message,
  type Model,
  type ModelEvent,
  type Tool,
} from '@forerun/runner'
import { z } from 'zod'
import { MISSING, secondTask, type Turn } from '../scenario/types.js'
import { isGist } from '../world/gist.js'
import {
  lastTurnAt,
  nextTurn,
  speak,
  SUMMARISER,
  summaryTurn,
  USAGE,
  type Said,
} from '../world/model.js'
import type { Check } from '../world/records.js'
import { earlyOf, toolsOf } from '../world/tools.js'
import { SECOND_CLICK, type World } from '../world/world.js'

const TASK = z.object({ input: z.string() })
const OUTPUT = z.object({ answer: z.number(), words: z.array(z.string()) })
const UNFOUND = defineTool({ name: MISSING, schema: z.object({}), defer: true, execute() {} })

/** Gives the first agent, and the tools that it or `prepareTurn` offers. */
export function agentsOf(world: World): { agent: Agent; tools: Tool[] } {
  const { features, prepare, guards, deferred } = world.scenario
  const hooks = world.hooks('agent')
  const own = toolsOf(world)
  const all = features.has('inner') ? [...own, innerTool(world, { tools: own, hooks })] : own
  const tools = deferred
    ? [...all.map((tool) => ({ ...tool, defer: deferred.includes(tool.name) })), UNFOUND]
    : all
  const define = (name: string, guardrails: Guardrails): Agent =>
    defineAgent<unknown, typeof OUTPUT | undefined, unknown>({
      name,
      model: outerModel(world, name),
      tools: prepare === 'tools' ? [] : tools,
      hooks,
      output: features.has('structured') ? OUTPUT : undefined,
      guardrails,
      // The other agents take it over.
      compact: name === 'first' ? compactOf(world) : undefined,
      // Each can hand off to itself too, since the script cannot know which handoffs succeed.
      handoffs: () => (features.has('handoff') ? [first, second] : []),
    })
  const guardrails = guardrailsOf(world)
  const first = define('first', guardrails)
  const second = define('second', guards?.onBothAgents ? guardrails : {})
  return { agent: first, tools }
}

function compactOf(world: World): Agent['compact'] {
  const plan = world.scenario.compact
  if (!plan) return undefined
  const model = modelOf(world, SUMMARISER, SUMMARISER, (asked) => summaryTurn(world, plan, asked))
  return { atTokens: plan.atTokens, model }
}

function outerModel(world: World, agent: string): Model {
  const model = (modelId: string, fails: (failedTry: Turn) => boolean) =>
    modelOf(world, agent, modelId, (messages) => {
      const turn = nextTurn(world, messages)
      return turn.failedTry && fails(turn.failedTry) ? turn.failedTry : turn
    })
  if (world.scenario.features.has('fallback')) {
    return fallbackModel([model('primary', () => true), model('backup', () => false)])
  }
  return model('only', (failedTry) => world.requests.every(({ turn }) => turn !== failedTry))
}

function innerTool(world: World, shared: Pick<Agent, 'tools' | 'hooks'>): Tool {
  const { early, schema, denies, background, sequential, secondRun } = world.scenario.inner
  const model = modelOf(world, 'inner', 'inner', (messages) => innerTurn(world, messages))
  const agent = defineAgent({ name: 'inner', model, ...shared })
  const options = {
    ...{ name: 'inner', early: earlyOf(early) as boolean, background, sequential },
    ...(denies && { pause: false }),
  }
  const tool = schema
    ? agentAsTool(agent, { ...options, schema: TASK })
    : agentAsTool(agent, options)
  if (!secondRun) return tool
  return wrapTool(tool, async (_args, ctx, next) => {
    const input = secondTask(await ctx.field('input'))
    if (secondRun === 'after') return `${await next()} ${await next({ input })}`
    return (await Promise.all([next(), next({ input })])).join(' ')
  })
}

function innerTurn(world: World, messages: readonly Message[]): Turn {
  const text = messages[0]?.content as string
  const task = world.scenario.inner.schema ? TASK.parse(JSON.parse(text)).input : text
  const firstTry = world.scenario.innerTurns.get(task) as Turn
  const isRerun = world.requests.some(({ turn }) => turn === firstTry)
  const turn = (isRerun ? firstTry.secondTry : undefined) ?? firstTry
  const hasCalled = lastTurnAt(world, messages) >= 0 || messages.some(isGist)
  if (turn.calls.length > 0 && !hasCalled) return turn
  const pieces = [{ type: 'text', delta: `Did ${task}.` } as const]
  return { ...turn, calls: [], pieces, gaps: [1], atOnce: 0, ending: 'stop' }
}

function modelOf(
  world: World,
  agent: string,
  modelId: string,
  choose: (messages: readonly Message[]) => Turn,
): Model {
  return {
    modelId,
    async *stream({ instructions, messages, tools, signal, replySoFar, guess }) {
      const asked = { turn: choose(messages), agent, modelId, instructions, messages, signal }
      for await (const said of speak(world, { ...asked, tools, replySoFar, guess }, true))
        yield toEvent(world, said)
    },
  }
}

function toEvent({ scenario }: World, said: Said): ModelEvent {
  if (said.type === 'finish') {
    return scenario.features.has('unreportedUsage') ? said : { ...said, usage: USAGE }
  }
  if (said.type === 'text') {
    return { type: said.isReasoning ? 'reasoning-delta' : 'text-delta', delta: said.delta }
  }
  const { id: callId, toolName } = said.call
  if (said.type === 'start') return { type: 'tool-call-start', callId, toolName }
  return { type: 'tool-call-delta', callId, delta: said.delta }
}

function guardrailsOf(world: World): Guardrails {
  const { guards } = world.scenario
  if (!guards) return {}
  const judge = async (
    side: 'input' | 'output',
    text: string,
    isProse: boolean,
    { agent, context }: GuardrailInfo,
  ) => {
    if (context === SECOND_CLICK) return undefined
    const plan = guards[side]
    const verdict = text.includes(plan.objectsTo) ? plan.verdict : 'pass'
    const check: Check = { agent: agent.name, text, verdict, isProse, started: world.moment() }
    world.checks[side].push(check)
    await world.sleep(plan.ms)
    check.ended = world.moment()
    if (verdict === 'throw') throw new Error('guardrail broke')
    return verdict === 'refuse' ? { reason: `bad ${side}` } : undefined
  }
  const asText = (output: unknown) => (typeof output === 'string' ? output : JSON.stringify(output))
  return {
    input: [(info) => judge('input', info.input, false, info)],
    output: [(info) => judge('output', asText(info.output), !info.isAnswer, info)],
    ...(guards.inputBesideModel && { inputBesideModel: true }),
    ...(guards.streamUnchecked && { streamUnchecked: true }),
  }
}
