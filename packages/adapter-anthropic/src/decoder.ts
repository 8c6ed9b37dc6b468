import { ModelError, type PartialTurn } from '@forerun/runner'
import {
  finishReason,
  streamError,
  type Origin,
  type TurnDecoder,
  type ReplyWriter,
} from '@forerun/runner/adapter'
import { Blocks, type TurnState } from './blocks.js'
import { RequestUsage } from './usage.js'
import {
  MESSAGES_KEY,
  type MessagesData,
  type MessagesEvent,
  type MessageState,
  type MessagesUsage,
} from './wire.js'

/** How often a paused turn is taken up again before it ends with `length`. */
const MAX_PAUSES = 10

interface Setup {
  origin: Origin
  isStructured: boolean
  send: (paused: MessagesData | undefined, signal: AbortSignal) => Promise<Response>
}

/** Reads a Messages stream, and the ones that follow it while the server pauses the turn. */
export class MessagesDecoder implements TurnDecoder<MessagesEvent> {
  readonly #turn: ReplyWriter
  readonly #setup: Setup
  readonly #blocks: Blocks
  readonly #requests: RequestUsage[] = []
  /** The message that the current response has started. */
  #message: { id: string | undefined } | undefined
  /** Why the server paused the turn before the current response. */
  #lastPause: string | undefined
  #stopReason: string | undefined
  #container: string | undefined

  constructor(turn: ReplyWriter, setup: Setup) {
    this.#turn = turn
    this.#setup = setup
    this.#blocks = new Blocks(turn, setup.isStructured)
  }

  send(signal: AbortSignal): Promise<Response> {
    const paused = this.#paused ? this.#data('whole') : undefined
    this.#lastPause = this.#stopReason
    this.#stopReason = undefined
    this.#message = undefined
    this.#blocks.nextMessage()
    this.#requests.push(new RequestUsage())
    return this.#setup.send(paused?.blocks.length ? paused : undefined, signal)
  }

  event(event: MessagesEvent, name: string | undefined): 'again' | undefined {
    if (event.error) throw streamError(event.error)
    if (name === 'error') throw streamError(event)
    switch (event.type ?? name) {
      case 'content_block_delta':
        this.#blocks.add(event.index, event.delta ?? {})
        break
      case 'content_block_start':
        if (event.content_block) this.#blocks.start(event.index, event.content_block)
        break
      case 'content_block_stop':
        this.#blocks.stop(event.index)
        break
      case 'message_start':
        this.#start(event.message)
        break
      case 'message_delta':
        this.#update(event.delta, event.usage)
        break
      case 'message_stop':
        this.#update(undefined, event.usage)
        if (this.#paused && this.#requests.length <= MAX_PAUSES) return 'again'
        this.#finish(this.#stopReason ?? 'end_turn')
        break
      case 'error':
        throw streamError(event)
    }
    return undefined
  }

  /** The stop reason already says that the content is whole, should `message_stop` be lost. */
  end(): void {
    if (this.#stopReason && !this.#paused) this.#finish(this.#stopReason)
  }

  partial(): PartialTurn {
    const providerData = { [MESSAGES_KEY]: this.#data('streaming') }
    const usage = RequestUsage.total(this.#requests)
    return usage.inputTokens + usage.outputTokens > 0 ? { providerData, usage } : { providerData }
  }

  get #paused(): boolean {
    // A server that does nothing but compact would be paid for it again and again.
    const compacted = this.#stopReason === 'compaction' && this.#lastPause !== 'compaction'
    return (this.#stopReason === 'pause_turn' || compacted) && !this.#blocks.hasCalls
  }

  #start(message: MessagesEvent['message']): void {
    // A proxy that retries in mid-stream joins two answers, whose calls would all run.
    if (this.#message && (this.#message.id !== message?.id || this.#blocks.begun)) {
      throw new ModelError(
        'model_protocol',
        "The model's server started a second message inside the first.",
      )
    }
    this.#message = { id: message?.id }
    this.#update(message, undefined)
    message?.content?.forEach((block, index) => this.#blocks.start(index, block))
  }

  #update(message: MessageState | undefined, usage: MessagesUsage | undefined): void {
    this.#stopReason = message?.stop_reason || this.#stopReason
    this.#container = message?.container?.id ?? this.#container
    this.#requests.at(-1)?.update(usage ?? message?.usage)
  }

  #finish(stopReason: string): void {
    const { empty } = this.#turn
    // The results of the calls take up a paused turn anyway.
    const name = stopReason === 'pause_turn' ? 'tool_use' : stopReason
    const reason = this.#paused ? 'length' : finishReason(name, { empty })
    const whole = reason === 'stop' || reason === 'tool-calls'
    if (whole && empty) this.#blocks.refuseUnread()
    this.#turn.finish(reason, RequestUsage.total(this.#requests), {
      [MESSAGES_KEY]: this.#data(whole ? 'whole' : 'stopped'),
    })
  }

  #data(state: TurnState): MessagesData {
    const text = this.#turn.answer.joined
    return {
      ...this.#setup.origin,
      ...(text !== undefined && { text }),
      blocks: this.#blocks.keep(state),
      ...(this.#container && { container: this.#container }),
    }
  }
}
