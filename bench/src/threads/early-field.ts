import { equal, ok } from 'node:assert'
import { median } from '../measure.js'
import { times, type Report } from '../report.js'
import { forerunAgent, forerunTool } from '../runtimes/forerun.js'
import { FINAL_TEXT, scenarioOf, scenarios } from '../scenarios.js'
import { withServers, type Served, type Stage } from '../server.js'
import { ask, withThreads } from './database.js'

const WARM_UP_RUNS = 20
const ROUNDS = 5
const STAGES: Stage[] = [
  { scenario: 'short', paced: false },
  { scenario: 'S1', paced: true },
]

/** Times S1 on a new thread, from `send` until `settled` has read the answer. */
export async function measureEarlyField(url: string): Promise<Report> {
  const wallMs = await withServers(STAGES, async ([warmUp, served]) => {
    ok(warmUp && served)
    await timeRuns(url, warmUp, WARM_UP_RUNS)
    return median(await timeRuns(url, served, ROUNDS))
  })
  const ratio = wallMs / scenarios.S1.idealMs
  const target = 'within 1.05× the ideal'
  return {
    rows: [{ work: 'an early field', target, measured: times(ratio, 3), met: ratio <= 1.05 }],
    tables: [],
  }
}

function timeRuns(url: string, { scenario, baseURL }: Served, count: number): Promise<number[]> {
  const tools = scenarioOf(scenario).tools.map((work) => forerunTool(work))
  return withThreads({ url, prefix: 'early' }, forerunAgent(baseURL, tools), async (threads) => {
    const all: number[] = []
    while (all.length < count) {
      const startedAt = performance.now()
      equal(await ask(threads, crypto.randomUUID(), 'go'), FINAL_TEXT)
      all.push(performance.now() - startedAt)
    }
    return all
  })
}
