import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { takeTurns } from '../workers.js'
import type { Job, Measurement } from './worker.js'

/** Runs the jobs in turns, against the built package, and returns the lowest round of each. */
export async function compare(jobs: Job[], rounds: number): Promise<Measurement[]> {
  const results = await takeTurns<Measurement>(new URL('worker.ts', import.meta.url), jobs, rounds)
  return results.map((all) => all.reduce((best, next) => (next.amount < best.amount ? next : best)))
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
