import type { HookEvent, Named, RunHooks, ToolEvent } from '@forerun/hooks'
import { context } from '@opentelemetry/api'
import { AgentTrace, type AgentEnding, type Parent } from './agent-trace.js'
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
    const known = calls.get(runId)?.get(callId)
    if (known) return known
    const parent = agents.get(runId)
    // A bridge reports calls with no agent around them. From the runner, such an event is a late one.
    if (!parent && startedAgents.has(agent)) return undefined
    const open = calls.get(runId) ?? new Map<string, CallTrace>()
    const call = new CallTrace(options, parent ?? ambient())
    calls.set(runId, open.set(callId, call))
    return call
  }

  function endAgent({ runId, time }: HookEvent, how: AgentEnding): void {
    agents.get(runId)?.end(time, how)
    agents.delete(runId)
  }

  /** Unlike a handoff, which a background call outlives, this ends every call. */
  function endRun(event: HookEvent, how: AgentEnding): void {
    for (const call of calls.get(event.runId)?.values() ?? []) call.abandon(event.time, how)
    calls.delete(event.runId)
    endAgent(event, how)
  }

  return oncePerEvent({
    onAgentStart(event) {
      const { runId, parentRunId = '', parentCallId = '' } = event
      // A run keeps its id, so it may be resumed while an earlier try of it is still under way.
      if (agents.has(runId)) endRun(event, {})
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
    onAgentEnd: (event) => endRun(event, { status: event.status, refusal: event.refusal }),
    onAgentError: (event) => endRun(event, { error: event.error }),
    onSteer: (event) => agents.get(event.runId)?.steer(event),
    onCompactStart: (event) => agents.get(event.runId)?.startSummary(event),
    onCompactEnd: (event) => agents.get(event.runId)?.endSummary(event),
    onModelStart: (event) => agents.get(event.runId)?.startTurn(event),
    onModelEnd: (event) => agents.get(event.runId)?.endTurn(event),
    onModelError: (event) => agents.get(event.runId)?.failTurn(event),
    ...(options.captureContent && { onToolField: (event) => callOf(event)?.field(event) }),
    onToolStart: (event) => callOf(event)?.start(event),
    onToolProgress: (event) => callOf(event)?.progress(event),
    onToolBackground: (event) => callOf(event)?.background(event),
    onToolDiscard: (event) => callOf(event)?.discard(event),
    onToolEnd(event) {
      callOf(event)?.end(event)
      const open = calls.get(event.runId)
      open?.delete(event.callId)
      if (open?.size === 0) calls.delete(event.runId)
    },
  })
}

/** Hooks that are on a run and on its agent too get each event twice. */
function oncePerEvent(hooks: RunHooks): RunHooks {
  const seen = new WeakSet<HookEvent>()
  const once = (hook: (event: never) => unknown) => (event: HookEvent) => {
    if (seen.has(event)) return
    seen.add(event)
    hook(event as never)
  }
  return Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, once(hook)]))
}
