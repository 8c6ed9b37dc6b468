import type { CallStatus, ModelInfo, Usage } from '@forerun/hooks'
import type {
  AttemptRecord,
  JsonObject,
  Message,
  ModelUsage,
  UserMessage,
} from '@forerun/tool-context'
import type { Refusal } from './guardrails/guardrails.js'
import type { PendingCall } from './approval/approval.js'

/** Where a run stands, as plain JSON. Store it whole, where only your own code can change it. */
export interface RunState {
  format: 'forerun-run-state'
  version: number
}

/** One ended call. Times are milliseconds since the run began, leaving out any pause. */
export interface CallRecord {
  callId: string
  toolName: string
  /** As the model wrote them, or `{}` if they were cut or were not JSON. */
  args: JsonObject
  status: CallStatus
  /** Set if the error is the tool's own `ctx.reject`. */
  rejected?: true
  /** How many times the tool started. Each attempt but the last was discarded. */
  attempts: number
  /** How long before confirmation the attempt that counts had started. */
  headStartMs: number
  /** The turn that made the call. The first is 1. */
  turn: number
  times: {
    /** When the model named the tool. */
    calledAt: number
    confirmedAt?: number
    /** When the call stopped holding its turn, if it went on in the background. */
    backgroundAt?: number
    endedAt: number
    attempts: AttemptRecord[]
  }
}

/** When one turn of the model streamed, on the same clock as a call's times. */
export interface TurnRecord {
  agent: string
  startedAt: number
  endedAt: number
  /** The model that answered. A turn that an older release saved has none. */
  model?: ModelInfo
  /** What this turn alone spent. */
  usage?: Usage
  /** Set if the runner stopped the stream for a call that its tool had rejected. */
  cut?: true
  /** How long before its turn the request went out, on results that were guessed right. */
  headStartMs?: number
  /** A request that went out ahead of this turn on a guess, and was dropped. */
  wrongGuess?: { startedAt: number; endedAt: number; usage: Usage } | undefined
}

/** What every result has. */
export interface RunRecord {
  /** The whole history, input included: plain JSON, ready for the next run. */
  messages: Message[]
  /** The sum over all requests, however they ended, with inner agents and from before a pause. */
  usage: Usage
  /** The same tokens, by the model that spent them. */
  usageByModel: ModelUsage[]
  calls: CallRecord[]
  turns: TurnRecord[]
  durationMs: number
}

/** The output of a run that did not complete: the last text, unless the output is structured. */
export type TextSoFar<Output> = string extends Output ? Output : undefined

/** How a run ended. Check `status` to get a typed `output`, or the `state` of a pause. */
export type RunResult<Output = unknown> = RunRecord & {
  /** The name of the agent that was in charge at the end. */
  lastAgent: string
  /** The calls that wait for approval. Only a paused run has any. */
  pending: PendingCall[]
  /** Messages from `steer` that never entered the history. */
  undelivered: UserMessage[]
} & (
    | { status: 'completed'; output: Output; state?: undefined; refusal?: undefined }
    | { status: 'truncated'; output: TextSoFar<Output>; state?: undefined; refusal?: undefined }
    | { status: 'refused'; output: TextSoFar<Output>; state?: undefined; refusal: Refusal }
    | { status: 'paused'; output: TextSoFar<Output>; state: RunState; refusal?: undefined }
  )
