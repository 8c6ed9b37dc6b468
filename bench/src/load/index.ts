import { ok } from 'node:assert'
import { figure, type Report } from '../report.js'
import { withServers } from '../server.js'
import { takeTurns } from '../workers.js'
import type { Load } from './worker.js'

const COUNTS = { atOnce: 1000, inRow: 20_000, samples: 5 }
const MB = 1e6

/** Runs one agent many times over HTTP, on one shared signal. */
export async function benchmarkLoad(): Promise<Report> {
  const results = await withServers([{ scenario: 'short', paced: false }], ([served]) =>
    takeTurns<Load>(new URL('worker.ts', import.meta.url), [{ served, ...COUNTS }], 1),
  )
  const [load] = results.flat()
  ok(load)
  const { atOnceMs, warnings, listenersLeft, heap } = load
  const growth = ((heap.at(-1) ?? NaN) - (heap[0] ?? NaN)) / MB
  const runs = heap.map((_, index) => figure(((index + 1) * COUNTS.inRow) / COUNTS.samples))
  return {
    rows: [
      {
        work: `${figure(COUNTS.atOnce)} runs at once, then ${figure(COUNTS.inRow)} in a row`,
        target: 'no listener warning',
        measured: `${warnings.length} warnings, ${listenersLeft} listeners left`,
        met: warnings.length === 0 && listenersLeft === 0,
        detail: true,
      },
      {
        work: `heap, from run ${runs[0] ?? ''} to ${runs.at(-1) ?? ''}`,
        target: 'grows less than 1 MB',
        measured: `${growth < 0 ? '' : '+'}${figure(growth, 2)} MB`,
        met: growth < 1,
      },
    ],
    tables: [
      {
        detail: true,
        caption: `The runs at once took ${figure(atOnceMs / 1000, 1)} s in all. Memory in use after a full collection:`,
        cells: [
          ['runs in a row', ...runs],
          ['MB', ...heap.map((bytes) => figure(bytes / MB, 2))],
        ],
      },
    ],
  }
}
