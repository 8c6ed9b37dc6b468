import type {
  CallRecord,
  ErrorCode,
  Json,
  Message,
  ModelUsage,
  Refusal,
  ToolMessage,
  Usage,
} from '@forerun/runner'

/** `waiting` means that nothing happens until somebody decides on a call. */
export type ThreadStatus = 'idle' | 'running' | 'waiting'

/** A call that waits for a decision. */
export interface Question {
  /** What `decide` takes. For a call of an inner agent, it is `OUTER/INNER`. */
  callId: string
  toolName: string
  /** The validated arguments that the tool would run with, as JSON. */
  args: Json
  /** It is another one if the call is asked about again, as when its arguments have changed. */
  questionId: string
  /** The message with the call, or with the outermost call that it serves. */
  messageId: string
  /** Set when an inner agent made the call: the call that this agent serves. */
  parentCallId?: string
  /** The last progress of an early attempt, such as a staged diff. */
  progress?: Json
}

/** How a run ended. */
export type RunEnding<Output = unknown> =
  | { status: 'completed'; output: Output }
  | { status: 'truncated' | 'stopped' }
  | { status: 'refused'; refusal: Refusal }
  | { status: 'failed'; error: { code: ErrorCode; message: string } }

/** What a thread knows of a message, beside what the model is sent. */
export interface MessageDetails {
  /** For a user's message, the id that it was sent with. */
  id: string
  /** Set on a user's message that is stored, and that the agent has yet to get. */
  queued?: true
  /** Set on a message that the runner wrote for the model, which a page need not show. */
  fromRunner?: true
  /** For a result: the id of the message with its call. */
  callMessageId?: string
  /** For a final result: how its call ended. */
  status?: CallRecord['status']
  /** Set if the error is the tool's own `ctx.reject`, whose reason a user may read. */
  rejected?: true
  /** For a call that ended well: what the tool returned, as JSON, if that is at most 1 MB. */
  result?: Json
  /** On a background call's placeholder, once the call has ended. Its result may have yet to follow. */
  end?: CallEnding
  /** On the last message of a run that did not complete: how it ended. */
  ending?: Exclude<RunEnding, { status: 'completed' }>
}

/** A thread at one moment, as plain JSON. */
export interface ThreadState<Output = unknown> {
  status: ThreadStatus
  /** Every message, also those that a summary has replaced for the model. An open call has no result. */
  messages: Message[]
  /** One for each of `messages`, at the same index. */
  details: MessageDetails[]
  pending: Question[]
  /** The tokens of all its runs. */
  usage: Usage
  usageByModel: ModelUsage[]
  /** The name of the agent in charge. */
  agent: string
  /** How the last run ended. It is absent while a run is under way or waits. */
  lastRun?: RunEnding<Output>
}

/** The message that the model is writing. */
export interface ReplySoFar {
  /** The id that the message will have. */
  messageId: string
  text: string
  reasoning: string
  calls: { callId: string; toolName: string; argsText: string }[]
}

/** A call of the run under way. Nothing of this is kept. */
export interface LiveCall {
  /** The message with the call, or with the outermost call that it serves. */
  messageId: string
  /** For a call of an inner agent, it is `OUTER/INNER`. */
  callId: string
  toolName: string
  /** Set when an inner agent made the call: the `callId` of the call that this agent serves. */
  parentCallId?: string
  /** For a call of an inner agent, which no message holds: its arguments as the model wrote them. */
  args?: Json
  /** The attempt that runs, counted from 1. It is absent before the first, and after a discard. */
  attempt?: number
  /** The latest progress of that attempt. */
  progress?: Json
  /** What an inner agent that serves this call has written. */
  text?: string
  /** Set once the call has ended. */
  end?: CallEnding
}

/** How a call ended. */
export interface CallEnding {
  status: CallRecord['status']
  /** Set if the error is the tool's own `ctx.reject`. */
  rejected?: true
  /** What the model is shown. */
  content: ToolMessage['content']
  result?: Json
}

/** A thread as a new watcher finds it. */
export interface ThreadSnapshot<Output = unknown> extends ThreadState<Output> {
  type: 'snapshot'
  reply?: ReplySoFar
  calls: LiveCall[]
}

/** Which call an event is about. */
export type CallRef = Pick<LiveCall, 'messageId' | 'callId' | 'toolName' | 'parentCallId'>

/** What a watcher gets: a snapshot, and then what has changed since its last event. */
export type ThreadEvent<Output = unknown> =
  /** The first event. Another comes only if the thread is deleted. */
  | ThreadSnapshot<Output>
  | (Pick<ThreadState<Output>, 'status' | 'usage' | 'agent' | 'lastRun'> & { type: 'status' })
  | { type: 'pending'; pending: Question[] }
  /** A message is new, or takes the place of the one with its id. */
  | ({ type: 'message'; message: Message } & MessageDetails)
  /** A guardrail has refused it. */
  | { type: 'message-removed'; id: string }
  /** With `parentCallId`, the text is that of an inner agent which serves this call. */
  | { type: 'text-delta'; messageId: string; delta: string; parentCallId?: string }
  | { type: 'reasoning-delta'; messageId: string; delta: string }
  | ({ type: 'tool-call-start'; args?: Json } & CallRef)
  | { type: 'tool-call-delta'; messageId: string; callId: string; delta: string }
  /** All that has streamed of this message is void, with its calls, as after a crash or a retry. */
  | { type: 'reply-discard'; messageId: string }
  | ({ type: 'tool-start' | 'tool-discard'; attempt: number } & CallRef)
  | ({ type: 'tool-progress'; attempt: number; data: Json } & CallRef)
  | ({ type: 'tool-background' } & CallRef)
  | ({ type: 'tool-end' } & CallRef & CallEnding)
