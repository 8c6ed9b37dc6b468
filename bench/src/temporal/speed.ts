import { deepStrictEqual } from 'node:assert'
import { median } from '../measure.js'
import { figure, times, type Report } from '../report.js'
import { FINAL_TEXT, scenarios } from '../scenarios.js'
import { historyOf, type Cluster } from './cluster.js'

const ROUNDS = 5
const WARM_UP_ROUNDS = 2
const STEPS = 40

/** Times S1, and a turn beside a bare activity. The three take turns. */
export async function measureSpeed(cluster: Cluster): Promise<Report> {
  const timed = async (expected: unknown, workflow: string, ...args: unknown[]) => {
    const startedAt = performance.now()
    const handle = await cluster.start(workflow, ...args)
    deepStrictEqual(await handle.result(), expected)
    return { ms: performance.now() - startedAt, handle }
  }
  // The answer is a turn too.
  const results = JSON.stringify(Array(STEPS - 1).fill('ok'.length))
  const round = async () => ({
    early: await timed(FINAL_TEXT, 'agentRun', 'S1', 'go'),
    turn: await timed(results, 'agentRun', 'instant', `${STEPS - 1}`, { maxTurns: STEPS }),
    bare: await timed(STEPS, 'bareActivities', STEPS),
  })
  for (let count = 0; count < WARM_UP_ROUNDS; count++) await round()
  const last = await round()
  const rounds = [last]
  while (rounds.length < ROUNDS) rounds.push(await round())

  const msOf = (kind: keyof typeof last) => median(rounds.map((each) => each[kind].ms))
  const line = async (title: string, kind: keyof typeof last) => {
    const { events } = await historyOf(last[kind].handle)
    const ms = msOf(kind)
    return [title, figure(ms / STEPS, 1), times(ms / msOf('bare')), figure(events / STEPS)]
  }
  const ratio = msOf('early') / scenarios.S1.idealMs
  return {
    rows: [
      {
        work: 'an early field',
        target: 'at most 1.15× the ideal',
        measured: times(ratio),
        met: ratio <= 1.15,
      },
    ],
    tables: [
      {
        detail: true,
        caption: 'The overhead of one step:',
        cells: [
          ['step', 'ms', 'to a bare activity', 'history events'],
          await line('a bare activity', 'bare'),
          await line('a turn with one call', 'turn'),
        ],
      },
    ],
  }
}
