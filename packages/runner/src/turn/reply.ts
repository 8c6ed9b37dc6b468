import { ForerunError, type AssistantMessage, type Json } from '@forerun/tool-context'
import type { ScheduledCall } from '@forerun/tool-context/internal'
import { TurnLength } from '../adapter/turn-length.js'
import { handoffTarget } from '../agent/handoffs.js'
import { protocolError } from '../errors.js'
import { holdsTextBack } from '../guardrails/output.js'
import type { ReplyPiece } from '../model/read-model.js'
import type { RunScope, RunTurn } from '../scope/run-scope.js'
import type { OpenCall } from '../state/saved-run.js'
import { LiveText } from '../stream/live-text.js'
import { CallIds } from './call-ids.js'

const DELTAS = ['tool-call-delta', 'text-delta', 'reasoning-delta']

/** Gathers the model's events into a message, and hands its calls to their turn. */
export class Reply {
  readonly turn: RunTurn
  readonly startedAt: number
  text = ''
  /** The characters of text, reasoning and arguments so far. */
  length = 0
  #reasoning = ''
  #callCount = 0
  #hasHandoff = false
  #held: ReplyPiece[] | undefined
  readonly #run: RunScope
  readonly #ids: CallIds
  readonly #limit: TurnLength
  readonly #live: LiveText | undefined
  /** By the model's own id. If it uses one twice, the later call gets the deltas. */
  readonly #byModelId = new Map<string, ScheduledCall>()

  constructor(turn: RunTurn) {
    const { run } = turn
    this.turn = turn
    this.startedAt = run.ledger.elapsed()
    this.#run = run
    this.#ids = new CallIds(turn)
    this.#limit = new TurnLength(run.options.limits?.maxTurnLength, 0)
    this.#live = run.events && !holdsTextBack(run) ? new LiveText(run) : undefined
  }

  /** Whether a reader has taken any of the text. */
  get wasRead(): boolean {
    return this.#live?.wasRead ?? false
  }

  /** Takes back the text that no reader has taken yet. */
  withdrawText(): void {
    this.#live?.withdraw()
  }

  /** Keeps every event back, so that no tool starts and no text goes out, until the undo is called. */
  hold(): () => void {
    const held: ReplyPiece[] = (this.#held = [])
    return () => {
      this.#held = undefined
      for (const event of held) this.#take(event)
    }
  }

  add(event: ReplyPiece): void {
    if (event.type === 'tool-call-start') this.#checkStart(event)
    else if (this.#checkDelta(event) === '') return
    if (this.#held) this.#held.push(event)
    else this.#take(event)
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
    return this.turn.calls.map((call) => ({
      callId: call.callId,
      calledAt: this.#run.ledger.elapsed(call.openedAt),
      approval: 'none',
      ...(call.streaming && { broken: true }),
      ...(!this.turn.options.tools.includes(call.tool) && { unknown: true }),
    }))
  }

  #take(event: ReplyPiece): void {
    if (event.type === 'tool-call-start') return this.#openCall(event.callId, event.toolName)
    if (event.type === 'tool-call-delta') return this.#addArguments(event.callId, event.delta)
    if (event.type === 'text-delta') this.text += event.delta
    else this.#reasoning += event.delta
    this.#live?.send(event.type, event.delta)
  }

  #openCall(modelsId: string, toolName: string): void {
    const callId = this.#ids.next(modelsId, toolName)
    this.#run.notifyStream({ type: 'tool-call-start', callId, toolName })
    const call = this.turn.open(callId, toolName)
    this.#byModelId.set(modelsId, call)
    if (!handoffTarget(this.turn.agent, toolName)) return
    if (this.#hasHandoff) {
      call.overrulingError = new ForerunError(
        'tool_failed',
        'Only the first handoff of a turn counts.',
      )
    }
    this.#hasHandoff = true
  }

  #addArguments(modelsId: string, delta: string): void {
    const call = this.#byModelId.get(modelsId)
    if (!call) throw protocolError(`arguments for "${modelsId}" before the start of that call`)
    this.#run.notifyStream({ type: 'tool-call-delta', callId: call.callId, delta })
    call.push(delta)
  }

  #checkStart({ callId, toolName }: { callId: unknown; toolName: unknown }): void {
    if (typeof callId !== 'string' || typeof toolName !== 'string') {
      throw protocolError('the start of a call without a callId and a toolName')
    }
    const limit = this.#run.options.limits?.maxCallsPerTurn ?? 1000
    if (++this.#callCount <= limit) return
    const message = `The model made more than ${limit} calls in one turn (limits.maxCallsPerTurn).`
    throw new ForerunError('limit_exceeded', message)
  }

  #checkDelta({ type, delta }: { type: string; delta: unknown }): string {
    if (!DELTAS.includes(type) || typeof delta !== 'string') {
      throw protocolError(`a "${type}" event that is not a ModelEvent`)
    }
    this.length += delta.length
    this.#limit.add(delta.length)
    return delta
  }
}
