import { serve } from '../workers.js'
import { reporter, writer } from './agents.js'
import { openThreads, USER, type Database } from './database.js'

/** A server process, for the agent that writes to `log`, or for the one that reports progress. */
export type Job = { database: Database } & ({ log: string } | { updates: number })

/** A round sends one message to each of these threads, and ends once all are stored. */
export interface Sending {
  threadIds: string[]
  message: string
}

await serve(async (job: Job) => {
  const agent = 'log' in job ? writer(job.log) : reporter(job.updates)
  const { threads } = await openThreads(job.database, agent)
  return ({ threadIds, message }: Sending) =>
    Promise.all(threadIds.map((threadId) => threads.open({ userId: USER, threadId }).send(message)))
})
