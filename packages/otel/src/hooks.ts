import type { HookEvent, Named, RunHooks, ToolEvent } from '@forerun/hooks'
import { context } from '@opentelemetry/api'
import { AgentTrace, type Parent } from './agent-trace.js'
import { CallTrace } from './call-trace.js'
import type { OtelOptions } from './options.js'
import { wallClock } from './spans.js'

/** Hooks on one agent alone never see its successor start, so the notes on handoffs are bounded. */
const MAX_OPEN_HANDOFFS = 1000

/**
 * Hooks that trace agents, model turns and tool attempts under the GenAI semantic conventions.
 * One set can serve any number of runs at once.
 */
export function otelHooks(options: OtelOptions): RunHooks {
  if (typeof (options as Partial<OtelOptions> | undefined)?.tracer?.startSpan !== 'function') {
    throw new TypeError(
      `otelHooks needs a tracer, as in otelHooks({ tracer: trace.getTracer('app') }).`,
    )
  }
  // These three go by run id.
  const agents = new Map<string, AgentTrace>()
  const calls = new Map<string, Map<string, CallTrace>>()
  const handoffs = new Map<string, Parent>()
  const startedAgents = new WeakSet<Named>()

  const ambient = (): Parent => ({ context: context.active(), clock: wallClock() })

  function callOf({ runId, callId, agent }: ToolEvent): CallTrace | undefined {
    const parent = agents.get(runId)
    // A bridge reports calls with no agent around them. From the runner, such an event is a late one.
    if (!parent && startedAgents.has(agent)) return undefined
    const open = calls.get(runId) ?? new Map<string, CallTrace>()
    const call = open.get(callId) ?? new CallTrace(options, parent ?? ambient())
    calls.set(runId, open.set(callId, call))
    return call
  }

  function endAgent({ runId, time }: HookEvent, how: Parameters<AgentTrace['end']>[1]): void {
    for (const call of calls.get(runId)?.values() ?? []) call.abandon(time, how.error)
    agents.get(runId)?.end(time, how)
    calls.delete(runId)
    agents.delete(runId)
  }

  return {
    onAgentStart(event) {
      const { runId, parentRunId = '', parentCallId = '' } = event
      const parent = handoffs.get(runId) ?? calls.get(parentRunId)?.get(parentCallId)?.inside
      handoffs.delete(runId)
      startedAgents.add(event.agent)
      agents.set(runId, new AgentTrace(options, event, parent ?? ambient()))
    },
    onHandoff(event) {
      const from = agents.get(event.runId)
      if (from) handoffs.set(event.runId, from.successor)
      const [oldest = ''] = handoffs.keys()
      if (handoffs.size > MAX_OPEN_HANDOFFS) handoffs.delete(oldest)
      endAgent(event, { to: event.to.name })
    },
    onAgentEnd: (event) => endAgent(event, { status: event.status }),
    onAgentError: (event) => endAgent(event, { error: event.error }),
    onModelStart: (event) => agents.get(event.runId)?.startTurn(event),
    onModelEnd: (event) => agents.get(event.runId)?.endTurn(event),
    onModelError: (event) => agents.get(event.runId)?.failTurn(event),
    ...(options.captureContent && { onToolField: (event) => callOf(event)?.field(event) }),
    onToolStart: (event) => callOf(event)?.start(event),
    onToolProgress: (event) => callOf(event)?.progress(event),
    onToolDiscard: (event) => callOf(event)?.discard(event),
    onToolEnd(event) {
      callOf(event)?.end(event)
      const open = calls.get(event.runId)
      open?.delete(event.callId)
      if (open?.size === 0) calls.delete(event.runId)
    },
  }
}
