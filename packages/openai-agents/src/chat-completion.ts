import type { AgentOutputItem, OpenAIChatCompletionsRawModelStreamEvent } from '@openai/agents'
import { isObject } from './messages.js'

export type ChatChunk = Partial<OpenAIChatCompletionsRawModelStreamEvent['data']['event']>
type Choice = Partial<NonNullable<ChatChunk['choices']>[number]>
type CallPiece = Partial<NonNullable<NonNullable<Choice['delta']>['tool_calls']>[number]>
type Fields = Record<string, unknown>

/** One call, as far as it has streamed. */
export interface ChatCall {
  id: string
  name: string
  text: string
  /** What else the server said of it, such as Gemini's signature. */
  extras: Fields
  functionExtras: Fields
}

/**
 * Joins the chunks of a Chat Completions stream into what the server would have sent whole. The
 * SDK's own joining drops the fields that it does not know, and merges calls that share an index.
 */
export class ChatCompletion {
  readonly calls: ChatCall[] = []
  finishReason: string | undefined
  readonly #byIndex = new Map<number | undefined, ChatCall>()
  readonly #message: Fields = {}
  #envelope: Fields | undefined

  /** Takes a chunk, and tells `onText` of the argument text in it. */
  add({ choices, ...envelope }: ChatChunk, onText: (call: ChatCall, text: string) => void): void {
    this.#envelope = {
      ...this.#envelope,
      ...envelope,
      usage: envelope.usage ?? this.#envelope?.usage,
    }
    const choice: Choice | undefined = choices?.find(({ index }) => !index)
    this.finishReason = choice?.finish_reason ?? this.finishReason
    const { tool_calls: pieces, role, ...delta } = choice?.delta ?? {}
    append(this.#message, delta)
    for (const piece of pieces ?? []) {
      if (piece.type === 'custom') continue
      const { index, id, type, function: part, ...extras } = piece
      const { name, arguments: text, ...functionExtras } = part ?? {}
      const call = this.#callOf(piece)
      call.id ||= id ?? ''
      // A name may come in pieces, or whole with each piece of text.
      if (name && name !== call.name) call.name += name
      call.text += text ?? ''
      Object.assign(call.extras, withoutNulls(extras))
      Object.assign(call.functionExtras, withoutNulls(functionExtras))
      if (text) onText(call, text)
    }
  }

  /** The SDK's items of the streamed response, as it would have made them of the whole one. */
  restore(output: AgentOutputItem[]): { output: AgentOutputItem[]; providerData?: Fields } {
    if (!this.#envelope) return { output }
    const calls = this.calls.map((call) => ({
      ...call,
      // Bedrock sends an empty object before the arguments.
      text: call.text.replace(/^{}(?={)/, ''),
    }))
    const toolCalls = calls.map(({ id, name, text, extras, functionExtras }) => ({
      id,
      type: 'function',
      function: { name, arguments: text, ...functionExtras },
      ...extras,
    }))
    const { content = null, ...rest }: Fields = {
      role: 'assistant',
      ...this.#message,
      ...(calls.length > 0 && { tool_calls: toolCalls }),
    }
    const id = this.#envelope.id as string | undefined
    const others = output
      .filter((item) => item.type !== 'function_call')
      .map((item) => {
        if (item.type !== 'message' || item.role !== 'assistant') return item
        const parts = item.content.map((part) =>
          part.type === 'output_text' ? { ...part, providerData: rest } : part,
        )
        return { ...item, content: parts }
      })
    const items = toolCalls.map(({ id: callId, ...data }): AgentOutputItem => {
      const { name, arguments: text, ...functionExtras } = data.function
      const providerData = { ...data, ...functionExtras }
      return {
        id,
        type: 'function_call',
        callId,
        name,
        arguments: text,
        status: 'completed',
        providerData,
      }
    })
    const choice = { index: 0, message: { content, ...rest }, finish_reason: this.finishReason }
    const providerData = { ...this.#envelope, object: 'chat.completion', choices: [choice] }
    return { output: [...others, ...items], providerData }
  }

  /** Some servers give every call the same index, or none. A name with a new id begins another. */
  #callOf({ index, id, function: part }: CallPiece): ChatCall {
    const known = this.#byIndex.get(index)
    if (known && !(id && part?.name && known.id && id !== known.id)) return known
    const call = { id: '', name: '', text: '', extras: {}, functionExtras: {} }
    this.calls.push(call)
    this.#byIndex.set(index, call)
    return call
  }
}

/** Text and lists come in pieces, and anything else whole. */
function append(whole: Fields, piece: Fields): void {
  for (const [key, value] of Object.entries(withoutNulls(piece))) {
    const known = Object.hasOwn(whole, key) ? whole[key] : undefined
    if (typeof known === 'string' && typeof value === 'string') whole[key] = known + value
    else if (Array.isArray(known) && Array.isArray(value)) known.push(...(value as unknown[]))
    else if (isObject(known) && isObject(value)) whole[key] = { ...known, ...value }
    else whole[key] = Array.isArray(value) ? [...(value as unknown[])] : value
  }
}

function withoutNulls(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null))
}
