import {
  ModelError,
  type FinishReason,
  type ModelEvent,
  type ModelRequest,
  type Usage,
} from '@forerun/runner'
import { AnswerText, finishReason, TurnLength } from '@forerun/runner/adapter'
import type { ModelMessage, ProviderMetadata, TextStreamPart, ToolSet } from 'ai'
import { PartialMessage } from './partial-message.js'
import { startingUsage, toUsage } from './usage.js'

type Part = TextStreamPart<ToolSet>
type StepEnd = Extract<Part, { type: 'finish-step' }>
type Finish = Extract<ModelEvent, { type: 'finish' }>

/** Turns the parts of one `streamText` step into the events of a turn. */
export class StepReader {
  /** Whether the server has accepted the request. */
  began = false
  /** The argument text of each call that is still open. */
  readonly #open = new Map<string, string>()
  readonly #length: TurnLength
  /** How many characters are counted for the metadata of each part. */
  readonly #metadata = new Map<string, number>()
  readonly #partial = new PartialMessage()
  readonly #isStructured: boolean
  readonly #answer: AnswerText
  /** What `#answer` has let out since the last part. */
  readonly #said: ModelEvent[] = []
  /** The message that has begun, until its first text comes. */
  #nextMessage: { isCommentary: boolean } | undefined
  #followsServerTool = true
  #usage: Usage | undefined
  #hasCalls = false
  #hasText = false
  #end: StepEnd | undefined

