import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { ThreadEvent } from '@forerun/threads'
import { MessageWriter, type Speaker } from '../message-writer.js'
import { wireCallId } from './wire-messages.js'

/** A piece of what the model writes. */
export type ReplyEvent = Extract<
  ThreadEvent,
  { type: 'text-delta' | 'reasoning-delta' | 'tool-call-start' | 'tool-call-delta' }
>

/** Writes one turn of the model, until its message is stored. */
export class ReplyWriter {
  readonly messageId: string
  /** The results of calls that failed while the model was writing. They follow the arguments. */
  readonly results: AGUIEvent[] = []
  readonly #stepName: string
  readonly #message: MessageWriter
  readonly #callIds: string[] = []

  constructor(messageId: string, speaker: Speaker) {
    this.messageId = messageId
    this.#stepName = speaker.name
    this.#message = new MessageWriter(messageId, speaker)
  }

  start(): AGUIEvent {
    return { type: EventType.STEP_STARTED, stepName: this.#stepName }
  }

  write(event: ReplyEvent): Iterable<AGUIEvent> {
    if (event.type === 'text-delta') return this.#message.text(event.delta)
    if (event.type === 'reasoning-delta') return this.#message.reasoning(event.delta)
    const toolCallId = wireCallId(event)
    if (event.type === 'tool-call-delta') {
      return [{ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: event.delta }]
    }
    this.#callIds.push(toolCallId)
    const { messageId: parentMessageId, toolName: toolCallName } = event
    return [
      ...this.#message.endReasoning(),
      { type: EventType.TOOL_CALL_START, toolCallId, toolCallName, parentMessageId },
    ]
  }

  *end(): Generator<AGUIEvent> {
    yield* this.#message.end()
    for (const toolCallId of this.#callIds) yield { type: EventType.TOOL_CALL_END, toolCallId }
    yield { type: EventType.STEP_FINISHED, stepName: this.#stepName }
    yield* this.results
  }
}
