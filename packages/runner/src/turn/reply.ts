import type { AssistantMessage, Json } from '@forerun/tool-context'
import type { ScheduledCall } from '@forerun/tool-context/internal'
import { allowOneHandoff } from '../agent/handoffs.js'
import { protocolError } from '../errors.js'
import { holdsTextBack } from '../guardrails/output.js'
import type { ReplyPiece } from '../model/read-model.js'
import type { RunTurn } from '../scope/run-scope.js'
import type { OpenCall } from '../state/saved-run.js'
import { LiveText } from '../stream/live-text.js'
import { CallIds } from './call-ids.js'

/** Gathers the model's events into a message, and hands its calls to their turn. */
export class Reply {
  readonly turn: RunTurn
  readonly startedAt: number
  /** Sends its text to the run's stream. Unset if there is none, or if output checks come first. */
  readonly live: LiveText | undefined
  text = ''
  #reasoning = ''
  readonly #ids: CallIds
  /** By the model's own id. If it uses one twice, the later call gets the deltas. */
  readonly #byModelId = new Map<string, ScheduledCall>()

  constructor(turn: RunTurn) {
    const { run } = turn
    this.turn = turn
    this.startedAt = run.ledger.elapsed()
    this.live = run.events && !holdsTextBack(run) ? new LiveText(run) : undefined
    this.#ids = new CallIds(turn)
  }

  add(piece: ReplyPiece): void {
    if (piece.type === 'tool-call-start') return this.#openCall(piece.callId, piece.toolName)
    if (piece.type === 'tool-call-delta') return this.#addArguments(piece.callId, piece.delta)
    if (piece.type === 'text-delta') this.text += piece.delta
    else this.#reasoning += piece.delta
    this.live?.send(piece.type, piece.delta)
  }

  /** The reply as the history holds it. */
  toMessage(providerData?: Json): AssistantMessage {
    const toolCalls = this.turn.calls.map((call) => this.#ids.withModelsId(call.toToolCall()))
    return {
      role: 'assistant',
      content: this.text,
      ...(this.#reasoning && { reasoning: this.#reasoning }),
      ...(toolCalls.length > 0 && { toolCalls }),
      ...(providerData !== undefined && { providerData }),
    }
  }

  /** The calls as the state holds them. */
  toOpenCalls(): OpenCall[] {
    const { calls, options, run } = this.turn
    return calls.map((call) => ({
      callId: call.callId,
      calledAt: run.ledger.elapsed(call.openedAt),
      approval: 'none',
      ...(call.current.streaming && { broken: true }),
      ...(!options.tools.includes(call.tool) && { unknown: true }),
    }))
  }

  #openCall(modelsId: string, toolName: string): void {
    const { turn } = this
    const callId = this.#ids.next(modelsId, toolName)
    turn.run.notifyStream({ type: 'tool-call-start', callId, toolName })
    const call = turn.open(callId, toolName)
    this.#byModelId.set(modelsId, call)
    allowOneHandoff(turn.agent, call, turn.calls)
  }

  #addArguments(modelsId: string, delta: string): void {
    const call = this.#byModelId.get(modelsId)
    if (!call) throw protocolError(`arguments for "${modelsId}" before the start of that call`)
    this.turn.run.notifyStream({ type: 'tool-call-delta', callId: call.callId, delta })
    call.current.push(delta)
  }
}