  /** What the SDK gathers for the message counts against the request's `maxLength`. */
  constructor({ maxLength, output }: ModelRequest) {
    this.#length = new TurnLength(maxLength)
    this.#isStructured = output !== undefined
    this.#answer = new AnswerText((type, delta) => {
      if (delta) this.#said.push({ type, delta })
    }, this.#isStructured)
  }

  /** The tokens that the server has reported so far. */
  get usage(): Usage | undefined {
    return this.#usage
  }

  /** The turn's text, if it was made of several messages. */
  get joinedText(): string | undefined {
    return this.#answer.joined
  }

  read(part: Part): ModelEvent[] {
    const events = this.#read(part)
    return this.#said.length > 0 ? [...this.#said.splice(0), ...events] : events
  }

  #read(part: Part): ModelEvent[] {
    this.#count(part)
    this.#partial.add(part)
    switch (part.type) {
      case 'start-step':
        this.began = true
        return []
      case 'text-start':
        this.#startText(part.providerMetadata)
        return []
      case 'text-delta':
        this.#addText(part.text)
        return this.#said.length > 0 ? [] : [alive()]
      case 'tool-result':
        this.#followsServerTool = true
        return []
      case 'custom':
        this.#usage = startingUsage(part.providerMetadata) ?? this.#usage
        return []
      case 'reasoning-delta':
        return [{ type: part.type, delta: part.text }]
      case 'tool-input-start':
        return part.providerExecuted ? [] : [this.#start(part.id, part.toolName)]
      case 'tool-input-delta': {
        const text = this.#open.get(part.id)
        if (text === undefined) return [alive()]
        this.#open.set(part.id, text + part.delta)
        return [{ type: 'tool-call-delta', callId: part.id, delta: part.delta }]
      }
      case 'tool-call':
        return part.providerExecuted ? [] : this.#complete(part)
      case 'tool-approval-request': {
        const message = `The provider waits for an approval of its own tool "${part.toolCall.toolName}", which a run cannot give.`
        throw new ModelError('model_protocol', message, { providerCode: part.type })
      }
      case 'ping':
        return [alive()]
      case 'finish-step':
        this.#end = part
        if (part.usage.inputTokens || part.usage.outputTokens) this.#usage = toUsage(part.usage)
        this.#answer.release()
        return []
      case 'error':
        throw part.error
      default:
        return []
    }
  }

  /** The turn's last event. It throws if the stream did not end well. */
  finish(): Finish {
    const end = this.#end
    const silent = end?.finishReason === 'other' && end.rawFinishReason === undefined
    if (!end || silent || end.finishReason === 'interrupted') {
      const message = "The model's stream ended before the turn did."
      throw new ModelError('model_stream_cut', message, { retryable: true })
    }
    return { type: 'finish', reason: this.#reason(end), usage: toUsage(end.usage) }
  }

  /** What is safe to send back of a turn that is still streaming, in the form of the SDK's response. */
  partial(): ModelMessage[] {
    return this.#partial.messages()
  }

  /** Citations split one text into parts. Only an item of its own, or a server's tool, ends a message. */
  #startText(metadata: ProviderMetadata | undefined): void {
    const item = Object.values(metadata ?? {}).find(({ itemId }) => itemId)
    if (item || (this.#isStructured && this.#followsServerTool)) {
      this.#nextMessage = { isCommentary: item?.phase === 'commentary' }
    }
    this.#followsServerTool = false
  }

  #addText(text: string): void {
    if (!text) return
    if (this.#nextMessage) this.#answer.nextMessage(this.#nextMessage.isCommentary)
    this.#nextMessage = undefined
    this.#hasText ||= /\S/.test(text)
    this.#answer.push(text)
  }

  #reason({
    finishReason: unified,
    rawFinishReason: raw,
    providerMetadata,
  }: StepEnd): FinishReason {
    if (unified === 'length') return 'length'
    if (unified === 'content-filter') {
      return raw === 'refusal' || raw === 'stop' ? 'refusal' : 'filtered'
    }
    // The SDK takes a paused turn for a whole one, and an incomplete response too if it has calls.
    const paused = raw === 'pause_turn' && !this.#hasCalls
    const isResponse = Object.values(providerMetadata ?? {}).some((data) => 'responseId' in data)
    const doubted = unified === 'other' || paused || isResponse
    const empty = !this.#hasCalls && !this.#hasText
    const reason = finishReason(doubted ? (raw ?? unified) : unified, { native: raw, empty })
    if (reason !== 'stop' && reason !== 'tool-calls') return reason
    if (!this.#hasCalls) return 'stop'
    // A provider that does not know the reason may not have seen its calls to their end.
    if (unified !== 'other') return 'tool-calls'
    const message = `The model's turn ended with "${raw ?? unified}".`
    throw new ModelError('model_stream_failed', message, { providerCode: raw })
  }

  #count(part: Part): void {
    const length = this.#length
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') length.hold(part.text)
    else if (part.type === 'tool-input-delta') length.hold(part.delta)
    else if (part.type === 'tool-result') length.hold(part.output)
    else if (part.type === 'file' || part.type === 'reasoning-file') length.hold(part.file.base64)
    else if (part.type === 'source') length.hold(part)
    else if (part.type === 'tool-call') {
      length.hold(part.toolCallId + part.toolName)
      if (!part.providerExecuted) length.hold(part.input, this.#open.get(part.toolCallId)?.length)
    }
    // A part's later metadata takes the place of its earlier.
    if ('providerMetadata' in part && part.providerMetadata && part.type !== 'finish-step') {
      const key = 'id' in part ? part.id : 'toolCallId' in part ? part.toolCallId : undefined
      const counted = length.hold(part.providerMetadata, key ? this.#metadata.get(key) : 0)
      if (key) this.#metadata.set(key, counted)
    }
  }

  #start(callId: string, toolName: string): ModelEvent {
    this.#answer.release()
    this.#hasCalls = true
    this.#open.set(callId, '')
    return { type: 'tool-call-start', callId, toolName }
  }

  /** Some providers give a call only whole, with no start or deltas before it. */
  #complete(call: Extract<Part, { type: 'tool-call' }>): ModelEvent[] {
    const { toolCallId: callId, toolName, invalid } = call
    const input: unknown = call.input
    const streamed = this.#open.get(callId)
    const events = streamed === undefined ? [this.#start(callId, toolName)] : []
    this.#open.delete(callId)
    // The input of an invalid call is its text, if that was not JSON.
    const text = invalid && typeof input === 'string' ? input : JSON.stringify(input)
    if (!streamed?.trim()) {
      // The SDK makes `{}` of no text at all, which at a limit on length may stand for lost arguments.
      if (text !== '{}' || streamed === undefined) {
        events.push({ type: 'tool-call-delta', callId, delta: text })
      }
    } else if (!invalid && compact(streamed) !== text) {
      const message = `The provider's final arguments for call ${callId} contradict the ones it streamed.`
      throw new ModelError('model_protocol', message)
    }
    return events
  }
}

function alive(): ModelEvent {
  return { type: 'reasoning-delta', delta: '' }
}

function compact(json: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(json))
  } catch {
    return undefined
  }
}
