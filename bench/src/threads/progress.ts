import { equal } from 'node:assert'
import type { Thread } from '@forerun/threads'
import { machineTime, median, percentile } from '../measure.js'
import { figure, type Report } from '../report.js'
import { startWorker } from '../workers.js'
import { reporter } from './agents.js'
import { USER, withThreads } from './database.js'
import type { Job, Sending } from './worker.js'

const UPDATES = 200

/** Times each update from a tool in another process to a watcher in this one. */
export async function measureProgress(url: string): Promise<Report> {
  const database = { url, prefix: 'progress' }
  const job: Job = { database, updates: UPDATES }
  const worker = await startWorker(new URL('worker.ts', import.meta.url), job)
  const delays = await withThreads(database, reporter(UPDATES), (threads) =>
    delaysOf(threads.open({ userId: USER, threadId: 'watched' }), () =>
      worker.round({ threadIds: ['watched'], message: '1' } satisfies Sending),
    ),
  ).finally(() => worker.stop())
  equal(delays.length, UPDATES)

  const slow = percentile(delays, 0.95)
  return {
    rows: [
      {
        work: 'progress to another process, 95th percentile',
        target: 'within 100 ms',
        measured: `${figure(slow)} ms`,
        met: slow <= 100,
      },
    ],
    tables: [
      {
        detail: true,
        caption: `The delay of ${UPDATES} updates, in ms:`,
        cells: [
          ['median', '95th percentile', 'longest'],
          [median(delays), slow, Math.max(...delays)].map((ms) => figure(ms)),
        ],
      },
    ],
  }
}

/**
 * Watches one run of `reporter`, which `start` begins. An update that the watcher skips counts as
 * late until a newer one comes, or the result.
 */
export async function delaysOf(thread: Thread, start: () => Promise<unknown>): Promise<number[]> {
  const seenAt: number[] = []
  for await (const event of thread.watch({ signal: AbortSignal.timeout(60_000) })) {
    const now = machineTime()
    if (event.type === 'snapshot') await start()
    if (event.type === 'tool-progress') while (seenAt.length <= Number(event.data)) seenAt.push(now)
    if (event.type === 'tool-end') {
      return (event.result as number[]).map((sentAt, index) => (seenAt[index] ?? now) - sentAt)
    }
  }
  throw new Error('The watcher did not see the tool end within a minute')
}
