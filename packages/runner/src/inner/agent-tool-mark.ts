import type { Tool } from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'

/** A key on the tool itself, so that it survives `wrapTool` and any other spread. */
const MARK = Symbol.for('forerun.agentTool')

/** What the runner knows of a tool that `agentAsTool` made. */
export interface AgentToolMark {
  agent: Agent
  pause: boolean
}

/** Marks a tool as one whose work is an inner run, which can be saved and taken up again. */
export function markAgentTool<T extends object>(tool: T, mark: AgentToolMark): T {
  return { ...tool, [MARK]: mark }
}

/** The mark of a tool that `agentAsTool` made. */
export function agentToolMark(tool: Tool<never>): AgentToolMark | undefined {
  return (tool as { [MARK]?: AgentToolMark })[MARK]
}
