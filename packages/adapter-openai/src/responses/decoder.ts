import {
  ModelError,
  type FinishReason,
  type ModelRequest,
  type Usage,
  type PartialTurn,
} from '@forerun/runner'
import {
  finishReason,
  streamError,
  type Origin,
  type TurnDecoder,
  type ReplyWriter,
} from '@forerun/runner/adapter'
import type { Schemas } from '../strict/schemas.js'
import { finishedItems, partialItems, waitingItems } from './kept-items.js'
import { Outputs, type Output } from './outputs.js'
import { toUsage } from './usage.js'
import {
  RESPONSES_KEY,
  textOf,
  type FinalResponse,
  type Item,
  type ResponsesData,
  type ResponsesEvent,
} from './wire.js'

interface Setup {
  request: ModelRequest
  origin: Origin
  schemas: Schemas
  maxTokens: number
  send: (signal: AbortSignal) => Promise<Response>
}

/** Reads a Responses stream. */
export class ResponsesDecoder implements TurnDecoder<ResponsesEvent> {
  readonly send: (signal: AbortSignal) => Promise<Response>
  readonly #turn: ReplyWriter
  readonly #setup: Setup
  readonly #outputs: Outputs
  /** The reasoning that has streamed since the last reasoning item ended, in characters. */
  #reasoned = 0
  #refused = false
  #usage: Usage | undefined

  constructor(turn: ReplyWriter, setup: Setup) {
    this.send = setup.send
    this.#turn = turn
    this.#setup = setup
    this.#outputs = new Outputs(turn.length)
  }

  event(event: ResponsesEvent, name: string | undefined): undefined {
    const outputs = this.#outputs
    const { item, delta = '', response = {} } = event
    const usage = response.usage ?? event.usage
    if (usage) this.#usage = toUsage(usage)
    if (event.error) throw streamError(event.error)
    if (name === 'error') throw streamError(event)
    switch (event.type ?? name) {
      case 'response.created':
        // A proxy that retries in mid-stream joins two answers, whose calls would all run.
        if (outputs.all.length === 0) break
        throw new ModelError(
          'model_protocol',
          "The model's server started a second response inside the first.",
        )
      case 'response.function_call_arguments.delta': {
        const output = outputs.of(event, 'function_call')
        if (output.writer) output.writer.push(delta)
        else {
          this.#turn.length.hold(delta)
          output.waiting += delta
        }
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
        this.#reasoned += delta.length
        break
      case 'response.output_item.added': {
        const output = item && outputs.add(event.output_index, item)
        if (output?.item.type === 'function_call' && output.item.name) this.#call(output)
        if (output) outputs.count(output)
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
      case 'response.error':
        throw streamError(event)
      case 'response.cancelled':
        this.#finish({ ...response, status: 'cancelled' })
    }
  }

  partial(): PartialTurn {
    const usage = this.#usage
    const providerData = this.#providerData(partialItems(this.#outputs.all))
    // Some servers open a response with a usage of zero.
    return usage?.inputTokens || usage?.outputTokens ? { providerData, usage } : { providerData }
  }

  #call(output: Output): void {
    const { request, schemas } = this.#setup
    const { call_id, name = '', arguments: whole } = output.item
    if (!output.writer) {
      const filter = schemas.filter(request.tools.find((tool) => tool.name === name))
      output.writer = this.#turn.call(call_id, name, filter)
      this.#turn.length.add(-output.waiting.length)
      output.writer.push(output.waiting)
    }
    output.writer.set(whole)
  }

  #text(output: Output, delta: string): void {
    const { request, schemas } = this.#setup
    if (!delta) return
    if (!output.text) {
      const isCommentary = output.item.phase === 'commentary'
      this.#turn.answer.nextMessage(isCommentary)
      if (!isCommentary) output.filter = schemas.filter(request.output)
    }
    output.text += delta
    output.counted += delta.length
    this.#turn.text(output.filter ? output.filter.push(delta) : delta)
  }

  /** Takes an item's final form, which may hold what its deltas left out. */
  #settle(output: Output, item: Item): void {
    if (item.type === 'function_call') {
      output.item = { ...output.item, arguments: undefined, ...item }
      this.#call(output)
      if (!output.done && item.status === 'completed') output.writer?.end()
    } else if (!output.done || (item.encrypted_content && !output.item.encrypted_content)) {
      // Azure gives the encrypted content only in the last event.
      output.item = item
    }
    if (item.type === 'reasoning') {
      output.counted += this.#reasoned
      this.#reasoned = 0
    }
    if (item.type === 'message') {
      const text = textOf(item)
      if (text.startsWith(output.text)) this.#text(output, text.slice(output.text.length))
      if (item.content?.some((part) => part.type === 'refusal')) this.#refused = true
    }
    output.done = true
    this.#outputs.count(output)
  }

  #finish(response: FinalResponse): void {
    if (response.status === 'failed' || response.status === 'cancelled') {
      throw streamError(response.error ?? `The response has the status "${response.status}".`)
    }
    for (const [output, item] of this.#outputs.match(response.output ?? []))
      this.#settle(output, item)
    const outputs = this.#outputs.all
    for (const { filter } of outputs) this.#turn.text(filter?.end())
    const reason = this.#reason(response)
    const [waiting] = reason === 'stop' || reason === 'tool-calls' ? waitingItems(outputs) : []
    if (waiting) {
      const message = `The model's turn has an item of the type "${waiting.type}", which waits for an answer that no tool can give. Offer the model a function tool in its place.`
      throw new ModelError('model_protocol', message, { providerCode: waiting.type })
    }
    this.#turn.finish(reason, this.#usage, this.#providerData(finishedItems(outputs)))
  }

  #providerData(items: Item[]): { [RESPONSES_KEY]: ResponsesData } {
    const text = this.#turn.answer.joined
    return {
      [RESPONSES_KEY]: { ...this.#setup.origin, items, ...(text !== undefined && { text }) },
    }
  }

  #reason({ status, incomplete_details }: FinalResponse): FinishReason {
    if (this.#refused) return 'refusal'
    const incomplete = status === 'incomplete'
    const name = incomplete_details?.reason || (incomplete ? 'length' : status || 'completed')
    const reason = finishReason(name, { empty: this.#turn.empty })
    if (reason !== 'stop' && reason !== 'tool-calls') return reason
    // llama.cpp calls a response complete even when it ran out of tokens.
    const spent = (this.#usage?.outputTokens ?? 0) >= this.#setup.maxTokens
    return incomplete || spent ? 'length' : reason
  }
}
