import type { FinishReason, JsonObject, ModelRequest, Usage } from '@forerun/runner'
import {
  streamError,
  type TextFilter,
  type TurnDecoder,
  type TurnWriter,
} from '@forerun/runner/adapter'
import type { Schemas } from '../strict/schemas.js'
import { ChatCalls } from './calls.js'
import {
  CHAT_KEY,
  PORTABLE_ID,
  type ChatData,
  type ChatUsage,
  type Chunk,
  type Delta,
} from './wire.js'

interface Setup {
  request: ModelRequest
  provider: string
  schemas: Schemas
  cumulativeArguments: boolean
  send: (signal: AbortSignal) => Promise<Response>
}

/** Reads a Chat Completions stream. */
export class ChatDecoder implements TurnDecoder<Chunk> {
  readonly send: (signal: AbortSignal) => Promise<Response>
  readonly #turn: TurnWriter
  readonly #provider: string
  readonly #calls: ChatCalls
  readonly #outputFilter: TextFilter | undefined
  readonly #fields: {
    reasoning_content?: string
    reasoning_details?: JsonObject[]
    extra_content?: JsonObject
  } = {}
  #reason: FinishReason | undefined
  #usage: ChatUsage | undefined
  #begun = false
  #refused = false

  constructor(turn: TurnWriter, { request, provider, schemas, cumulativeArguments, send }: Setup) {
    this.send = send
    this.#turn = turn
    this.#provider = provider
    this.#calls = new ChatCalls(turn, request.tools, schemas, cumulativeArguments)
    this.#outputFilter = schemas.filter(request.output)
  }

  event(chunk: Chunk, name: string | undefined): undefined {
    if (chunk.error) throw streamError(chunk.error)
    if (name === 'error' || chunk.object === 'error') throw streamError(chunk)
    this.#usage = chunk.usage ?? chunk.x_groq?.usage ?? this.#usage
    const choice = chunk.choices?.[0]
    if (!choice || choice.index) return
    if (choice.error) throw streamError(choice.error)
    this.#begun = true
    if (choice.delta) this.#add(choice.delta)
    // A repeated reason must not hide an earlier cut.
    if (choice.finish_reason && (this.#reason ?? 'stop') === 'stop') {
      this.#reason = finishReason(choice.finish_reason, choice.native_finish_reason ?? '')
    }
  }

  end(marked: boolean): void {
    this.#calls.end()
    const calls = this.#calls.all
    const whole = () => calls.every(({ writer }) => !writer || writer.empty || writer.whole)
    if (!this.#reason && !(marked && this.#begun && whole())) return
    this.#turn.text(this.#outputFilter?.end())
    const reason = this.#refused ? 'refusal' : (this.#reason ?? 'stop')
    this.#turn.finish(reason, this.#usage && toUsage(this.#usage), this.#providerData())
  }

  #add(delta: Delta): void {
    const fields = this.#fields
    if (typeof delta.reasoning_content === 'string') {
      fields.reasoning_content = (fields.reasoning_content ?? '') + delta.reasoning_content
    }
    if (delta.reasoning_details) {
      for (const detail of delta.reasoning_details)
        addDetail((fields.reasoning_details ??= []), detail)
    }
    if (delta.extra_content)
      fields.extra_content = { ...fields.extra_content, ...delta.extra_content }
    this.#turn.reasoning(delta.reasoning_content || delta.reasoning)

    if (typeof delta.content === 'string') this.#text(delta.content)
    else if (delta.content) {
      for (const part of delta.content) {
        for (const thought of part.thinking ?? []) this.#turn.reasoning(thought.text)
        this.#text(part.text ?? '')
      }
    }
    if (delta.refusal) {
      this.#refused = true
      this.#turn.text(delta.refusal)
    }
    if (delta.tool_calls) for (const call of delta.tool_calls) this.#calls.add(call)
  }

  #text(text: string): void {
    this.#turn.text(this.#outputFilter ? this.#outputFilter.push(text) : text)
  }

  #providerData(): JsonObject | undefined {
    const data: ChatData = { provider: this.#provider }
    if (Object.keys(this.#fields).length > 0) data.fields = this.#fields
    for (const { writer, extraContent } of this.#calls.all) {
      if (!writer || !extraContent) continue
      data.calls ??= []
      data.calls.push({ callId: writer.callId, extra_content: extraContent })
    }
    // An unusual id can carry a signature, so the server that made it must get it back unchanged.
    const ownIds = this.#calls.all.some(({ id }) => id && !PORTABLE_ID.test(id))
    return data.fields || data.calls || ownIds ? { [CHAT_KEY]: data } : undefined
  }
}

/** OpenRouter may say `tool_calls` for a cut turn, and tell the truth only in `native`. */
function finishReason(reason: string, native: string): FinishReason {
  if (/^(error|abort|insufficient_system_resource)$/.test(reason)) {
    const message = `The server gave up the turn${native ? `: ${native}` : '.'}`
    throw streamError({ code: reason, type: 'server_error', message })
  }
  const both = `${reason} ${native}`
  if (/content_filter|safety|prohibited|recitation|sensitive/i.test(both)) return 'filtered'
  if (/refusal/.test(both)) return 'refusal'
  return /length|max_(output_)?tokens|context_window/i.test(both) ? 'length' : 'stop'
}

/** Text and summaries stream in pieces, and a signature is only valid for the joined text. */
function addDetail(details: JsonObject[], detail: JsonObject): void {
  const last = details.at(-1)
  const key = detail.type === 'reasoning.summary' ? 'summary' : 'text'
  const continues =
    last !== undefined &&
    detail.type === `reasoning.${key}` &&
    last.type === detail.type &&
    last.index === detail.index &&
    !(last.signature && detail[key])
  if (!continues) return void details.push(detail)
  const joined = [last[key], detail[key]].filter((text) => typeof text === 'string').join('')
  const given = Object.entries(detail).filter(([, value]) => value !== null && value !== '')
  details[details.length - 1] = { ...last, ...Object.fromEntries(given), [key]: joined }
}

function toUsage(usage: ChatUsage): Usage {
  const inputTokens = usage.prompt_tokens ?? 0
  const written = usage.completion_tokens ?? 0
  const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens
  const cacheWrite = usage.prompt_tokens_details?.cache_write_tokens
  const reasoning = usage.completion_tokens_details?.reasoning_tokens
  // xAI counts reasoning beside the completion, which shows in its total.
  const apart = reasoning && usage.total_tokens === inputTokens + written + reasoning
  return {
    inputTokens,
    outputTokens: apart ? written + reasoning : written,
    ...(typeof cached === 'number' && { cachedInputTokens: cached }),
    ...(typeof cacheWrite === 'number' && { cacheWriteTokens: cacheWrite }),
    ...(typeof reasoning === 'number' && { reasoningTokens: reasoning }),
  }
}
