// What is written down of a run. Every time is a `Moment`.

import type { HookName } from '@forerun/hooks'
import type {
  ForerunError,
  JournalEntry,
  Message,
  RunResult,
  ToolContext,
  Usage,
} from '@forerun/runner'
import type { ThreadEvent, ThreadState, ThreadStore } from '@forerun/threads'
import type { Call, Ending, ToolPlan, Turn } from '../scenario/types.js'

/** Whole virtual milliseconds, and a fraction that orders what happens within one. */
export type Moment = number

export interface Attempt {
  call: Call
  tool: ToolPlan
  ctx: ToolContext
  /** How many times the run had been resumed. */
  resumes: number
  started: Moment
  /** Its final arguments as JSON, once it is sure to have been confirmed. */
  ranOn?: { args: string; at: Moment }
  ended?: Moment
  aborted?: Moment
  /** When `ctx.confirmed()` first resolved. */
  committed?: Moment
  rejected?: Moment
  /** When it first saw the value that `early.when` does not accept. */
  sawRisky?: Moment
  sawInvalidItem?: boolean
  returned?: boolean
  /** How many updates it has sent. */
  sent: number
  outranHook?: boolean
}

/** What a tool sends as progress. `attempt` is a place in the world's list. */
export interface Progress {
  marker: 'PROGRESS'
  attempt: number
  n: number
}

export interface Request {
  turn: Turn
  agent: string
  modelId?: string
  instructions?: string | undefined
  messages: readonly Message[]
  tools?: readonly { name: string }[]
  signal: AbortSignal | undefined
  at: Moment
  /** When each piece went out, and then the ending, as long as the host was reading. */
  sent: Moment[]
  /** `cut` if the runner stopped the stream for a rejected call. */
  end?: { reason: Ending | 'cut'; at: Moment }
  /** Why the runner stopped reading, if it did: `cut`, or the code of an error. */
  stoppedBy?: string
  /** Whether the runner has had the server's report of its tokens. */
  isReported?: boolean
  /** When it really went out, if that was on a guess. Its other times are from when it counted. */
  guessedAt?: Moment
}

/** One call of a guardrail. */
export interface Check {
  /** The agent whose run asked. */
  agent: string
  text: string
  verdict: 'pass' | 'refuse' | 'throw'
  /** Set for text that is no answer, whose refusal does not end the run. */
  isProse: boolean
  started: Moment
  ended?: Moment
}

/** A yes, with the arguments that the person was shown, as JSON, if the host shows any. */
export interface Approval {
  call: Call
  shown: string | undefined
  at: Moment
}

/** What the rule "ask above 100 in all" said of a call. */
export interface Ruling {
  call: Call
  asks: boolean
  at: Moment
}

/** The fields of an event that the oracle reads. */
export interface EventFields {
  time: number
  runId: string
  context: unknown
  agent: { name: string }
  callId?: string
  tool?: { name: string }
  parentCallId?: string | undefined
  attempt?: number
  data?: unknown
  status?: string
  error?: ForerunError | undefined
  reason?: string
  willRetry?: boolean
  delta?: string
  message?: Message
  messages?: readonly Message[]
  output?: unknown
  usage?: Usage
  model?: { modelId?: string | undefined }
}

/** An event, as a hook or the stream's reader got it. */
export interface Heard {
  name: HookName | 'text' | 'reasoning' | 'output-field'
  event: EventFields
  call: Call | undefined
  entered: Moment
  left?: Moment
}

/** How a run ended, on any host. */
export interface Outcome {
  /** The status of a result, or the code of an error. */
  status: string
  output?: unknown
  /** The last history, if the host gives one. */
  messages?: readonly Message[] | undefined
  error?: unknown
  result?: RunResult
  /** For a thread, which gives neither a result nor an error. */
  spent?: Pick<RunResult, 'usage' | 'usageByModel'>
}

export interface Stored {
  entry: JournalEntry
  at: Moment
}

export interface ThreadLog {
  store: ThreadStore
  /** What `read` gave in the end. */
  state?: ThreadState
  /** The events of each watcher that was there in the end. */
  watchers: ThreadEvent[][]
  /** For each decision that was given twice at once: how many of the two counted. */
  counted: number[]
  /** What `onError` got, and what a method threw. */
  errors: unknown[]
}
