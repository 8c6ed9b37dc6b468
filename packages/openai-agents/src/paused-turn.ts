import type { Message } from '@forerun/tool-context'
import type { FunctionCallItem, RunItem, RunState } from '@openai/agents'
import { isBridged, ORIGIN, type AnyAgent, type BridgedTool } from './bridged-tool.js'
import { parseArguments, toHistory } from './messages.js'

/** The calls that wait for approval in a saved run. */
export interface PausedTurn {
  agent: AnyAgent
  tools: BridgedTool[]
  calls: FunctionCallItem[]
  /** The history before the turn that made them. */
  messages: Message[]
  sequential: boolean
}

export function pausedTurn(state: RunState<unknown, AnyAgent>): PausedTurn | undefined {
  const agent = state.currentAgent
  const calls = state
    .getInterruptions()
    .flatMap(({ agent: owner, rawItem }) =>
      owner === agent && rawItem.type === 'function_call' ? [rawItem] : [],
    )
    // The SDK asks about arguments that it cannot read too. Such a call ended before the pause.
    .filter((call) => parseArguments(call.arguments))
  if (calls.length === 0) return undefined
  const tools = agent.tools.filter(isBridged)
  const sequential = tools.some(
    (tool) => tool[ORIGIN].tool.sequential && calls.some(({ name }) => name === tool.name),
  )
  const history = toHistory(state.history)
  const turn = history.findLastIndex(
    (message) =>
      message.role === 'assistant' &&
      message.toolCalls?.some(({ callId }) => callId === calls[0]?.callId),
  )
  return { agent, tools, calls, sequential, messages: turn < 0 ? history : history.slice(0, turn) }
}

/**
 * A call that was only put off runs without a decision, so the SDK keeps its question among the
 * state's items. If the same response pauses again, the SDK cannot read that state back.
 */
export function dropStaleQuestions(state: RunState<unknown, AnyAgent>): void {
  const open = new Set(state.getInterruptions().map(callIdOf))
  if (open.size === 0) return
  const items = state._generatedItems
  const results = new Set(
    items.filter(({ type }) => type === 'tool_call_output_item').map(callIdOf),
  )
  const isStale = (item: RunItem) =>
    item.type === 'tool_approval_item' && results.has(callIdOf(item)) && !open.has(callIdOf(item))
  // A session remembers how many of the items it has stored.
  state.rewindTurnPersistence(
    items.slice(0, state._currentTurnPersistedItemCount).filter(isStale).length,
  )
  state._generatedItems = items.filter((item) => !isStale(item))
}

function callIdOf({ rawItem }: RunItem): string | null | undefined {
  return 'callId' in rawItem ? rawItem.callId : rawItem.id
}
