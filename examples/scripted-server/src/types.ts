/** One tool call of a scripted turn. */
export interface ScriptedCall {
  name: string
  /** Sent as it is, so it may be cut short or invalid. */
  arguments: string
  /** Default: an id that is unique on this server. */
  id?: string
}

/** One assistant message. */
export interface ScriptedTurn {
  text?: string
  toolCalls?: readonly ScriptedCall[]
  /** Default: `tool_calls` if there are calls, else `stop`. */
  finishReason?: string
}

/** The body of a Chat Completions request. */
export interface ChatRequest {
  model?: string
  messages: { role: string; content?: unknown; [key: string]: unknown }[]
  stream?: boolean
  stream_options?: { include_usage?: boolean }
  [key: string]: unknown
}

/** What the server says, and how fast. */
export interface Script {
  /**
   * An array is indexed by the number of assistant messages in the request, and its last entry
   * repeats, so one server serves many runs. A function gets the request; pacing starts once it
   * has answered, and if it throws, the client gets status 400 with the message.
   */
  turns: readonly ScriptedTurn[] | ((body: ChatRequest) => ScriptedTurn | Promise<ScriptedTurn>)
  /** `Infinity` means unpaced. Default: 100. */
  tokensPerSecond?: number
  /** Default: 4. */
  charsPerToken?: number
  /** Send each call in one piece, at the time its last token would have come. Default: false. */
  argumentsInOnePiece?: boolean
}

/** One request that the server got. Times are those of `performance.now()`. */
export interface RequestRecord {
  body: ChatRequest
  startedAt: number
  /** When the whole answer had been written. */
  endedAt: number | undefined
  /** Whether the client left before that. */
  aborted: boolean
}

/** A running scripted server. */
export interface ScriptedServer {
  /** For the `baseURL` option of an OpenAI client. */
  baseURL: string
  /** Every request so far, in order. */
  requests: RequestRecord[]
  /** Stops the server and drops its connections. */
  close: () => Promise<void>
}
