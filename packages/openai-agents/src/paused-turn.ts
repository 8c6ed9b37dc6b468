import type { Message } from '@forerun/tool-context'
import type { FunctionCallItem, RunState, RunToolApprovalItem } from '@openai/agents'
import { isBridged, ORIGIN, type AnyAgent, type BridgedTool } from './bridged-tool.js'
import { parseArguments, toHistory } from './messages.js'
import { pauseIdIn, pauseIdOf } from './pause-id.js'
import { interruptionsIn, type Saved } from './saved-state.js'

/** The calls that wait for approval in a saved run. */
export interface PausedTurn {
  agent: AnyAgent
  tools: BridgedTool[]
  calls: FunctionCallItem[]
  /** The history before the turn that made them. */
  messages: Message[]
  sequential: boolean
  pauseId: string | undefined
}

export function pausedTurn(state: RunState<unknown, AnyAgent>): PausedTurn | undefined {
  const agent = state.currentAgent
  const asked = state.getInterruptions().filter((item) => item.agent === agent)
  return turnOf(agent, asked, toHistory(state.history), pauseIdOf(state))
}

/** The same for an `asTool` agent, whose state names its agent and does not hold it. */
export function innerPausedTurn(saved: Saved, agent: AnyAgent): PausedTurn | undefined {
  const asked = interruptionsIn(saved).filter((item) => item.agent.name === agent.name)
  const items = saved.generatedItems.filter(({ type }) => type !== 'tool_approval_item')
  const history = [saved.originalInput, items.map(({ rawItem }) => rawItem)]
  return turnOf(agent, asked, history.flatMap(toHistory), pauseIdIn(saved))
}

function turnOf(
  agent: AnyAgent,
  asked: Pick<RunToolApprovalItem, 'rawItem'>[],
  history: Message[],
  pauseId: string | undefined,
): PausedTurn | undefined {
  const calls = asked
    .flatMap(({ rawItem }) => (rawItem.type === 'function_call' ? [rawItem] : []))
    // The SDK asks about arguments that it cannot read too. Such a call ended before the pause.
    .filter((call) => parseArguments(call.arguments))
  if (calls.length === 0) return undefined
  const tools = agent.tools.filter(isBridged)
  const sequential = tools.some(
    (tool) => tool[ORIGIN].tool.sequential && calls.some(({ name }) => name === tool.name),
  )
  const turn = history.findLastIndex(
    (message) =>
      message.role === 'assistant' &&
      message.toolCalls?.some(({ callId }) => callId === calls[0]?.callId),
  )
  const messages = turn < 0 ? history : history.slice(0, turn)
  return { agent, tools, calls, sequential, messages, pauseId }
}
