import type { FinishReason, ModelRequest, Usage } from '@forerun/runner'
import { streamError, type TurnDecoder, type TurnWriter } from '@forerun/runner/adapter'
import type { Schemas } from '../strict/schemas.js'
import { Outputs, type Output } from './outputs.js'
import {
  RESPONSES_KEY,
  textOf,
  type FinalResponse,
  type Item,
  type ResponsesData,
  type ResponsesEvent,
  type ResponsesUsage,
} from './wire.js'

interface Setup {
  request: ModelRequest
  provider: string
  schemas: Schemas
  maxTokens: number
  send: (signal: AbortSignal) => Promise<Response>
}

/** Reads a Responses stream. */
export class ResponsesDecoder implements TurnDecoder<ResponsesEvent> {
  readonly send: (signal: AbortSignal) => Promise<Response>
  readonly #turn: TurnWriter
  readonly #setup: Setup
  readonly #outputs = new Outputs()
  #refused = false

  constructor(turn: TurnWriter, setup: Setup) {
    this.send = setup.send
    this.#turn = turn
    this.#setup = setup
  }

  event(event: ResponsesEvent, name: string | undefined): undefined {
    const outputs = this.#outputs
    const { item, delta = '', response = {} } = event
    if (event.error) throw streamError(event.error)
    switch (event.type ?? name) {
      case 'response.function_call_arguments.delta': {
        const output = outputs.of(event, 'function_call')
        if (output.writer) output.writer.push(delta)
        else output.waiting += delta
        break
      }
      case 'response.function_call_arguments.done':
        outputs.of(event, 'function_call').writer?.set(event.arguments)
        break
      case 'response.refusal.delta':
        this.#refused = true
        this.#text(outputs.of(event, 'message'), delta)
        break
      case 'response.output_text.delta':
        this.#text(outputs.of(event, 'message'), delta)
        break
      case 'response.reasoning_summary_part.added':
        if (event.summary_index) this.#turn.reasoning('\n\n')
        break
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        this.#turn.reasoning(delta)
        break
      case 'response.output_item.added': {
        const output = item && outputs.add(event.output_index, item)
        if (output?.item.type === 'function_call' && output.item.name) this.#call(output)
        break
      }
      case 'response.output_item.done':
        if (item) this.#settle(outputs.of(event, item.type), item)
        break
      case 'response.completed':
        this.#finish(response)
        break
      case 'response.incomplete':
        this.#finish({ ...response, status: 'incomplete' })
        break
      case 'response.failed':
        throw streamError(response.error ?? 'The server gave no reason.')
      case 'error':
        throw streamError(event)
    }
  }

  #call(output: Output): void {
    const { request, schemas } = this.#setup
    const { call_id, name = '', arguments: whole } = output.item
    if (!output.writer) {
      const filter = schemas.filter(request.tools.find((tool) => tool.name === name))
      output.writer = this.#turn.call(call_id, name, filter)
      output.writer.push(output.waiting)
    }
    output.writer.set(whole)
  }

  #text(output: Output, delta: string): void {
    const { request, schemas } = this.#setup
    if (!output.text) output.filter = schemas.filter(request.output)
    output.text += delta
    // Remarks before a structured answer would spoil its JSON.
    if (request.output && output.item.phase === 'commentary') this.#turn.reasoning(delta)
    else this.#turn.text(output.filter ? output.filter.push(delta) : delta)
  }

  /** Takes an item's final form, which may hold what its deltas left out. */
  #settle(output: Output, item: Item): void {
    if (item.type === 'function_call') {
      output.item = { ...output.item, arguments: undefined, ...item }
      this.#call(output)
      if (!output.done && item.status === 'completed') output.writer?.end()
    } else if (!output.done) output.item = item
    if (item.type === 'message') {
      const text = textOf(item)
      if (text.startsWith(output.text)) this.#text(output, text.slice(output.text.length))
      if (item.content?.some((part) => part.type === 'refusal')) this.#refused = true
    }
    output.done = true
  }

  #finish(response: FinalResponse): void {
    if (response.status === 'failed' || response.status === 'cancelled') {
      throw streamError(response.error ?? `The response has the status "${response.status}".`)
    }
    for (const [output, item] of this.#outputs.match(response.output ?? []))
      this.#settle(output, item)
    const items: Item[] = []
    for (const { item, done, writer, filter } of this.#outputs.all) {
      this.#turn.text(filter?.end())
      if (writer) {
        const { name, arguments: args, status, ...rest } = item
        items.push({ ...rest, call_id: writer.callId })
      } else if (done) items.push(item)
    }
    const data: ResponsesData = { provider: this.#setup.provider, items }
    const usage = response.usage ? toUsage(response.usage) : undefined
    this.#turn.finish(this.#reason(response), usage, { [RESPONSES_KEY]: data })
  }

  #reason({ status, incomplete_details, usage }: FinalResponse): FinishReason {
    if (this.#refused) return 'refusal'
    if (incomplete_details?.reason === 'content_filter') return 'filtered'
    // llama.cpp calls a response complete even when it ran out of tokens.
    const spent = (usage?.output_tokens ?? 0) >= this.#setup.maxTokens
    return status === 'incomplete' || spent ? 'length' : 'stop'
  }
}

function toUsage(usage: ResponsesUsage): Usage {
  const cached = usage.input_tokens_details?.cached_tokens
  const cacheWrite = usage.input_tokens_details?.cache_write_tokens
  const reasoning = usage.output_tokens_details?.reasoning_tokens
  return {
    inputTokens: usage.input_tokens ?? 0,
    outputTokens: usage.output_tokens ?? 0,
    ...(typeof cached === 'number' && { cachedInputTokens: cached }),
    ...(typeof cacheWrite === 'number' && { cacheWriteTokens: cacheWrite }),
    ...(typeof reasoning === 'number' && { reasoningTokens: reasoning }),
  }
}
