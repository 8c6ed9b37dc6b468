import type { Agent } from '@forerun/runner'
import type { ThreadsHandlerOptions } from '@forerun/runner/http'

/** What `createThreads` gives. It is spelled out, so that an app without that package compiles. */
export interface ServedThreads {
  readonly agent: Agent<never>
  open(key: { userId: string; threadId: string }): unknown
}

/** The options of `agUiHandler` for threads. Those of a run belong to `createThreads`. */
export interface AgUiThreadsOptions extends ThreadsHandlerOptions {
  /** Sends a structured answer as the text of its message, and not as state. */
  outputAsText?: boolean | undefined
}
