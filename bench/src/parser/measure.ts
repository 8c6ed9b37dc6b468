import { fork } from 'node:child_process'
import { on } from 'node:events'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import type { Job, Measurement } from './worker.js'

/**
 * Runs each job in its own process, against the built package, and returns its lowest round. The
 * processes take turns, so that a slow spell of the machine falls on all of them. A wrong result
 * rejects.
 */
export async function compare(jobs: Job[], rounds: number): Promise<Measurement[]> {
  const workers = jobs.map(startWorker)
  try {
    for (const worker of workers) await worker.next()
    const best: Measurement[] = []
    for (let round = 0; round < rounds; round++) {
      for (const [index, worker] of workers.entries()) {
        worker.child.send('round')
        const measurement = (await worker.next()) as Measurement
        if (measurement.amount < (best[index]?.amount ?? Infinity)) best[index] = measurement
      }
    }
    return best
  } finally {
    for (const { child } of workers) child.kill()
  }
}

function startWorker(job: Job) {
  const child = fork('worker.ts', [JSON.stringify(job)], {
    cwd: import.meta.dirname,
    execArgv: ['--expose-gc', '--import=tsx'],
  })
  const messages = on(child, 'message', { close: ['exit'] }) as AsyncIterator<unknown[]>
  async function next(): Promise<unknown> {
    const message = await messages.next()
    if (message.done) throw new Error(`The benchmark job ${JSON.stringify(job)} failed`)
    return message.value[0]
  }
  return { child, next }
}

/** The bytes that the built package adds to a browser bundle, minified and gzipped. */
export async function gzippedSize(): Promise<number> {
  const { outputFiles } = await build({
    stdin: {
      contents: "export * from '@forerun/progressive-json'",
      resolveDir: import.meta.dirname,
    },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  })
  return gzipSync(outputFiles.map((file) => file.text).join('')).length
}
