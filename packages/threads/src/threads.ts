import { ForerunError, type Agent } from '@forerun/runner'
import { checkId } from './input.js'
import { readOptions, type ThreadsOptions } from './options.js'
import { Process } from './process.js'
import type { Head } from './record/layout.js'
import { statusOf } from './record/steps.js'
import { inStore } from './store/failures.js'
import type { ThreadKey } from './store/store.js'
import { threadAt, type Thread } from './thread.js'
import type { ThreadStatus } from './types.js'

/** One of a user's threads, for a list. */
export interface ThreadSummary {
  threadId: string
  /** The start of its first message, if that has any text. */
  title: string | undefined
  status: ThreadStatus
  /** When it last changed, in epoch milliseconds. */
  updatedAt: number
}

/** The conversations of one agent. */
export interface Threads<Output = unknown> {
  /** The agent that each thread begins with. */
  readonly agent: Agent<never, Output>
  /** Names a thread, and reads nothing. The pair is the key, so nobody opens another user's thread. */
  open(key: ThreadKey): Thread<Output>
  /** A user's threads, the latest first. The default `limit` is 100. */
  list(query: {
    userId: string
    limit?: number | undefined
    offset?: number | undefined
  }): Promise<ThreadSummary[]>
  /**
   * Hands this process's runs over to other processes, and ends its watchers. A tool that is at work
   * gets `graceMs` to end first, 2 s by default. The database stays open.
   */
  close(options?: { graceMs?: number | undefined }): Promise<void>
}

/** Serves an agent's threads from this process, and takes up the runs of processes that were lost. */
export function createThreads<Context, Output>(
  options: ThreadsOptions<Context, Output>,
): Threads<Output> {
  const settings = readOptions(options as ThreadsOptions)
  const process = new Process(settings)
  return {
    agent: options.agent,
    open(given) {
      const { userId, threadId } = given as Partial<ThreadKey>
      const key = { userId: checkId('userId', userId), threadId: checkId('threadId', threadId) }
      return threadAt(process, key) as Thread<Output>
    },
    async list({ userId, limit = 100, offset = 0 }) {
      if (![limit, offset].every((count) => Number.isSafeInteger(count) && count >= 0)) {
        throw new ForerunError(
          'invalid_input',
          'limit and offset must be whole numbers, 0 or more.',
        )
      }
      const id = checkId('userId', userId)
      const rows = await inStore(() => settings.store.list(id, { limit, offset }))
      return rows.map(({ threadId, head: json, updatedAt }) => {
        const head = JSON.parse(json) as Head
        return { threadId, title: head.title, status: statusOf(head), updatedAt }
      })
    },
    close: ({ graceMs = 2000 } = {}) => process.close(graceMs),
  }
}
