// The SDK has no event of its own for argument text. It passes on the provider's.

import {
  isOpenAIChatCompletionsRawModelStreamEvent,
  isOpenAIResponsesRawModelStreamEvent,
  RunRawModelStreamEvent,
  type OpenAIResponsesRawModelStreamEvent,
  type StreamEvent,
} from '@openai/agents'
import { ChatCompletion, type ChatCall, type ChatChunk } from './chat-completion.js'
import { outsideRun } from './run-storage.js'
import type { ResponseCalls } from './response-calls.js'

type ResponsesEvent = OpenAIResponsesRawModelStreamEvent['data']['event']

/** Reports the calls in one response, as they stream. */
export class RawEventReader {
  /** Whether the server has sent any event. */
  hasBegun = false
  /** It stays empty on the Responses API, where the SDK throws for a response that is not whole. */
  readonly chat = new ChatCompletion()
  readonly #calls: ResponseCalls
  readonly #opened = new Set<ChatCall>()
  readonly #callIds = new Map<number, string>()

  constructor(calls: ResponseCalls) {
    this.#calls = calls
  }

  read(data: StreamEvent): void {
    if (data.type !== 'model') return
    this.hasBegun = true
    const event = new RunRawModelStreamEvent(data)
    outsideRun(() => {
      if (isOpenAIChatCompletionsRawModelStreamEvent(event)) this.#readChat(event.data.event)
      else if (isOpenAIResponsesRawModelStreamEvent(event)) this.#readResponses(event.data.event)
    })
  }

  #readChat(chunk: ChatChunk): void {
    this.chat.add(chunk, (call, text) => {
      // A name may come in pieces, so only text shows that it is whole.
      for (const next of this.chat.calls.slice(this.#opened.size)) {
        if (this.#opened.has(call)) break
        this.#opened.add(next)
        this.#calls.open(next.id, next.name)
      }
      this.#calls.push(call.id, text)
    })
  }

  #readResponses(event: ResponsesEvent): void {
    if (event.type === 'response.output_item.added') {
      const { item } = event
      if (item.type === 'function_call') {
        this.#callIds.set(event.output_index, item.call_id)
        this.#calls.open(item.call_id, item.name, item.namespace)
        this.#calls.push(item.call_id, item.arguments)
      } else if (item.type !== 'message' && item.type !== 'reasoning') {
        this.#calls.open(`${item.type} ${event.output_index}`, '')
      }
    } else if (event.type === 'response.function_call_arguments.delta') {
      const callId = this.#callIds.get(event.output_index)
      if (callId !== undefined) this.#calls.push(callId, event.delta)
    }
  }
}
