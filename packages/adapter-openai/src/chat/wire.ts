import type { Json, JsonObject } from '@forerun/runner'
import type { Origin } from '@forerun/runner/adapter'

// The shapes that compatible servers really send, which are looser than the SDK's types.

/** A piece of one call. */
export interface CallDelta {
  index?: number | null
  id?: string | null
  type?: string | null
  function?: { name?: string | null; arguments?: Json } | null
  extra_content?: JsonObject | null
}

/** Mistral's reasoning models send `content` as a list of these. */
export interface ContentChunk {
  text?: string
  thinking?: { text?: string }[]
}

/** What one chunk adds to the message. */
export interface Delta {
  role?: string | null
  content?: string | ContentChunk[] | null
  refusal?: string | null
  reasoning?: string | null
  reasoning_content?: string | null
  reasoning_details?: JsonObject[] | null
  extra_content?: JsonObject | null
  tool_calls?: CallDelta[] | null
  /** The older form of a call. */
  function_call?: CallDelta['function']
  audio?: Json
  images?: Json[] | null
}

/** Token counts. */
export interface ChatUsage {
  prompt_tokens?: number
  completion_tokens?: number
  total_tokens?: number
  input_tokens?: number
  output_tokens?: number
  reasoning_tokens?: number | null
  cached_tokens?: number | null
  prompt_cache_hit_tokens?: number
  cache_read_input_tokens?: number | null
  cache_creation_input_tokens?: number | null
  prompt_tokens_details?: {
    cached_tokens?: number | null
    cache_write_tokens?: number | null
  } | null
  completion_tokens_details?: { reasoning_tokens?: number | null } | null
}

/** One server event. */
export interface Chunk {
  id?: string | null
  choices?:
    | {
        index?: number
        delta?: Delta | null
        message?: Delta | null
        usage?: ChatUsage | null
        finish_reason?: string | null
        native_finish_reason?: string | null
        error?: Json
      }[]
    | null
  usage?: ChatUsage | null
  x_groq?: { usage?: ChatUsage; error?: Json }
  /** llama.cpp's counts. */
  timings?: { prompt_n?: number; cache_n?: number; predicted_n?: number } | null
  object?: string
  error?: Json
}

/** The key of this adapter in `providerData`. */
export const CHAT_KEY = 'openaiChat'

/** Call ids that every server but Mistral takes. */
export const PORTABLE_ID = /^[\w-]{1,40}$/

/** What is stored under that key. Saved histories hold it, so it may only gain optional fields. */
export type ChatData = Origin & {
  /** Fields that go back on the assistant message. */
  fields?: JsonObject
  /** Fields that go back on calls. */
  calls?: { callId: string; extra_content: JsonObject }[]
}
