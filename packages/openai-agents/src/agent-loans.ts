import type { AgentHookEvents } from '@openai/agents'
import { borrowProperty, shareLoan } from './borrow-agent.js'
import type { AnyAgent } from './bridged-tool.js'
import { listeningRun } from './listening-run.js'
import { runsBesideModel, watchGuardrails } from './input-guardrails.js'
import { watchModel } from './watch-model.js'

/** The changes that one run makes to the app's agents, to hear of their requests and guardrails. */
export class AgentLoans {
  readonly #watched = new Set<AnyAgent>()
  readonly #returns: ((() => void) | undefined)[] = []

  /** Has the agent's input guardrails report to the current run. Says whether they will. */
  watchGuardrails(agent: AnyAgent): boolean {
    if (!agent.inputGuardrails.some(runsBesideModel)) return false
    const giveBack = borrowProperty(agent, 'inputGuardrails', (own) => {
      const run = listeningRun()
      return run && !run.parent && !run.closed ? watchGuardrails(own) : own
    })
    this.#returns.push(giveBack)
    return giveBack !== undefined
  }

  /** Has the agent's responses, and the ends of its calls, reach the current run. */
  watchTurns(agent: AnyAgent): void {
    if (this.#watched.has(agent)) return
    this.#watched.add(agent)
    this.#returns.push(shareLoan(agent, 'agent_tool_end', () => listenForEnds(agent)))
    // A model that is given by name comes from the runner's provider, which is watched.
    if (typeof agent.model === 'string') return
    this.#returns.push(
      borrowProperty(agent, 'model', (own) =>
        typeof own !== 'string' && listeningRun()?.awaitsRequestOf(agent) ? watchModel(own) : own,
      ),
    )
  }

  giveBack(): void {
    for (const giveBack of this.#returns.splice(0)) giveBack?.()
  }
}

/** The runner of an `asTool` agent is the SDK's own, so only the agent tells of every call's end. */
function listenForEnds(agent: AnyAgent): () => void {
  const listener = (...[runContext, , , { toolCall }]: AgentHookEvents['agent_tool_end']) => {
    const run = listeningRun()
    // After a call of the app's own tools, the current run is that call's, which has just been closed.
    const owner = run?.closed ? run.parent : run
    if (toolCall.type === 'function_call') owner?.toolEnded(agent, runContext, toolCall.callId)
  }
  agent.on('agent_tool_end', listener)
  return () => void agent.off('agent_tool_end', listener)
}
