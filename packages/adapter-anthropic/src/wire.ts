import type { Json } from '@forerun/runner'
import type { Origin } from '@forerun/runner/adapter'

// The shapes that servers really send, which are looser than the SDK's types.

/** A content block. Fields that are not named here go back to the server as they came. */
export type Block = {
  type: string
  id?: string
  name?: string
  input?: Json
  text?: string
  citations?: Json[] | null
  thinking?: string
  signature?: string
  tool_use_id?: string
  caller?: { type: string; tool_id?: string }
  content?: Json
  encrypted_content?: string | null
}

/** Token counts. Each one is the total for its request so far. */
export interface MessagesUsage {
  input_tokens?: number | null
  output_tokens?: number | null
  cache_read_input_tokens?: number | null
  cache_creation_input_tokens?: number | null
  output_tokens_details?: { thinking_tokens?: number } | null
  /** The steps that the server took for the request. */
  iterations?: (MessagesUsage & { type?: string })[] | null
}

/** What `message_start` and `message_delta` tell of the message. */
export interface MessageState {
  stop_reason?: string | null
  container?: { id: string } | null
  usage?: MessagesUsage
}

/** What a delta adds to its block. */
export interface BlockDelta {
  type?: string
  text?: string
  partial_json?: string
  thinking?: string
  signature?: string
  citation?: Json
  content?: string | null
  encrypted_content?: string | null
}

/** One server event. */
export interface MessagesEvent {
  type?: string
  index?: number
  message?: MessageState & { id?: string; content?: Block[] }
  content_block?: Block
  delta?: MessageState & BlockDelta
  usage?: MessagesUsage
  error?: Json
}

/** The key of this adapter in `providerData`. */
export const MESSAGES_KEY = 'anthropicMessages'

/** What is stored under that key. Saved histories hold it, so it may only gain optional fields. */
export type MessagesData = Origin & {
  /** The turn's content. A `tool_use` here has no name or input, because the history holds those. */
  blocks: Block[]
  /** The id of the container that the server's code runs in. */
  container?: string
  /** The turn's text, where remarks before a structured answer were kept out of it. */
  text?: string
}
