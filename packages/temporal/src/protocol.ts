// What the workflow and the worker say to each other. Workflow histories hold these names and
// shapes, so a later release has to go on reading them. That is why some fields are optional.

import type { Decision, ErrorCode, ModelErrorReason, Usage, UserMessage } from '@forerun/runner'

export const ACTIVITY = 'forerunRun'
export const RECORD_UPDATE = 'forerun.record'
/** Takes the place of a record update that gets no answer. */
export const RECORD_SIGNAL = 'forerun.record'
export const LISTEN_UPDATE = 'forerun.listen'
export const HANDOVER_QUERY = 'forerun.handover'
export const MESSAGE_QUERY = 'forerun.message'
export const ARGS_QUERY = 'forerun.args'

/** The failure type for a worker whose attempt is over. */
export const STALE = 'stale_worker'

/** The failure type for an update whose piece has come by signal meanwhile. */
export const STORED = 'already_stored'

/** Temporal allows ten updates in flight. Listeners must leave room for records and clients. */
export const MAX_LISTENERS = 4

/** The message for a record that does not fit the history. */
export function historyIsFull(limit: number): string {
  return `The workflow's history would pass ${limit} bytes (maxHistoryBytes).`
}

/** Names a worker's right to a run. The workflow hears only the attempt that it started last. */
export interface Lease {
  runId: string
  attempt: number
  /**
   * A random id for each time that Temporal delivers the attempt's activity. It does so again after
   * an unpause or a reset, with the same argument. The first delivery to be heard keeps the attempt.
   */
  delivery?: string
  /** The length of the journal that the attempt began with. */
  journalLength?: number
}

/** The argument of the activity. */
export interface Assignment extends Omit<Lease, 'delivery'> {
  agent: string
  /** The length of the handover text: a `Handover`, then each journal entry, one on each line. */
  length: number
  /** That text, if it is short. A long one is read by query, which adds nothing to the history. */
  text?: string
  /** The id of the workflow's execution. A reset gives the workflow a new one. */
  execution?: string
  /** For records that go by signal, which the workflow cannot refuse. Without it, none does. */
  maxHistoryBytes?: number
  /** How many runs the workflow has under way, this one included. */
  runs?: number
  /** Whether the last attempt failed because a model's reply broke off. */
  afterBreak?: boolean
}

/** What an attempt needs beside the journal. */
export interface Handover {
  /** Left out once the journal has it. */
  input?: unknown
  data?: unknown
  maxTurns?: number | undefined
  includeMessages?: boolean | undefined
  approvals: [callId: string, decision: Decision][]
  news: News
}

/** A part of a journal entry, or of an outcome that is too long for the activity's result. */
export interface Piece {
  text: string
  /** Counts an attempt's pieces from 0, so that one which comes twice is stored once. */
  number?: number
  /** Set on the last piece of an entry. */
  ends?: {
    /** The steering messages that enter the history with this entry. */
    delivered: number[]
    /** Whether this attempt has had a reply or a result, and so got further than the last. */
    advanced: boolean
  }
}

/** A part of the JSON of a pending call's arguments. */
export interface Excerpt {
  text: string
  /** The length of the whole text. */
  length: number
}

/** The numbers of the steering messages that wait, in order. They count from 1. */
export interface News {
  waiting: number[]
}

/** The answer to a worker that listens. */
export type Notice = News | 'over'

/** The result of the activity: the last piece of the outcome, or nothing if it was stopped. */
export interface Report {
  text?: string
  /** The number of the last steering message that the run was offered. */
  offered: number
  delivery?: string
}

/** The first of the `details` on the `ApplicationFailure` that `durableRun` throws. */
export interface FailureDetails {
  /** Why the model failed, where that is known. */
  reason?: ModelErrorReason | undefined
  /** The HTTP status, if the model's server refused the request. */
  status?: number | undefined
  retryAfterMs?: number | undefined
  usage?: Usage | undefined
  /** Steering messages that never entered the history. */
  undelivered?: UserMessage[]
}

/** The failure types that the workflow itself throws or looks for. */
export type FailureType = ErrorCode | typeof STALE | typeof STORED | 'worker_lost'
