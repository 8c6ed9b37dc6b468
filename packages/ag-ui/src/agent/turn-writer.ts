import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { AssistantMessage } from '@forerun/runner'
import { activityEvent } from '../activity.js'
import { CallWriter, type ActivityEvent, type ToolEnd } from './call-writer.js'
import { MessageWriter, type Speaker } from '../message-writer.js'
import type { TurnIds } from './pauses.js'
import type { Sealed } from './seal.js'
import type { ClientThread } from './client-thread.js'

/** Writes one turn of the model, with its calls, as AG-UI events. */
export class TurnWriter {
  readonly messageId: string
  readonly message: MessageWriter
  readonly #thread: ClientThread
  readonly #agent: string
  readonly #calls = new Map<string, CallWriter>()
  /** Calls that failed while the model was writing. Their results follow their arguments. */
  readonly #endedEarly: ToolEnd[] = []
  #sealed: Sealed = {}
  #writing: boolean

  /** A `resumed` turn was written in an earlier response, and only its calls go on. */
  constructor(thread: ClientThread, speaker: Speaker, resumed?: TurnIds) {
    this.messageId = resumed?.messageId ?? crypto.randomUUID()
    this.message = new MessageWriter(this.messageId, speaker)
    this.#thread = thread
    this.#agent = speaker.name
    this.#writing = !resumed
    for (const [callId, id] of resumed?.calls ?? []) {
      const activity = resumed?.activities?.find(({ toolCallId }) => toolCallId === id)
      this.#calls.set(callId, new CallWriter(thread, thread.keepCallId(id), activity))
    }
  }

  get ids(): TurnIds {
    const calls = Array.from(this.#calls, ([callId, { id }]): [string, string] => [callId, id])
    const activities = [...this.#calls.values()].flatMap(({ openActivity }) => openActivity ?? [])
    return { messageId: this.messageId, calls, activities }
  }

  /** The ids that the client knows the calls by that have not ended in this response. */
  get openCallIds(): string[] {
    return [...this.#calls.values()].filter(({ hasEnded }) => !hasEnded).map(({ id }) => id)
  }

  get hasCalls(): boolean {
    return this.#calls.size > 0
  }

  /** Whether the client has a message for this turn. */
  get isInThread(): boolean {
    return this.message.hasText || this.hasCalls
  }

  /** The writer of the call that has this id in the run. */
  call(callId: string): CallWriter {
    const call =
      this.#calls.get(callId) ?? new CallWriter(this.#thread, this.#thread.newCallId(callId))
    this.#calls.set(callId, call)
    return call
  }

  /** Once a run resumes, what its calls had staged is void: one may be asked about again, with other arguments. */
  dropStaged(): AGUIEvent[] {
    const waiting = this.ids.activities?.filter(({ status }) => status === 'waiting')
    return waiting?.map(activityEvent) ?? []
  }

  *startCall(callId: string, toolCallName: string): Generator<AGUIEvent> {
    yield* this.message.endReasoning()
    const toolCallId = this.call(callId).id
    const parentMessageId = this.messageId
    yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName, parentMessageId }
  }

  async *tool(event: ActivityEvent): AsyncGenerator<AGUIEvent> {
    const call = this.call(event.callId)
    yield* call.activity(event)
    if (event.type !== 'tool-end') return
    if (this.#writing) this.#endedEarly.push(event)
    else yield* call.result(event)
  }

  /** Closes all that the model was writing. A `retried` turn is marked, to keep it out of histories. */
  async *end(
    how: { message?: AssistantMessage; retried?: boolean } = {},
  ): AsyncGenerator<AGUIEvent> {
    if (!this.#writing) return
    this.#writing = false
    const { calls } = this.ids
    yield* this.message.end()
    for (const [, toolCallId] of calls) yield { type: EventType.TOOL_CALL_END, toolCallId }

    const { providerData, toolCalls = [] } = how.message ?? {}
    const callIds = calls.filter(([a, b]) => a !== b).map(([a, b]): [string, string] => [b, a])
    const modelCallIds = toolCalls.flatMap(({ callId, modelCallId }): [string, string][] =>
      modelCallId === undefined ? [] : [[callId, modelCallId]],
    )
    if (providerData !== undefined || callIds.length + modelCallIds.length > 0) {
      yield* this.seal({ providerData, callIds, modelCallIds })
    }
    if (how.retried && this.isInThread) yield this.#thread.leaveOut(this.messageId)
    yield { type: EventType.STEP_FINISHED, stepName: this.#agent }
    for (const end of this.#endedEarly) yield* this.call(end.callId).result(end, how.retried)
  }

  /** Adds to what is sealed on the turn's message. */
  async *seal(data: Sealed): AsyncGenerator<AGUIEvent> {
    this.#sealed = { ...this.#sealed, ...data }
    if (this.isInThread) yield await this.#thread.seal(this.messageId, this.#sealed)
  }
}
