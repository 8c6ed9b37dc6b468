import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Message } from '@forerun/runner'
import type { Threads } from '@forerun/threads'
import type pg from 'pg'
import { figure, type Report } from '../report.js'
import { reader } from './agents.js'
import { ask, USER, withThreads } from './database.js'

const THREADS = 10_000
const AT_ONCE = 100
const WINDOW_MS = 5000
const HISTORY: Message[] = [
  { role: 'user', content: 'Hello.' },
  { role: 'assistant', content: 'Hello.' },
]

/** Counts the queries of a process with nothing to do, before and after it has made many threads. */
export async function measureIdle(url: string): Promise<Report> {
  const { before, after } = await withThreads(
    { url, prefix: 'idle' },
    reader(),
    async (threads, pool) => {
      const before = await countQueries(pool)
      await makeThreads(threads)
      return { before, after: await countQueries(pool) }
    },
  )
  return {
    rows: [
      {
        work: `queries in ${WINDOW_MS / 1000} s, with ${figure(THREADS)} idle threads`,
        target: 'no more than with none',
        measured: `${after}, against ${before}`,
        met: after <= before,
      },
    ],
    tables: [],
  }
}

/** One thread of each batch has a run. The others import a history, which is quicker. */
async function makeThreads(threads: Threads): Promise<void> {
  for (let first = 0; first < THREADS; first += AT_ONCE) {
    const imports = Array.from({ length: AT_ONCE - 1 }, (_, at) =>
      threads.open({ userId: USER, threadId: `${first + at + 1}` }).import(HISTORY),
    )
    await Promise.all([ask(threads, `${first}`, 'Hello.'), ...imports])
  }
}

/** The window opens at a query, so that the process's timer falls into each window equally often. */
async function countQueries(pool: pg.Pool): Promise<number> {
  await Promise.race([once(pool, 'acquire'), sleep(WINDOW_MS)])
  let queries = 0
  const count = () => queries++
  pool.on('acquire', count)
  await sleep(WINDOW_MS)
  pool.off('acquire', count)
  return queries
}
