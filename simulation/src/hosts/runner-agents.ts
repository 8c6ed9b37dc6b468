// The agents that the runner plays a scenario with.

import {
  agentAsTool,
  defineAgent,
  fallbackModel,
  type Agent,
  type Guardrails,
  type Message,
  type Model,
  type ModelEvent,
  type Tool,
} from '@forerun/runner'
import { z } from 'zod'
import type { GuardPlan, Turn } from '../scenario/types.js'
import { lastTurnAt, nextTurn, speak, USAGE, type Said } from '../world/model.js'
import type { Check } from '../world/records.js'
import { earlyOf, toolsOf } from '../world/tools.js'
import type { World } from '../world/world.js'

const TASK = z.object({ input: z.string() })
const OUTPUT = z.object({ answer: z.number(), words: z.array(z.string()) })

/** Gives the first agent, and the tools that it or `prepareTurn` offers. */
export function agentsOf(world: World): { agent: Agent; tools: Tool[] } {
  const { features, prepare } = world.scenario
  const hooks = world.hooks('agent')
  const own = toolsOf(world)
  const tools = features.has('inner') ? [...own, innerTool(world, { tools: own, hooks })] : own
  const define = (name: string, more: { handoffs?: Agent[]; guardrails?: Guardrails }) =>
    defineAgent<unknown, typeof OUTPUT | undefined, unknown>({
      name,
      model: outerModel(world, name),
      tools: prepare === 'tools' ? [] : tools,
      hooks,
      output: features.has('structured') ? OUTPUT : undefined,
      ...more,
    })
  const { input, output } = guardrailsOf(world)
  const handoffs = features.has('handoff') ? [define('second', { guardrails: { output } })] : []
  return { agent: define('first', { handoffs, guardrails: { input, output } }), tools }
}

function outerModel(world: World, agent: string): Model {
  const model = (modelId: string, fails: (failedTry: Turn) => boolean) =>
    modelOf(world, agent, modelId, (messages) => {
      const turn = nextTurn(world, messages)
      return turn.failedTry && fails(turn.failedTry) ? turn.failedTry : turn
    })
  if (world.scenario.fallback) {
    return fallbackModel([model('primary', () => true), model('backup', () => false)])
  }
  return model('only', (failedTry) => world.requests.every(({ turn }) => turn !== failedTry))
}

function innerTool(world: World, shared: Pick<Agent, 'tools' | 'hooks'>): Tool {
  const { turns, early, mode, schema } = world.scenario.inner
  const model = modelOf(world, 'inner', 'inner', (messages): Turn => {
    const text = messages[0]?.content as string
    const task = schema ? TASK.parse(JSON.parse(text)).input : text
    const turn = turns.get(task) as Turn
    if (lastTurnAt(world, messages) < 0) {
      const isRerun = world.requests.some((request) => request.turn === turn)
      return (isRerun ? turn.secondTry : undefined) ?? turn
    }
    const pieces = [{ type: 'text', delta: `Did ${task}.` } as const]
    return { ...turn, calls: [], pieces, gaps: [1], ending: 'stop' }
  })
  const agent = defineAgent({ name: 'inner', model, ...shared })
  const options = {
    name: 'inner',
    early: earlyOf(early) as boolean,
    pause: mode === 'pause',
    background: mode === 'background',
  }
  return schema ? agentAsTool(agent, { ...options, schema: TASK }) : agentAsTool(agent, options)
}

function modelOf(
  world: World,
  agent: string,
  modelId: string,
  choose: (messages: readonly Message[]) => Turn,
): Model {
  return {
    modelId,
    async *stream({ instructions, messages, signal, replySoFar }) {
      const asked = { turn: choose(messages), agent, modelId, instructions, messages, signal }
      for await (const said of speak(world, { ...asked, replySoFar }, true)) yield toEvent(said)
    },
  }
}

function toEvent(said: Said): ModelEvent {
  if (said.type === 'finish') return { ...said, usage: USAGE }
  if (said.type === 'text') return { type: 'text-delta', delta: said.delta }
  const { id: callId, toolName } = said.call
  if (said.type === 'start') return { type: 'tool-call-start', callId, toolName }
  return { type: 'tool-call-delta', callId, delta: said.delta }
}

function guardrailsOf(world: World): Guardrails {
  const { guards } = world.scenario
  if (!guards) return {}
  const judge = async (
    side: 'input' | 'output',
    input: string,
    { ms, verdict }: GuardPlan,
    isProse = false,
  ) => {
    const check: Check = { input, verdict, isProse }
    world.checks[side].push(check)
    await world.sleep(ms)
    check.ended = world.moment()
    if (verdict === 'throw') throw new Error('guardrail broke')
    return verdict === 'refuse' ? { reason: `bad ${side}` } : undefined
  }
  const { ms, verdict, objectsTo } = guards.input
  return {
    input: [
      ({ input }) =>
        judge('input', input, { ms, verdict: input.includes(objectsTo) ? verdict : 'pass' }),
    ],
    output: [({ isAnswer }) => judge('output', '', guards.output, !isAnswer)],
  }
}
