import {
  ModelError,
  type FinishReason,
  type JsonObject,
  type ModelRequest,
  type PartialTurn,
} from '@forerun/runner'
import {
  finishReason,
  streamError,
  type Origin,
  type TextFilter,
  type TurnDecoder,
  type ReplyWriter,
} from '@forerun/runner/adapter'
import type { Schemas } from '../strict/schemas.js'
import { ChatCalls } from './calls.js'
import { KeptFields } from './kept-fields.js'
import { SpliceGuard } from './splice-guard.js'
import { ChatUsageReader } from './usage.js'
import { CHAT_KEY, PORTABLE_ID, type ChatData, type Chunk, type Delta } from './wire.js'

interface Setup {
  request: ModelRequest
  origin: Origin
  schemas: Schemas
  cumulativeArguments: boolean
  send: (signal: AbortSignal) => Promise<Response>
}

/** Reads a Chat Completions stream. */
export class ChatDecoder implements TurnDecoder<Chunk> {
  readonly send: (signal: AbortSignal) => Promise<Response>
  readonly #turn: ReplyWriter
  readonly #origin: Origin
  readonly #calls: ChatCalls
  readonly #outputFilter: TextFilter | undefined
  readonly #fields: KeptFields
  readonly #usage = new ChatUsageReader()
  readonly #splices = new SpliceGuard()
  /** The finish reason as the server gave it. */
  #ending: { name: string; native: string | null | undefined; whole: boolean } | undefined
  /** The name of a field that held an answer in a form other than text. */
  #unread: string | undefined
  #begun = false
  #refused = false
  #hasToolCalls = false

  constructor(turn: ReplyWriter, { request, origin, schemas, cumulativeArguments, send }: Setup) {
    this.send = send
    this.#turn = turn
    this.#origin = origin
    this.#fields = new KeptFields(turn.length)
    this.#calls = new ChatCalls(turn, request.tools, schemas, cumulativeArguments)
    this.#outputFilter = schemas.filter(request.output)
  }

  event(chunk: Chunk, name: string | undefined): undefined {
    this.#usage.read(chunk)
    if (chunk.error) throw streamError(chunk.error)
    if (name === 'error' || chunk.object === 'error') throw streamError(chunk)
    if (chunk.x_groq?.error) throw streamError(chunk.x_groq.error)
    const choice = chunk.choices?.[0]
    if (!choice || choice.index) return
    if (choice.error) throw streamError(choice.error)
    this.#begun = true
    this.#splices.check(chunk.id, choice.delta?.role, this.#turn.empty)
    // A server that cannot stream sends its whole message as one event.
    const delta = choice.delta ?? (this.#turn.empty ? choice.message : undefined)
    if (delta) this.#add(delta)
    // A repeated reason must not hide an earlier `length`.
    if (choice.finish_reason && (this.#ending?.whole ?? true)) {
      const { finish_reason: name, native_finish_reason: native } = choice
      this.#ending = { name, native, whole: isWhole(finishReason(name, { native })) }
    }
  }

  end(marked: boolean): void {
    this.#calls.end()
    const calls = this.#calls.all
    const whole = () => calls.every(({ writer }) => !writer || writer.empty || writer.whole)
    if (!this.#ending && !(marked && this.#begun && whole())) return
    this.#turn.text(this.#outputFilter?.end())
    this.#turn.finish(this.#reason(), this.#usage.usage, this.#providerData(false))
  }

  partial(): PartialTurn {
    const providerData = this.#providerData(true)
    const { usage } = this.#usage
    return { ...(providerData && { providerData }), ...(usage && { usage }) }
  }

  #reason(): FinishReason {
    if (this.#refused) return 'refusal'
    const { empty } = this.#turn
    const { name = 'stop', native } = this.#ending ?? {}
    const reason = finishReason(name, { native, empty })
    if (empty && this.#unread && isWhole(reason)) {
      const message = `The model answered only with "${this.#unread}", and not with text.`
      throw new ModelError('model_protocol', message, { providerCode: this.#unread })
    }
    return reason
  }

  #add(delta: Delta): void {
    this.#turn.reasoning(this.#fields.add(delta))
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
    // Some gateways send both forms of one call.
    this.#hasToolCalls ||= Boolean(delta.tool_calls?.length)
    const older = delta.function_call
    if ((older?.name || older?.arguments) && !this.#hasToolCalls)
      this.#calls.add({ function: older })
    if (delta.audio) this.#unread = 'audio'
    if (delta.images?.length) this.#unread = 'images'
  }

  #text(text: string): void {
    this.#turn.text(this.#outputFilter ? this.#outputFilter.push(text) : text)
  }

  #providerData(streaming: boolean): JsonObject | undefined {
    const data: ChatData = { ...this.#origin }
    const fields = this.#fields.get(streaming)
    if (fields) data.fields = fields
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

function isWhole(reason: FinishReason): boolean {
  return reason === 'stop' || reason === 'tool-calls'
}
