import { median } from '../measure.js'
import { figure, times, type Report } from '../report.js'
import { takeTurns } from '../workers.js'
import type { Job } from './worker.js'
import { WORKLOADS, type WorkloadName } from './workloads.js'

const NAMES = Object.keys(WORKLOADS) as WorkloadName[]
const FACTOR = 10
const LIMIT = 15
const WARM_UPS = 3
const ROUNDS = 7

/** Measures how the runner's CPU time grows with ten times the work. */
export async function benchmarkGrowth(): Promise<Report> {
  const jobs = NAMES.map((name): Job => ({ name, factor: FACTOR }))
  const script = new URL('worker.ts', import.meta.url)
  const results = await takeTurns<[number, number]>(script, jobs, WARM_UPS + ROUNDS)
  const measured = NAMES.map((name, at) => {
    const warm = results[at]?.slice(WARM_UPS) ?? []
    const { size } = WORKLOADS[name]
    return {
      work: `${figure(size)} to ${figure(size * FACTOR)} ${name}`,
      small: median(warm.map(([small]) => small)),
      large: median(warm.map(([, large]) => large)),
      // Taken within a round, so that a slow spell of the machine falls on both sides.
      ratio: median(warm.map(([small, large]) => large / small)),
    }
  })
  const worst = Math.max(...measured.map(({ ratio }) => ratio))
  return {
    rows: [
      {
        work: `${FACTOR}× the turns, calls, fields or items`,
        target: `at most ${LIMIT}× the CPU`,
        measured: `${times(worst, 1)} at worst`,
        met: worst <= LIMIT,
      },
    ],
    tables: [
      {
        detail: true,
        caption: 'CPU time in ms for one run:',
        cells: [
          ['work', 'smaller', 'larger', 'ratio'],
          ...measured.map(({ work, small, large, ratio }) => [
            work,
            figure(small, 1),
            figure(large, 1),
            times(ratio, 1),
          ]),
        ],
      },
    ],
  }
}
