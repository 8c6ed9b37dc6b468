import type { Agent } from '@forerun/runner'
import { createThreads, type Threads } from '@forerun/threads'
import { postgresStore } from '@forerun/threads/postgres'
import pg from 'pg'

/** A server, and the prefix of one measurement's tables. */
export interface Database {
  url: string
  prefix: string
}

/** Serves threads with the default options. A run's context is its thread's id. */
export async function openThreads({ url, prefix }: Database, agent: Agent<string>) {
  const pool = new pg.Pool({ connectionString: url })
  const store = await postgresStore(pool, { prefix })
  return { pool, threads: createThreads({ agent, store, context: ({ threadId }) => threadId }) }
}

/** Serves threads from this process while `use` runs. */
export async function withThreads<T>(
  database: Database,
  agent: Agent<string>,
  use: (threads: Threads, pool: pg.Pool) => Promise<T>,
): Promise<T> {
  const { threads, pool } = await openThreads(database, agent)
  try {
    return await use(threads, pool)
  } finally {
    await threads.close()
    await pool.end()
  }
}

/** Sends a message, and gives the answer. It throws unless the run completes. */
export async function ask(threads: Threads, threadId: string, message: string): Promise<unknown> {
  const thread = threads.open({ userId: USER, threadId })
  await thread.send(message)
  const { lastRun } = await thread.settled()
  if (lastRun?.status !== 'completed') throw new Error(`A run ended as ${JSON.stringify(lastRun)}`)
  return lastRun.output
}

export const USER = 'ann'
