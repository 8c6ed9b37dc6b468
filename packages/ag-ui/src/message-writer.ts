import { EventType, type AGUIEvent } from '@ag-ui/core'
import { StructuredAnswer } from './structured-answer.js'

/** Who writes a message. */
export interface Speaker {
  name: string
  /** Set if its answer is structured. It gives the events that show such an answer. */
  showOutput?: ((output: object) => AGUIEvent[]) | undefined
}

/** The id of the message that holds a turn's reasoning. */
export function reasoningId(messageId: string): string {
  return `${messageId}-reasoning`
}

/** Writes the reasoning and the text of one turn. A structured answer stays out of the text. */
export class MessageWriter {
  readonly #id: string
  readonly #speaker: Speaker
  /** The spaces before the first character, which tells a structured answer from prose. */
  #held = ''
  #answer: StructuredAnswer | undefined
  #isReasoning = false
  #hasText = false

  constructor(id: string, speaker: Speaker) {
    this.#id = id
    this.#speaker = speaker
  }

  /** Whether the client has been given a text message. */
  get hasText(): boolean {
    return this.#hasText
  }

  *reasoning(delta: string): Generator<AGUIEvent> {
    const messageId = reasoningId(this.#id)
    if (!this.#isReasoning) {
      yield { type: EventType.REASONING_START, messageId }
      yield { type: EventType.REASONING_MESSAGE_START, messageId, role: 'reasoning' }
    }
    this.#isReasoning = true
    yield { type: EventType.REASONING_MESSAGE_CONTENT, messageId, delta }
  }

  *endReasoning(): Generator<AGUIEvent> {
    if (!this.#isReasoning) return
    this.#isReasoning = false
    const messageId = reasoningId(this.#id)
    yield { type: EventType.REASONING_MESSAGE_END, messageId }
    yield { type: EventType.REASONING_END, messageId }
  }

  *text(delta: string): Generator<AGUIEvent> {
    yield* this.endReasoning()
    if (this.#speaker.showOutput && !this.#hasText) {
      const first = delta.trimStart().charAt(0)
      if (first === '{') this.#answer = new StructuredAnswer()
      if (first === '') return void (this.#held += delta)
    }
    yield* this.#write(delta)
  }

  *end(): Generator<AGUIEvent> {
    yield* this.endReasoning()
    if (this.#held) yield* this.#write('')
    yield* this.#show(this.#answer?.end())
    if (!this.#hasText) return
    // Not sealed, so that a page can draw a stored thread, and the answer outlives the secret.
    const metadata = this.#answer && { forerun: { json: this.#answer.text } }
    yield { type: EventType.TEXT_MESSAGE_END, messageId: this.#id, metadata }
  }

  *#write(piece: string): Generator<AGUIEvent> {
    const messageId = this.#id
    const { name } = this.#speaker
    if (!this.#hasText) {
      yield { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant', name }
    }
    const delta = this.#held + piece
    this.#held = ''
    this.#hasText = true
    if (this.#answer) yield* this.#show(this.#answer.push(delta))
    else yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta }
  }

  #show(output: object | undefined): AGUIEvent[] {
    return (output && this.#speaker.showOutput?.(output)) ?? []
  }
}
