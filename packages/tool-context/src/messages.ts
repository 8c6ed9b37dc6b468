import type { Json, JsonObject } from './util/json.js'

/** A piece of text in a message. */
export interface TextPart {
  type: 'text'
  text: string
}

/** An image in a message: a web or `data:` URL, or base64 bytes with their media type. */
export type ImagePart =
  { type: 'image'; url: string } | { type: 'image'; data: string; mediaType: string }

/** A PDF or a text file in a message. */
export interface FilePart {
  type: 'file'
  /** The bytes, as base64. */
  data: string
  /** Such as `application/pdf` or `text/csv`. */
  mediaType: string
  /** The name that the model is shown. */
  filename?: string
}

/** One part of a user message or a tool result. */
export type ContentPart = (TextPart | ImagePart | FilePart) & {
  /** The models whose server refused the part, as `provider/modelId`. They get a note in its place. */
  refusedBy?: string[]
}

/** What the user said or showed. */
export interface UserMessage {
  role: 'user'
  content: string | ContentPart[]
  /** Marks what the runner told the model in the user's place, such as to answer again. */
  fromRunner?: true
}

/** A call that the model made. */
export interface ToolCall {
  /** Unique within its message. Some servers use an id again in a later turn. */
  callId: string
  /** The id that the model gave, if the runner replaced it because an earlier turn had used it. */
  modelCallId?: string
  toolName: string
  /** The arguments as the model wrote them, or `{}` if they were cut or were not JSON. */
  args: JsonObject
}

/** One turn of the model. */
export interface AssistantMessage {
  role: 'assistant'
  content: string
  /** The reasoning text that the provider showed, if any. */
  reasoning?: string
  toolCalls?: ToolCall[]
  /** What the adapter needs back in later turns, under a key of its own. */
  providerData?: Json
}

/** The result of one call. Results follow their assistant message, in call order. */
export interface ToolMessage {
  role: 'tool'
  callId: string
  toolName: string
  content: string | ContentPart[]
  isError?: boolean
  /** Marks a placeholder: the call went on in the background, and its result comes later. */
  running?: true
  /** Marks the final result of the background call with this id. It answers a `wait` that the runner wrote. */
  resultOf?: string
}

/** One entry of a history. Histories are plain JSON. */
export type Message = UserMessage | AssistantMessage | ToolMessage

/** The tokens that one model spent. */
export interface ModelUsage {
  provider?: string
  modelId?: string
  usage: Usage
}

/** Tokens spent. The cached and reasoning counts are parts of the input and output counts. */
export interface Usage {
  inputTokens: number
  outputTokens: number
  /** Input tokens that were read from the provider's cache. */
  cachedInputTokens?: number
  /** Input tokens that were written to the provider's cache. */
  cacheWriteTokens?: number
  reasoningTokens?: number
  /** For how many requests the counts are estimates, because the server did not report them all. */
  incomplete?: number
}
