import { ok } from 'node:assert'
import { readFile } from 'node:fs/promises'
import { figure, type Report } from '../report.js'
import { auditWrites, lengthsOf } from '../steps.js'
import { historyOf, type Cluster } from './cluster.js'

const MANY = { runs: 200, writes: 3, kills: 3 }
const LONG = { turns: 300, resultLength: 20_000, killAt: 280 }
/** Temporal's defaults, which the development server has too. */
const LIMITS = { bytes: 50 * 2 ** 20, events: 51_200, updates: 2000, largestPayload: 2 * 2 ** 20 }

const secondsSince = (start: number) => figure((performance.now() - start) / 1000)

/** Many runs at once, while workers are killed. */
export async function measureKills(cluster: Cluster): Promise<Report> {
  const between = (MANY.runs * MANY.writes) / (MANY.kills + 1)
  let written = 0
  cluster.kills = 0
  cluster.killIf = () => ++written >= between * (cluster.kills + 1) && cluster.kills < MANY.kills
  const startedAt = performance.now()
  const runs = await Promise.all(
    Array.from({ length: MANY.runs }, async () => {
      const handle = await cluster.start('agentRun', 'write', `${MANY.writes}`)
      return { handle, lengths: await handle.result().then(lengthsOf, () => undefined) }
    }),
  )
  const seconds = secondsSince(startedAt)
  cluster.killIf = undefined

  const told = new Map(runs.map(({ handle, lengths }) => [handle.workflowId, lengths]))
  const { lost, doubled, made, doubtMade, doubtNotMade } = auditWrites(
    await readFile(cluster.writes, 'utf8'),
    told,
    MANY.writes,
  )
  let recovered = 0
  for (const { handle } of runs) if ((await historyOf(handle)).attempts > 1) recovered++
  ok(recovered > 0, 'No kill hit a run')
  return {
    rows: [
      {
        work: `${MANY.runs} runs at once, ${cluster.kills} workers killed`,
        target: 'none lost, no write doubled',
        measured: `${lost} lost, ${doubled} doubled`,
        met: lost === 0 && doubled === 0,
      },
    ],
    tables: [
      {
        detail: true,
        caption: `The runs at once took ${seconds} s. For a write in doubt, the model was told that it may have had an effect:`,
        cells: [
          ['runs recovered', 'writes made', 'in doubt, and made', 'in doubt, and not made'],
          [recovered, made, doubtMade, doubtNotMade].map((n) => figure(n)),
        ],
      },
    ],
  }
}

/** One long run, beside Temporal's limits. */
export async function measureLongRun(cluster: Cluster): Promise<Report> {
  cluster.kills = 0
  cluster.killIf = ({ step }) => step === LONG.killAt && cluster.kills === 0
  const startedAt = performance.now()
  const handle = await cluster.start('agentRun', 'read', `${LONG.turns}`, {
    maxTurns: LONG.turns + 1,
  })
  const lengths = await handle.result().then(lengthsOf, () => [])
  const seconds = secondsSince(startedAt)
  cluster.killIf = undefined

  const whole = lengths.filter((length) => length === LONG.resultLength).length
  const history = await historyOf(handle)
  const line = (title: string, key: keyof typeof LIMITS, unit = 1, digits = 0) => [
    title,
    figure(history[key] / unit, digits),
    figure(LIMITS[key] / unit),
  ]
  return {
    rows: [
      {
        work: `${LONG.turns} turns of 20 KB, with a kill`,
        target: "finishes within Temporal's limits",
        measured: `${whole} results, ${figure(history.bytes / 2 ** 20, 1)} MiB of history`,
        met: whole === LONG.turns,
      },
    ],
    tables: [
      {
        detail: true,
        caption: `The long run took ${seconds} s, its recovery included:`,
        cells: [
          ['', 'used', "Temporal's limit"],
          line('history, MiB', 'bytes', 2 ** 20, 1),
          line('history events', 'events'),
          line('updates', 'updates'),
          line('largest payload in the history, KiB', 'largestPayload', 2 ** 10),
        ],
      },
    ],
  }
}
