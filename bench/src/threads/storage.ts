import { equal } from 'node:assert'
import { figure, times, type Report } from '../report.js'
import { noise, reader } from './agents.js'
import { ask, USER, withThreads } from './database.js'

const MESSAGES = [100, 1000] as const
const PREFIX = 'storage'
const BYTES = `select (select sum(pg_column_size(thread.*)) from ${PREFIX}_threads as thread)
  + (select sum(pg_column_size(item.*)) from ${PREFIX}_items as item) as bytes`

/** Lets one thread grow, and weighs its rows. */
export async function measureStorage(url: string): Promise<Report> {
  const [short, long] = await withThreads(
    { url, prefix: PREFIX },
    reader(),
    async (threads, pool) => {
      let count = 0
      async function growTo(size: number) {
        let lastMs = NaN
        for (; count < size; count += 4) {
          const startedAt = performance.now()
          await ask(threads, 'long', noise(200))
          lastMs = performance.now() - startedAt
        }
        const { messages } = await threads.open({ userId: USER, threadId: 'long' }).read()
        equal(messages.length, size)
        const { rows } = await pool.query<{ bytes: string }>(BYTES)
        return {
          size,
          lastMs,
          json: JSON.stringify(messages).length,
          stored: Number(rows[0]?.bytes),
        }
      }
      return [await growTo(MESSAGES[0]), await growTo(MESSAGES[1])] as const
    },
  )
  const ratio = long.stored / short.stored
  return {
    rows: [
      {
        work: `storage, ${figure(short.size)} to ${figure(long.size)} messages`,
        target: 'at most 15×',
        measured: times(ratio, 1),
        met: ratio <= 15,
      },
    ],
    tables: [
      {
        detail: true,
        caption: 'One thread as it grows:',
        cells: [
          ['messages', 'bytes as JSON', 'bytes stored', 'ms for the last exchange'],
          ...[short, long].map(({ size, json, stored, lastMs }) =>
            [size, json, stored, lastMs].map((value) => figure(value)),
          ),
        ],
      },
    ],
  }
}
