import type { Json } from '@forerun/runner'
import type { Origin } from '@forerun/runner/adapter'

// The shapes that servers really send, which are looser than the SDK's types.

/** A part of a message or of reasoning. */
export type ItemPart = { type: string; text?: string; refusal?: string }

/** An output item. Fields that are not named here go back to the server as they came. */
export type Item = {
  type: string
  id?: string
  status?: string
  call_id?: string
  name?: string
  /** Set on a call that may stay without an output. */
  async?: boolean
  arguments?: Json
  phase?: string | null
  content?: ItemPart[] | null
  summary?: ItemPart[] | null
  role?: string
  encrypted_content?: string | null
  execution?: string
  environment?: { type?: string } | null
}

/** Token counts. */
export interface ResponsesUsage {
  input_tokens?: number
  output_tokens?: number
  prompt_tokens?: number
  completion_tokens?: number
  input_tokens_details?: {
    cached_tokens?: number | null
    cache_write_tokens?: number | null
  } | null
  output_tokens_details?: { reasoning_tokens?: number | null } | null
}

/** The response, as the last event holds it. */
export interface FinalResponse {
  status?: string
  output?: Item[] | null
  usage?: ResponsesUsage | null
  error?: Json
  incomplete_details?: { reason?: string } | null
}

/** One server event. */
export interface ResponsesEvent {
  type?: string
  output_index?: number
  summary_index?: number
  item_id?: string
  item?: Item
  delta?: string
  arguments?: Json
  response?: FinalResponse
  usage?: ResponsesUsage | null
  error?: Json
}

/** The key of this adapter in `providerData`. */
export const RESPONSES_KEY = 'openaiResponses'

/** What is stored under that key. Saved histories hold it, so it may only gain optional fields. */
export type ResponsesData = Origin & {
  /** The turn's output. A call here has no name or arguments, because the history holds those. */
  items: Item[]
  /** The turn's text, where it was made of several messages. */
  text?: string
}

/** The text of a message item. */
export function textOf(item: Item): string {
  return (item.content ?? []).map((part) => part.text ?? part.refusal ?? '').join('')
}
