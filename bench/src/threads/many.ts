import { ok } from 'node:assert'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Threads } from '@forerun/threads'
import type pg from 'pg'
import { figure, type Report } from '../report.js'
import { auditWrites, lengthsOf } from '../steps.js'
import { startWorker, type Worker } from '../workers.js'
import { reader } from './agents.js'
import { USER, withThreads } from './database.js'
import type { Job, Sending } from './worker.js'

const THREADS = 500
const PROCESSES = 3
const WRITES = 3
/** A thread that has not ended by then is lost. */
const PATIENCE_MS = 180_000
const PREFIX = 'many'

interface Cluster {
  workers: Worker<unknown>[]
  log: string
  pool: pg.Pool
  /** It has another agent than the workers, so it takes up none of their runs. */
  onlooker: Threads
}

/** Many threads at once over several processes: first undisturbed, and then with one killed. */
export async function measureMany(url: string): Promise<Report> {
  const { calm, killed } = await withCluster(url, async (cluster) => ({
    calm: await playRound(cluster, 'calm'),
    killed: await playRound(cluster, 'killed', killFirst),
  }))
  const [lost, doubled] = [calm.lost + killed.lost, calm.doubled + killed.doubled]
  return {
    rows: [
      {
        work: `${THREADS} threads at once in ${PROCESSES} processes, one killed`,
        target: 'none lost, no write doubled',
        measured: `${lost} lost, ${doubled} doubled`,
        met: lost === 0 && doubled === 0,
      },
    ],
    tables: [
      {
        caption: `${THREADS} threads at once:`,
        cells: [
          ['processes', 'seconds', 'turns a second', 'runs taken up', 'writes in doubt'],
          ...Object.entries({ 'all live': calm, 'one killed': killed }).map(([name, round]) => [
            name,
            figure(round.seconds, 1),
            figure((THREADS * (WRITES + 1)) / round.seconds),
            figure(round.takenUp),
            figure(round.doubtMade + round.doubtNotMade),
          ]),
        ],
      },
    ],
  }
}

async function withCluster<T>(url: string, use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'forerun-bench-'))
  const job = { database: { url, prefix: PREFIX }, log: join(folder, 'writes.txt') } satisfies Job
  const workers: Worker<unknown>[] = []
  try {
    while (workers.length < PROCESSES) {
      workers.push(await startWorker(new URL('worker.ts', import.meta.url), job))
    }
    return await withThreads(job.database, reader(), (onlooker, pool) =>
      use({ workers, log: job.log, pool, onlooker }),
    )
  } finally {
    for (const worker of workers) worker.stop()
    await rm(folder, { recursive: true })
  }
}

/** Sends each thread its message, and checks what became of it. Nobody waits on a thread meanwhile. */
async function playRound(cluster: Cluster, name: string, disturb?: typeof killFirst) {
  const { workers, log, onlooker } = cluster
  const ids = Array.from({ length: THREADS }, (_, index) => `${name}-${index}`)
  const shares = workers.map((_, at) => ids.filter((_, index) => index % PROCESSES === at))
  await writeFile(log, '')
  const startedAt = performance.now()
  await Promise.all(
    workers.map((worker, at) =>
      worker.round({ threadIds: shares[at] ?? [], message: `${WRITES}` } satisfies Sending),
    ),
  )
  const takenUp = (await disturb?.(cluster, shares[0] ?? [])) ?? 0
  await until(async () => (await countRunning(cluster, ids)) === 0)
  const seconds = (performance.now() - startedAt) / 1000

  const told = new Map<string, number[] | undefined>()
  for (const threadId of ids) {
    const { lastRun } = await onlooker.open({ userId: USER, threadId }).read()
    told.set(threadId, lastRun?.status === 'completed' ? lengthsOf(lastRun.output) : undefined)
  }
  return { seconds, takenUp, ...auditWrites(await readFile(log, 'utf8'), told, WRITES) }
}

/** Kills the first process when it has made half of its writes, and says how many runs it left. */
async function killFirst(cluster: Cluster, own: string[]): Promise<number> {
  const isOwn = new Set(own)
  await until(async () => {
    const lines = (await readFile(cluster.log, 'utf8')).split('\n')
    const made = lines.filter((line) => isOwn.has(line.split(' ')[0] ?? ''))
    return made.length >= (own.length * WRITES) / 2
  })
  cluster.workers[0]?.stop()
  const left = await countRunning(cluster, own)
  ok(left > 0, 'The kill hit no run')
  return left
}

async function countRunning({ pool }: Cluster, ids: string[]): Promise<number> {
  const { rowCount } = await pool.query(
    `select from ${PREFIX}_threads where lease_until is not null and thread_id = any ($1)`,
    [ids],
  )
  return rowCount ?? NaN
}

/** It gives up quietly, since the audit then counts what is lost. */
async function until(holds: () => Promise<boolean>): Promise<void> {
  const giveUpAt = performance.now() + PATIENCE_MS
  while (!(await holds()) && performance.now() < giveUpAt) await sleep(100)
}
