// Calls whose response was not seen, as under a plain `Runner`. They start when they are invoked.

import {
  asksForApproval,
  startToolTurn,
  validateArguments,
  type CallEnd,
  type JsonObject,
  type Tool,
  type ToolTurn,
} from '@forerun/tool-context'
import type { RunContext } from '@openai/agents'
import type { BridgedRun } from './bridged-run.js'
import { isBridged, ORIGIN, type AnyAgent, type BridgedTool } from './bridged-tool.js'
import { outsideRun } from './run-storage.js'
import { SdkCall } from './sdk-call.js'
import { turnEvents } from './turn-events.js'

interface UnwatchedRun {
  id: string
  /** The agent that was last offered a Forerun tool. The SDK tells `invoke` of none. */
  agent?: AnyAgent
  /** Calls that nobody was asked about, and whose rule has to be asked again before they run. */
  unchecked: Set<string>
  /** Calls that overlap share a turn, so that `sequential` orders them. */
  shared?: { turn: ToolTurn; tools: Tool[]; calls: number } | undefined
}

const runs = new WeakMap<RunContext, UnwatchedRun>()

function runOf(runContext: RunContext): UnwatchedRun {
  const run = runs.get(runContext) ?? { id: `run_${crypto.randomUUID()}`, unchecked: new Set() }
  runs.set(runContext, run)
  return run
}

export function noteAgent(runContext: RunContext, agent: AnyAgent): void {
  runOf(runContext).agent = agent
}

export async function needsApproval(
  tool: Tool,
  runContext: RunContext,
  { callId, input }: { callId: string; input: JsonObject },
): Promise<boolean> {
  if (!tool.needsApproval) return false
  const { agent, unchecked } = runOf(runContext)
  const args = await validateArguments(tool, input)
  const call = { callId, toolName: tool.name, messages: [], context: runContext.context }
  const isValid = args.problem === undefined
  const asks = isValid && (await outsideRun(() => asksForApproval(tool, args.value, call)))
  // The SDK asks about all calls at once, and a rule may go by what an earlier one has done.
  const isOrdered = agent?.tools.filter(isBridged).some((each) => each[ORIGIN].tool.sequential)
  if (!isValid || (!asks && (isOrdered || tool.sequential))) unchecked.add(callId)
  else unchecked.delete(callId)
  return asks
}

export async function invokeUnwatched(
  bridged: BridgedTool,
  runContext: RunContext,
  details: { callId: string; text: string; signal?: AbortSignal; run: BridgedRun | undefined },
): Promise<CallEnd> {
  const { callId, text, signal } = details
  const { tool } = bridged[ORIGIN]
  const run = runOf(runContext)
  const known = run.shared?.tools.find(({ name }) => name === tool.name) === tool
  const shared = (known ? run.shared : undefined) ?? startShared(bridged, runContext, details.run)
  run.shared = shared
  shared.calls++
  try {
    const call = new SdkCall(shared.turn, callId, tool.name, details.run?.takePauseId(callId))
    call.text = text
    shared.turn.push(callId, text)
    return await call.invoke(signal, run.unchecked.delete(callId) ? undefined : true)
  } finally {
    if (--shared.calls === 0 && run.shared === shared) run.shared = undefined
  }
}

function startShared(first: BridgedTool, runContext: RunContext, run: BridgedRun | undefined) {
  const { id, agent } = runOf(runContext)
  const offered = agent?.tools.filter(isBridged) ?? []
  const own = offered.find((tool) => tool[ORIGIN] === first[ORIGIN]) ?? first
  const bridged = [own, ...offered]
  const tools = bridged.map((tool) => tool[ORIGIN].tool)
  const turn = startToolTurn({
    ...turnEvents({ agent, runContext, tools: bridged }, run?.audience ?? { ids: { runId: id } }),
    tools,
    context: runContext.context,
    maxResultLength: run?.settings.limits.maxResultLength,
    // `asTool` may copy the context, but the copy counts into the same usage.
    run: run?.settings.limits.run ?? runContext.usage,
  })
  turn.finish('tool-calls')
  return { turn, tools, calls: 0 }
}
