import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { Agent, RunEvent } from '@forerun/runner'
import type { LanePlace } from './pauses.js'
import { outputState } from '../structured-answer.js'
import type { ClientThread } from './client-thread.js'
import { TurnWriter } from './turn-writer.js'

/** Where the run of an inner agent hangs. */
export interface Subagent {
  subagentRunId: string
  /** The ids of the calls that it serves, as its pending calls begin: `OUTER/`. */
  path: string
}

/** Writes the turns of one run: the outer one, or that of an inner agent. */
export class Lane {
  readonly subagent: Subagent | undefined
  /** The latest turn. */
  turn: TurnWriter | undefined
  readonly #thread: ClientThread
  /** The turns of the calls that went to the background. */
  readonly #background = new Map<string, { toolName: string; turn: TurnWriter }>()

  constructor(thread: ClientThread, subagent?: Subagent) {
    this.#thread = thread
    this.subagent = subagent
  }

  /** Where it stands, for a pause. */
  get place(): LanePlace | undefined {
    const background = Array.from(this.#background, ([callId, { toolName, turn }]) => ({
      callId,
      toolName,
      turn: turn.ids,
    }))
    return this.turn && { turn: this.turn.ids, background }
  }

  /** `[the run's id, the client's]` of each call in the background. */
  get backgroundIds(): [string, string][] {
    return Array.from(this.#background, ([callId, { turn }]) => [callId, turn.call(callId).id])
  }

  /** Goes on with the turns that an earlier response wrote. */
  resume({ turn, background = [] }: LanePlace): void {
    const resumed = (ids: LanePlace['turn']) => new TurnWriter(this.#thread, { name: '' }, ids)
    this.turn = resumed(turn)
    for (const { callId, toolName, turn: own } of background) {
      const isLatest = own.messageId === turn.messageId
      this.#background.set(callId, { toolName, turn: isLatest ? this.turn : resumed(own) })
    }
  }

  /** The id that the client knows a running call by. */
  idOf(callId: string): string | undefined {
    return (this.#background.get(callId)?.turn ?? this.turn)?.call(callId).id
  }

  write(event: RunEvent): AsyncIterable<AGUIEvent> | Iterable<AGUIEvent> {
    if (event.type === 'model-start') return this.#startTurn(event.agent as Agent)
    const { turn } = this
    if (!turn) return []
    switch (event.type) {
      case 'agent-start':
        return turn.dropStaged()
      case 'reasoning-delta':
        return turn.message.reasoning(event.delta)
      case 'text-delta':
        return turn.message.text(event.delta)
      case 'tool-call-start':
        return turn.startCall(event.callId, event.toolName)
      case 'tool-call-delta': {
        const toolCallId = turn.call(event.callId).id
        return [{ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: event.delta }]
      }
      case 'tool-background':
        this.#background.set(event.callId, { toolName: event.tool.name, turn })
        return turn.tool(event)
      case 'tool-start':
      case 'tool-progress':
      case 'tool-discard':
      case 'tool-end': {
        // Behind a slow hook, a call's end may come when another tool's call has its id.
        const late = this.#background.get(event.callId)
        if (late?.toolName !== event.tool.name) return turn.tool(event)
        if (event.type === 'tool-end') this.#background.delete(event.callId)
        return late.turn.tool(event)
      }
      case 'model-end':
        return turn.end({ message: event.message })
      case 'model-error':
        return turn.end({ retried: event.willRetry })
      default:
        return []
    }
  }

  #startTurn({ name, output }: Agent): AGUIEvent[] {
    const { state, outputAsText } = this.#thread
    // The state belongs to the whole run, so an inner agent's answer has no place in it.
    const show = (value: object) => (this.subagent ? [] : [outputState(state, value)])
    const showOutput = output && !outputAsText ? show : undefined
    this.turn = new TurnWriter(this.#thread, { name, showOutput })
    return [{ type: EventType.STEP_STARTED, stepName: name }]
  }
}
