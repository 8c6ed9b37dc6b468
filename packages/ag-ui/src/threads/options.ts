import type { Agent } from '@forerun/runner'
import type { HandlerOptions, UserIdSource } from '@forerun/runner/http'

/** What `createThreads` gives. It is spelled out, so that an app without that package compiles. */
export interface ServedThreads {
  readonly agent: Agent<never>
  open(key: { userId: string; threadId: string }): unknown
}

/** The options of `agUiHandler` for threads. Those of a run belong to `createThreads`. */
export interface AgUiThreadsOptions extends HandlerOptions {
  /** Says who is asking. To refuse the request, return or throw a `Response`. */
  userId: UserIdSource
  /** Sends a structured answer as the text of its message, and not as state. */
  outputAsText?: boolean | undefined
  /** A serverless host's function that keeps the process alive. It gets the end of each run. */
  waitUntil?: ((settled: Promise<unknown>) => unknown) | undefined
}
