import type { ToolCall } from '@forerun/tool-context'
import { agentToolMark } from '../inner/agent-tool-mark.js'
import type { RunTurn } from '../scope/run-scope.js'

/** Gives the calls of one turn their ids, which are the model's wherever that is safe. */
export class CallIds {
  /** Each id given out, with the model's own if an earlier turn had used that. */
  readonly #given = new Map<string, string | undefined>()
  readonly #turn: RunTurn

  constructor(turn: RunTurn) {
    this.#turn = turn
  }

  /**
   * An id that the turn has used gets a suffix. So does one from an earlier turn, if a decision or
   * a late result could be taken for the wrong call.
   */
  next(modelsId: string, toolName: string): string {
    const { run, number, options } = this.#turn
    const tool = options.tools.find(({ name }) => name === toolName)
    const outlivesTurn =
      tool && (tool.needsApproval || tool.background || agentToolMark(tool)?.pause)
    const isEarlier = (id: string) =>
      outlivesTurn
        ? run.ledger.callIds.has(id)
        : run.saved.background?.some(({ callId }) => callId === id)
    const repeatsEarlier = !this.#given.has(modelsId) && isEarlier(modelsId)
    let callId = modelsId
    // Starting at the turn's number keeps the search short on a server that always says `call_0`.
    let suffix = repeatsEarlier ? Math.max(2, number) : 2
    while (!callId || this.#given.has(callId) || isEarlier(callId)) {
      callId = `${modelsId || 'call'}_${suffix++}`
    }
    this.#given.set(callId, repeatsEarlier ? modelsId : undefined)
    return callId
  }

  /** Adds the model's own id to a call whose id was replaced for that of an earlier turn. */
  withModelsId(call: ToolCall): ToolCall {
    const modelCallId = this.#given.get(call.callId)
    return modelCallId === undefined ? call : { ...call, modelCallId }
  }
}
