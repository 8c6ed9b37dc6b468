import { median } from '../measure.js'
import { figure, times, type Report, type Row, type Table } from '../report.js'
import { PEERS, type RuntimeName } from '../runtimes/index.js'
import type { ScenarioKey } from '../scenarios.js'
import { withServers } from '../server.js'
import { takeTurns } from '../workers.js'
import type { Job } from './run-worker.js'

const BARE = 'bare fetch loop'
const CLIENT = 'bare loop on the openai client'
const OURS = [BARE, CLIENT, 'Forerun'] as const
const OTHERS = [...PEERS, 'ai with withForerun'] as const
type Measured = (typeof OURS | typeof OTHERS)[number]
// The compiler's own work takes about 2,000 runs to fade, also for the bare loop.
const SHORT = { repeats: 100, warmUps: 20, rounds: 11 }
/** Two processes that do the same work can differ by a tenth, for as long as they live. */
const PROCESSES = 7
const LONG = { repeats: 1, warmUps: 1, rounds: 3 }

/** Measures the CPU that a runtime spends, on a server that sends as fast as it can. */
export async function benchmarkCpu(): Promise<Report> {
  const { warm: short, cold } = await repeated([...OURS, ...OTHERS], 'short', SHORT)
  const small = { textSize: 100_000 }
  const text = {
    ...(await repeated(OURS, small, { repeats: 2, warmUps: 3, rounds: 9 })).warm,
    // These take seconds for one run, and differ by far more than two runs do.
    ...(await cpuTimes(OTHERS, small, { ...LONG, rounds: 1 })).warm,
  }
  const { warm: large } = await cpuTimes(['Forerun'], { textSize: 1_000_000 }, LONG)

  const cheapestPeer = Math.min(...PEERS.map((peer) => short[peer]))
  const details = [
    row('a short run', 'below the cheaper peer', short.Forerun / cheapestPeer, 1),
    row('a 100 KB argument', `at most 1.5× the ${BARE}`, text.Forerun / text[BARE], 1.5),
    row('a 1 MB argument', 'at most 15× one of 100 KB', large.Forerun / text.Forerun, 15),
  ]
  const warmUp = `its first ${figure(SHORT.warmUps * SHORT.repeats)}`
  return {
    rows: [
      row('a short run', `at most 1.35× the ${CLIENT}`, short.Forerun / short[CLIENT], 1.35),
      ...details.map((each): Row => ({ ...each, detail: true })),
    ],
    tables: [
      table('CPU time in ms:', { 'short run': short, '100 KB argument': text }),
      {
        ...table('While the process warms up:', { 'short run': short, [warmUp]: cold }),
        detail: true,
      },
    ],
  }
}

/** The same measurement several times over, in fresh processes, and the median of each figure. */
async function repeated<Name extends RuntimeName>(
  runtimes: readonly Name[],
  scenario: ScenarioKey,
  rounds: typeof SHORT,
): Promise<Record<'cold' | 'warm', Record<Name, number>>> {
  const all: Record<'cold' | 'warm', Record<Name, number>>[] = []
  while (all.length < PROCESSES) all.push(await cpuTimes(runtimes, scenario, rounds))
  const medians = (phase: 'cold' | 'warm') =>
    Object.fromEntries(
      runtimes.map((name) => [name, median(all.map((each) => each[phase][name]))]),
    ) as Record<Name, number>
  return { cold: medians('cold'), warm: medians('warm') }
}

/**
 * The mean of the first `warmUps` rounds, and the median of the rest. The warm-up is taken in turns
 * too, so that no process stands idle for longer than another before it is measured.
 */
function cpuTimes<Name extends RuntimeName>(
  runtimes: readonly Name[],
  scenario: ScenarioKey,
  { repeats, warmUps, rounds }: typeof SHORT,
): Promise<Record<'cold' | 'warm', Record<Name, number>>> {
  return withServers([{ scenario, paced: false }], async (served) => {
    const jobs = served.flatMap((one) =>
      runtimes.map((runtime): Job => ({ runtime, served: one, repeats })),
    )
    const script = new URL('run-worker.ts', import.meta.url)
    const results = await takeTurns<number>(script, jobs, warmUps + rounds)
    const byRuntime = (summary: (all: number[]) => number) =>
      Object.fromEntries(results.map((all, at) => [runtimes[at], summary(all)])) as Record<
        Name,
        number
      >
    return {
      cold: byRuntime((all) => all.slice(0, warmUps).reduce((sum, ms) => sum + ms) / warmUps),
      warm: byRuntime((all) => median(all.slice(warmUps))),
    }
  })
}

function row(work: string, target: string, ratio: number, limit: number): Row {
  return { work, target, measured: times(ratio), met: ratio <= limit }
}

function table(caption: string, columns: Record<string, Record<Measured, number>>): Table {
  const lines = [...OURS, ...OTHERS].map((name) => [
    name,
    ...Object.values(columns).map(({ [name]: ms }) => figure(ms, ms < 100 ? 2 : 0)),
  ])
  return { caption, cells: [['runtime', ...Object.keys(columns)], ...lines] }
}
