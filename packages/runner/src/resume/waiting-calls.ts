import type { Tool, ToolCall } from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'
import { reachableAgents } from '../agent/handoffs.js'
import { innerIdPrefix } from '../inner/ids.js'
import { agentToolMark } from '../inner/agent-tool-mark.js'
import { innerStatesOf, openTurnOf } from '../state/lookups.js'
import type { OpenCall, SavedRun } from '../state/saved-run.js'

/** A call that a stored state holds without a result. */
export interface WaitingCall {
  /** The key of its decision. */
  id: string
  turn: number
  open: OpenCall
  written: ToolCall
  /** Absent if its agent has no such tool. */
  tool: Tool | undefined
}

/** The waiting calls of the open turn, in call order. */
export function waitingInTurn(saved: SavedRun, tools: readonly Tool[]): WaitingCall[] {
  if (!saved.openTurn) return []
  const { message, waiting } = openTurnOf(saved)
  const turn = saved.record.turns.length
  const byId = new Map(waiting.map((open) => [open.callId, open]))
  return (message.toolCalls ?? []).flatMap((written) => {
    const open = byId.get(written.callId)
    return open ? { id: open.callId, turn, open, written, tool: toolOf(written, tools) } : []
  })
}

/** The calls that were in the background. A tool that only `prepareTurn` gave is not found. */
export function waitingInBackground(saved: SavedRun, agents: ReadonlyMap<string, Agent>) {
  return (saved.background ?? [])
    .filter((open) => !open.ended)
    .map((open): WaitingCall & { agent: Agent | undefined } => {
      const agent = agents.get(open.agent)
      const tool = toolOf(open, agent?.tools ?? [])
      return { id: open.callId, turn: open.turn, open, written: open, tool, agent }
    })
}

/** These calls, each followed by those that wait in its inner runs, at any depth. */
export function withInnerCalls(calls: readonly WaitingCall[]): WaitingCall[] {
  return calls.flatMap((call) => {
    const first = call.tool && agentToolMark(call.tool)?.agent
    // The agent of a tool that only `prepareTurn` gave is not known, and its calls wait all the same.
    const agents = first ? reachableAgents(first) : new Map<string, Agent>()
    const inner = innerStatesOf(call.open).flatMap((saved, index) => {
      if (!saved) return []
      const tools = agents.get(saved.agent)?.tools ?? []
      const own = [...waitingInBackground(saved, agents), ...waitingInTurn(saved, tools)]
      return own.map((each) => ({ ...each, id: innerIdPrefix(call.id, index) + each.id }))
    })
    return [call, ...withInnerCalls(inner)]
  })
}

/** The tool that a call names, if it is among these. */
export function toolOf({ toolName }: ToolCall, tools: readonly Tool[]): Tool | undefined {
  return tools.find(({ name }) => name === toolName)
}
