// The SDK puts only a tool's result to its output guardrails, and only after the call has ended.
// Progress and `onToolEnd` would show what they are there to hold back, so they are asked first.

import { ForerunError, type ToolTurnEvent, type TurnCall } from '@forerun/tool-context'
import type { RunContext } from '@openai/agents'
import { ORIGIN, type AnyAgent, type BridgedTool } from './bridged-tool.js'
import { toOutput } from './messages.js'

interface Checked {
  tool: BridgedTool
  call: TurnCall
  agent: AnyAgent | undefined
  runContext: RunContext
}

export function checksEvents(tool: BridgedTool): boolean {
  return Boolean(tool.outputGuardrails?.length) && !tool[ORIGIN].streamUnchecked
}

/** The event as observers may have it, or nothing for progress that is refused. */
export async function checkEvent(
  event: ToolTurnEvent,
  checked: Checked,
): Promise<ToolTurnEvent | undefined> {
  if (event.type === 'tool-progress') {
    const { data } = event
    const output = () => (typeof data === 'string' ? data : JSON.stringify(data))
    return (await passes(output, checked)) ? event : undefined
  }
  if (event.type !== 'tool-end' || event.status === 'denied') return event
  if (event.status === 'aborted' && event.content === event.error.message) return event
  const { callId, content, tool } = event
  const output = () => toOutput({ role: 'tool', callId, toolName: tool.name, content })
  if (await passes(output, checked)) return event
  const error = new ForerunError('rejected', 'An output guardrail refused the result.')
  return { ...event, status: 'error', result: undefined, error, content: error.message }
}

async function passes(output: () => unknown, { tool, call, agent, runContext }: Checked) {
  const { callId, toolName: name, args } = call.toToolCall()
  const toolCall = { type: 'function_call', callId, name, arguments: JSON.stringify(args) } as const
  try {
    const data = { context: runContext, agent: agent as AnyAgent, toolCall, output: output() }
    for (const guardrail of tool.outputGuardrails ?? []) {
      const { behavior } = (await guardrail.run(data)) as { behavior?: { type: string } }
      if (behavior && behavior.type !== 'allow') return false
    }
    return true
  } catch {
    // What could not be checked has not passed.
    return false
  }
}
