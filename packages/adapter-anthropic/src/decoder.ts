import type { FinishReason, Usage } from '@forerun/runner'
import { streamError, type TurnDecoder, type TurnWriter } from '@forerun/runner/adapter'
import { Blocks } from './blocks.js'
import {
  MESSAGES_KEY,
  type MessagesData,
  type MessagesEvent,
  type MessageState,
  type MessagesUsage,
} from './wire.js'

/** How often a paused turn is taken up again before it counts as cut. */
const MAX_PAUSES = 10

const REASONS = new Map<string, FinishReason>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['server_timeout', 'length'],
  ['refusal', 'refusal'],
  // The calls of such a turn must not run.
  ['schema_enforcement_failed', 'filtered'],
])

type Send = (paused: MessagesData | undefined, signal: AbortSignal) => Promise<Response>

/** Reads a Messages stream, and the ones that follow it while the server pauses the turn. */
export class MessagesDecoder implements TurnDecoder<MessagesEvent> {
  readonly #turn: TurnWriter
  readonly #provider: string
  readonly #send: Send
  readonly #blocks: Blocks
  /** Each request's token counts. */
  readonly #counts: Partial<Usage>[] = []
  #count: Partial<Usage> = {}
  #stopReason: string | undefined
  #container: string | undefined

  constructor(turn: TurnWriter, provider: string, send: Send) {
    this.#turn = turn
    this.#provider = provider
    this.#send = send
    this.#blocks = new Blocks(turn)
  }

  send(signal: AbortSignal): Promise<Response> {
    const paused = this.#stopReason === 'pause_turn' ? this.#data(false) : undefined
    this.#stopReason = undefined
    this.#counts.push((this.#count = {}))
    return this.#send(paused?.blocks.length ? paused : undefined, signal)
  }

  event(event: MessagesEvent, name: string | undefined): 'again' | undefined {
    if (event.error) throw streamError(event.error)
    switch (event.type ?? name) {
      case 'content_block_delta':
        this.#blocks.add(event.index, event.delta ?? {})
        break
      case 'content_block_start':
        if (event.content_block) this.#blocks.start(event.index, event.content_block)
        break
      case 'message_start':
        this.#update(event.message, event.message?.usage)
        event.message?.content?.forEach((block, index) => this.#blocks.start(index, block))
        break
      case 'message_delta':
        this.#update(event.delta, event.usage)
        break
      case 'message_stop':
        if (this.#paused && this.#counts.length <= MAX_PAUSES) return 'again'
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

  get #paused(): boolean {
    return this.#stopReason === 'pause_turn' && !this.#blocks.hasCalls
  }

  #update(message: MessageState | undefined, usage: MessagesUsage | undefined): void {
    this.#stopReason = message?.stop_reason ?? this.#stopReason
    this.#container = message?.container?.id ?? this.#container
    const count = this.#count
    count.inputTokens = usage?.input_tokens ?? count.inputTokens
    count.outputTokens = usage?.output_tokens ?? count.outputTokens
    count.cachedInputTokens = usage?.cache_read_input_tokens ?? count.cachedInputTokens
    count.cacheWriteTokens = usage?.cache_creation_input_tokens ?? count.cacheWriteTokens
    count.reasoningTokens = usage?.output_tokens_details?.thinking_tokens ?? count.reasoningTokens
  }

  #finish(stopReason: string): void {
    const reason = this.#paused ? 'length' : (REASONS.get(stopReason) ?? 'stop')
    this.#turn.finish(reason, total(this.#counts), {
      [MESSAGES_KEY]: this.#data(reason !== 'stop'),
    })
  }

  #data(cut: boolean): MessagesData {
    return {
      provider: this.#provider,
      blocks: this.#blocks.keep(cut),
      ...(this.#container && { container: this.#container }),
    }
  }
}

function total(counts: Partial<Usage>[]): Usage {
  const usage: Usage = { inputTokens: 0, outputTokens: 0 }
  for (const count of counts) {
    for (const key of Object.keys(count) as (keyof Usage)[]) {
      if (count[key] !== undefined) usage[key] = (usage[key] ?? 0) + count[key]
    }
  }
  // Anthropic counts cached tokens beside the input.
  usage.inputTokens += (usage.cachedInputTokens ?? 0) + (usage.cacheWriteTokens ?? 0)
  return usage
}
