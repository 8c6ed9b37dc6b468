import {
  combineHooks,
  turnHooks,
  type HookErrorHandler,
  type HookEvent,
  type RunHooks,
} from '@forerun/hooks'
import type { ToolTurnEvent, TurnCall } from '@forerun/tool-context'
import type { RunContext } from '@openai/agents'
import type { AnyAgent, BridgedTool } from './bridged-tool.js'
import { checkEvent, checksEvents } from './output-guardrails.js'
import type { Emitter, ForerunRunEvents, ToolProgressDetails } from './progress-event.js'

/** Who hears of a run's calls, beside the agent. A plain `Runner` has only the ids. */
export interface Audience {
  ids: Pick<HookEvent, 'runId' | 'parentRunId' | 'parentCallId'>
  runner?: Emitter<ForerunRunEvents> | undefined
  hooks?: RunHooks | undefined
  onHookError?: HookErrorHandler | undefined
}

/** Whose calls a turn runs. */
export interface TurnOwner {
  agent: AnyAgent | undefined
  runContext: RunContext
  tools: readonly BridgedTool[]
}

/** The options of `startToolTurn` that reach Forerun's hooks, and `agent_tool_progress`. */
export function turnEvents({ agent, runContext, tools }: TurnOwner, audience: Audience) {
  const { ids, runner, hooks, onHookError } = audience
  const emitter = (emit: (...args: Progress) => unknown): RunHooks => ({
    onToolProgress({ tool: { name }, callId, attempt, data }) {
      const tool = tools.find((candidate) => candidate.name === name)
      if (tool) emit(tool, { callId, attempt, data })
    },
  })
  // As sets of hooks, a listener that throws is reported, and stops no other.
  const everyone = combineHooks(
    agent && runner && emitter((...args) => runner.emit(PROGRESS, runContext, agent, ...args)),
    agent && emitter((...args) => agent.emit(PROGRESS, runContext, ...args)),
    hooks,
  )
  const origin = { ...ids, context: runContext.context, agent: agent ?? { name: '' } }
  const { wants, onEvent } = turnHooks(everyone, origin, onHookError)
  return {
    wants,
    async onEvent(event: ToolTurnEvent, call: TurnCall) {
      const tool = tools.find(({ name }) => name === event.tool.name)
      const isChecked = tool !== undefined && checksEvents(tool)
      const shown = isChecked ? await checkEvent(event, { tool, call, agent, runContext }) : event
      if (shown) await onEvent(shown, call)
    },
  }
}

const PROGRESS = 'agent_tool_progress'

type Progress = [tool: BridgedTool, details: ToolProgressDetails]
