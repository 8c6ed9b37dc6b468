import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { Json, RunEvent } from '@forerun/runner'
import { nextActivity, type ActivityEvent, type ToolActivity } from './activity.js'
import { writeContent } from './content.js'
import { publicError } from './errors.js'
import { reasoningId } from './history.js'
import type { TurnIds } from './pauses.js'
import type { Sealed, Sealer } from './seal.js'

type ToolEnd = Extract<RunEvent, { type: 'tool-end' }>

/** What the turns of one response share. */
export interface Thread {
  sealer: Sealer
  /** The call ids that the client has. It would write over a call whose id came again. */
  usedIds: Set<string>
  report: (error: unknown) => void
}

interface Call {
  /** The id that the client knows. */
  id: string
  activity?: ToolActivity
  sentBadProgress?: boolean
}

/** Writes one turn of the model, and the lives of its calls, as AG-UI events. */
export class TurnWriter {
  readonly #thread: Thread
  readonly #agent: string
  readonly #messageId: string
  readonly #calls: Map<string, Call>
  /** Calls that failed while the model was writing. Their results follow their arguments. */
  readonly #endedEarly: ToolEnd[] = []
  #writing: boolean
  #hasText = false
  #isReasoning = false

  /** A `resumed` turn was written in an earlier response, and only its calls go on. */
  constructor(thread: Thread, agent: string, resumed?: TurnIds) {
    this.#thread = thread
    this.#agent = agent
    this.#messageId = resumed?.messageId ?? crypto.randomUUID()
    this.#calls = new Map(resumed?.calls.map(([callId, id]) => [callId, { id }]))
    this.#writing = !resumed
  }

  get ids(): TurnIds {
    const calls = Array.from(this.#calls, ([callId, { id }]): [string, string] => [callId, id])
    return { messageId: this.#messageId, calls }
  }

  /** The id that the client knows a call by. */
  idOf(callId: string): string {
    return this.#call(callId).id
  }

  *reasoning(delta: string): Generator<AGUIEvent> {
    const messageId = reasoningId(this.#messageId)
    if (!this.#isReasoning) {
      yield { type: EventType.REASONING_START, messageId }
      yield { type: EventType.REASONING_MESSAGE_START, messageId, role: 'reasoning' }
    }
    this.#isReasoning = true
    yield { type: EventType.REASONING_MESSAGE_CONTENT, messageId, delta }
  }

  *text(delta: string): Generator<AGUIEvent> {
    const messageId = this.#messageId
    yield* this.#endReasoning()
    if (!this.#hasText) {
      yield { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant', name: this.#agent }
    }
    this.#hasText = true
    yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta }
  }

  *call(callId: string, toolCallName: string): Generator<AGUIEvent> {
    yield* this.#endReasoning()
    const toolCallId = this.idOf(callId)
    const parentMessageId = this.#messageId
    yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName, parentMessageId }
  }

  async *tool(event: ActivityEvent): AsyncGenerator<AGUIEvent> {
    yield* this.#activity(event)
    if (event.type !== 'tool-end') return
    if (this.#writing) this.#endedEarly.push(event)
    else yield* this.#result(event)
  }

  /** Closes all that the model was writing. A `retried` turn is marked, to keep it out of histories. */
  async *end(how: { providerData?: Json; retried?: boolean } = {}): AsyncGenerator<AGUIEvent> {
    if (!this.#writing) return
    this.#writing = false
    const { messageId, calls } = this.ids
    yield* this.#endReasoning()
    if (this.#hasText) yield { type: EventType.TEXT_MESSAGE_END, messageId }
    for (const [, toolCallId] of calls) yield { type: EventType.TOOL_CALL_END, toolCallId }

    const { providerData, retried } = how
    const callIds = calls.filter(([a, b]) => a !== b).map(([a, b]): [string, string] => [b, a])
    if ((this.#hasText || calls.length > 0) && (providerData !== undefined || callIds.length > 0)) {
      yield await this.#sealed(messageId, { providerData, callIds })
    }
    yield { type: EventType.STEP_FINISHED, stepName: this.#agent }
    for (const event of this.#endedEarly) yield* this.#result(event, retried)
  }

  #call(callId: string): Call {
    let call = this.#calls.get(callId)
    if (!call) {
      const { usedIds } = this.#thread
      call = { id: usedIds.has(callId) ? `call_${crypto.randomUUID().slice(-12)}` : callId }
      usedIds.add(call.id)
      this.#calls.set(callId, call)
    }
    return call
  }

  *#endReasoning(): Generator<AGUIEvent> {
    if (!this.#isReasoning) return
    this.#isReasoning = false
    const messageId = reasoningId(this.#messageId)
    yield { type: EventType.REASONING_MESSAGE_END, messageId }
    yield { type: EventType.REASONING_END, messageId }
  }

  *#activity(event: ActivityEvent): Generator<AGUIEvent> {
    const call = this.#call(event.callId)
    let activity: ToolActivity | undefined
    try {
      activity = nextActivity(call.activity, event, call.id)
    } catch (cause) {
      const message = `Tool "${event.tool.name}" sent progress that cannot be JSON. It was left out.`
      if (!call.sentBadProgress) this.#thread.report(new TypeError(message, { cause }))
      call.sentBadProgress = true
    }
    if (!activity) return
    call.activity = activity
    yield {
      type: EventType.ACTIVITY_SNAPSHOT,
      messageId: `${call.id}-activity`,
      activityType: 'tool-progress',
      content: activity,
    }
  }

  async *#result(end: ToolEnd, retried = false): AsyncGenerator<AGUIEvent> {
    const messageId = crypto.randomUUID()
    const toolCallId = this.idOf(end.callId)
    const result = { type: EventType.TOOL_CALL_RESULT, messageId, toolCallId } as const
    if (end.status === 'ok') {
      // The client's messages are the next history, so it gets what the model saw, and no more.
      const content = writeContent(end.content)
      yield { ...result, content, metadata: { forerun: { status: 'ok' } } }
      return
    }
    const { code, message } = publicError(end.error)
    const forerun = { status: end.status, code, ...(retried && { retried }) }
    yield { ...result, content: message, metadata: { forerun } }
    yield await this.#sealed(messageId, { error: end.error.message })
  }

  async #sealed(entityId: string, data: Sealed): Promise<AGUIEvent> {
    const encryptedValue = await this.#thread.sealer.seal(entityId, data)
    const type = EventType.REASONING_ENCRYPTED_VALUE
    return { type, subtype: 'message', entityId, encryptedValue }
  }
}
