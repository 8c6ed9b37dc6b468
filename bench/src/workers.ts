import { fork } from 'node:child_process'
import { on } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

const SOURCE = '@forerun/source'
/** Tests run on the source, where nothing may be built yet, and so must their workers. */
const ON_SOURCE = process.execArgv.includes(SOURCE)

/** A process that does one round of its job each time it is asked. */
export interface Worker<Result> {
  round(input?: unknown): Promise<Result>
  /** Kills the process, as a crash would. */
  stop(): void
}

/** Starts `script`, which calls `serve`, and resolves once it has set its job up. */
export async function startWorker<Result>(script: URL, job: unknown): Promise<Worker<Result>> {
  const child = fork(fileURLToPath(script), [JSON.stringify(job)], {
    cwd: import.meta.dirname,
    execArgv: ['--expose-gc', '--import=tsx', ...(ON_SOURCE ? [`--conditions=${SOURCE}`] : [])],
  })
  const messages = on(child, 'message', { close: ['exit'] }) as AsyncIterator<unknown[]>
  async function next(): Promise<Result> {
    const message = await messages.next()
    if (message.done) throw new Error(`The benchmark job ${JSON.stringify(job)} failed`)
    return message.value[0] as Result
  }
  await next()
  return {
    round(input) {
      child.send({ input })
      return next()
    },
    stop: () => void child.kill('SIGKILL'),
  }
}

/** The worker's side. `prepare` gets the job and gives the function that does one round. */
export async function serve(prepare: (job: never) => Promise<(input: never) => Promise<unknown>>) {
  process.on('disconnect', () => process.exit())
  const requests = on(process, 'message') as AsyncIterable<[{ input: never }]>
  const round = await prepare(JSON.parse(process.argv[2] ?? '') as never)
  process.send?.('ready')
  for await (const [{ input }] of requests) process.send?.(await round(input))
}

/**
 * Gives the rounds of each job. Each has its own process, so that no peer shapes another's compiled
 * code or heap. They take turns, so that a slow spell of the machine falls on all of them.
 * Jobs that mostly wait may overlap: each then starts `staggerMs` after the one before it.
 */
export async function takeTurns<Result>(
  script: URL,
  jobs: readonly unknown[],
  rounds: number,
  staggerMs?: number,
): Promise<Result[][]> {
  const workers: Worker<Result>[] = []
  try {
    for (const job of jobs) workers.push(await startWorker(script, job))
    const results = jobs.map((): Result[] => [])
    for (let round = 0; round < rounds; round++) {
      const turns = workers.map((worker, index) => async () => {
        if (staggerMs) await sleep(index * staggerMs)
        results[index]?.push(await worker.round())
      })
      if (staggerMs) await Promise.all(turns.map((turn) => turn()))
      else for (const turn of turns) await turn()
    }
    return results
  } finally {
    for (const worker of workers) worker.stop()
  }
}
