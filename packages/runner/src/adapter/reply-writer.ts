import type { FinishReason, Usage } from '@forerun/hooks'
import type { Json } from '@forerun/tool-context'
import type { ModelEvent, ModelRequest, ModelTool } from '../model/model.js'
import { AnswerText } from './answer-text.js'
import { CallWriter, type TextFilter } from './call-writer.js'
import { TurnLength } from './turn-length.js'

/** Nine letters and digits: the one form of id that Mistral takes, and the others take too. */
function inventId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(9))
  return Array.from(bytes, (byte) => (byte % 36).toString(36)).join('')
}

/** Turns what a decoder finds in the server's events into the events of one turn. */
export class ReplyWriter {
  /** Counts all that is written here. A decoder adds what else it keeps, with `length.hold`. */
  readonly length: TurnLength
  /** For a response that may hold several messages. */
  readonly answer: AnswerText
  readonly #events: ModelEvent[]
  readonly #tools: readonly ModelTool[]
  readonly #calls = new Map<string, CallWriter>()
  #last: { call: CallWriter; toolName: string } | undefined
  #hasText = false

  constructor(events: ModelEvent[], { tools, output, maxLength }: ModelRequest) {
    this.#events = events
    this.#tools = tools
    this.length = new TurnLength(maxLength)
    this.answer = new AnswerText((type, delta) => {
      if (delta) events.push({ type, delta })
    }, output !== undefined)
  }

  /** Whether the turn has neither calls nor text other than white space so far. */
  get empty(): boolean {
    return !this.#hasText && !this.#last
  }

  /** Adds to the answer. */
  text(delta: string | null | undefined): void {
    if (!delta) return
    this.length.hold(delta)
    this.#hasText ||= /\S/.test(delta)
    this.answer.push(delta)
  }

  /** Adds to the reasoning. */
  reasoning(delta: string | null | undefined): void {
    if (!delta) return
    this.length.hold(delta)
    this.#events.push({ type: 'reasoning-delta', delta })
  }

  /** Starts a call. One whose id is missing or taken gets a new id. */
  call(id: string | null | undefined, toolName: string, filter?: TextFilter): CallWriter {
    this.answer.release()
    if (this.#last && !this.#lastTakesArguments()) this.#last.call.end()
    const callId = id && !this.#calls.has(id) ? id : inventId()
    this.length.add(callId.length + toolName.length)
    const call = new CallWriter(callId, this.#events, filter, this.length)
    this.#calls.set(callId, call)
    this.#last = { call, toolName }
    this.#events.push({ type: 'tool-call-start', callId, toolName })
    return call
  }

  /** Ends the turn and its calls. `stop` becomes `tool-calls` if there are any. */
  finish(reason: FinishReason, usage?: Usage, providerData?: Json): void {
    this.answer.release()
    // At a limit on length, a bare `{}` may stand for arguments that never came.
    const truncated = reason === 'length' && this.#lastTakesArguments() && this.#last?.call
    for (const call of this.#calls.values()) if (call !== truncated || !call.empty) call.end()
    if (reason === 'stop' || reason === 'tool-calls') reason = this.#last ? 'tool-calls' : 'stop'
    this.#events.push({
      type: 'finish',
      reason,
      ...(usage && { usage }),
      ...(providerData !== undefined && { providerData }),
    })
  }

  #lastTakesArguments(): boolean {
    const schema = this.#tools.find((tool) => tool.name === this.#last?.toolName)?.schema
    if (!schema) return true
    const open = ['additionalProperties', 'patternProperties', '$ref', 'anyOf', 'oneOf', 'allOf']
    return Object.keys(schema.properties ?? {}).length > 0 || open.some((key) => schema[key])
  }
}
