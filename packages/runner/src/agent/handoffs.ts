import { defineTool, ForerunError, type Tool } from '@forerun/tool-context'
import type { ScheduledCall } from '@forerun/tool-context/internal'
import type { Agent } from './agent.js'

const cache = new WeakMap<Agent<never>, Map<Tool, Agent>>()

/** The `transfer_to_…` tools of an agent, each with the agent that it leads to. */
export function handoffsOf(agent: Agent<never>): Map<Tool, Agent> {
  let handoffs = cache.get(agent)
  if (!handoffs) {
    const targets = typeof agent.handoffs === 'function' ? agent.handoffs() : (agent.handoffs ?? [])
    handoffs = new Map(targets.map((target) => [transferTool(agent, target), target as Agent]))
    cache.set(agent, handoffs)
  }
  return handoffs
}

/** The agent that the tool with this name hands off to, if it is a handoff. */
export function handoffTarget(agent: Agent, toolName: string): Agent | undefined {
  return [...handoffsOf(agent)].find(([tool]) => tool.name === toolName)?.[1]
}

/** Fails the latest call of a turn if it is a handoff, and an earlier one is too. */
export function allowOneHandoff(agent: Agent, call: ScheduledCall, calls: ScheduledCall[]): void {
  const isHandoff = ({ tool }: ScheduledCall) => handoffsOf(agent).has(tool)
  if (!isHandoff(call) || calls.find(isHandoff) === call) return
  call.overrulingError = new ForerunError('tool_failed', 'Only the first handoff of a turn counts.')
}

/** Every agent that a run can reach, by name. A paused run knows its agent by name alone. */
export function reachableAgents(first: Agent): Map<string, Agent> {
  const agents = new Map([[first.name, first]])
  for (const agent of agents.values()) {
    for (const target of handoffsOf(agent).values()) {
      if ((agents.get(target.name) ?? target) !== target) {
        const message = `Two agents that hand off within one run are named "${target.name}".`
        throw new ForerunError('invalid_definition', message)
      }
      agents.set(target.name, target)
    }
  }
  return agents
}

function transferTool(from: Agent<never>, to: Agent<never> | undefined): Tool {
  if (!to?.name) {
    const message = `A handoff of agent "${from.name}" is not an agent. For one that is defined later, write handoffs: () => [agent].`
    throw new ForerunError('invalid_definition', message)
  }
  return defineTool({
    name: `transfer_to_${slug(to.name)}`,
    description: `Hand the conversation to the agent "${to.name}". ${to.description ?? ''}`.trim(),
    schema: { type: 'object', properties: {} },
    idempotent: true,
    execute: () => `The agent "${to.name}" has taken over the conversation.`,
  })
}

/** Providers take up to 64 ASCII letters, digits, `_` and `-`. A hash keeps other names distinct. */
function slug(name: string): string {
  const plain = name.toLowerCase().replace(/[^a-z0-9_-]+/g, '_')
  if (/^[ -~]{1,52}$/.test(name)) return plain
  const hash = new TextEncoder().encode(name).reduce((sum, byte) => (sum * 31 + byte) >>> 0, 0)
  return `${plain.slice(0, 44)}_${hash.toString(36)}`.replace(/^_+/, '')
}
