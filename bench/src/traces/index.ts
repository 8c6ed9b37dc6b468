import { equal } from 'node:assert'
import { access } from 'node:fs/promises'
import { resolve } from 'node:path'
import { figure, percent, type Report, type Row, type Table } from '../report.js'
import { takeTurns } from '../workers.js'
import type { PlayName } from './features.js'
import type { Job, Outcome } from './worker.js'

const SOURCES = ['claude-code-1', 'claude-code-2', 'codex', 'pi', 'research']
const HOUR_MS = 3_600_000

type Ideal = 'earlyMs' | 'expectMs' | 'boundMs'
type Cell = (outcome: Outcome) => string

const shareSaved = (ms: number, { wallMs }: Outcome) => 1 - ms / wallMs
const savedBy = (name: PlayName, one: Outcome) => shareSaved(one.played[name].ms, one)
const saved =
  (name: PlayName, digits = 1): Cell =>
  (one) =>
    percent(savedBy(name, one), digits)
const extraRequests =
  (name: PlayName): Cell =>
  ({ played }) =>
    percent(played[name].wrongGuesses / played[name].turns, 1)

/** Plays recorded turns of real agents through the runner, feature by feature. */
export async function benchmarkTraces(): Promise<Report> {
  const folder = process.env.FORERUN_CONFORMANCE_DIR
  if (!folder) return { rows: [], tables: [], skipped: 'FORERUN_CONFORMANCE_DIR is not set.' }
  const file = resolve(folder, 'traces/turns.jsonl.gz')
  await access(file)
  // The clocks are virtual, so the sources can share the processor.
  const script = new URL('worker.ts', import.meta.url)
  const rounds = SOURCES.map((name) =>
    takeTurns<Outcome>(script, [{ file, name } satisfies Job], 1),
  )
  const outcomes = (await Promise.all(rounds)).flat(2)
  for (const { played, wallMs } of outcomes) equal(played.none.ms, wallMs)
  return { rows: targets(outcomes), tables: tables(outcomes) }
}

function targets(outcomes: Outcome[]): Row[] {
  /** Holds a play against the time that arithmetic gives, on each source where that is a saving. */
  const row = (work: string, name: PlayName, ideal: Ideal, limit: number): Row => {
    const shares = outcomes
      .filter((one) => one[ideal] < one.wallMs)
      .map((one) => savedBy(name, one) / shareSaved(one[ideal], one))
    const [least, most] = [Math.min(...shares), Math.max(...shares)]
    return {
      work,
      target: `${percent(limit)} of the ${ideal === 'boundMs' ? 'bound' : 'calculated saving'}`,
      measured: [...new Set([percent(least), percent(most)])].join(' to '),
      met: least >= limit,
    }
  }
  return [
    { ...row('early start', 'early', 'earlyMs', 0.99), detail: true },
    row('`expect`', 'expect', 'expectMs', 0.9),
    { ...row('background, added turns free', 'goesOnFree', 'boundMs', 0.9), detail: true },
    row('background, the model goes on', 'goesOn', 'boundMs', 0.9),
  ]
}

function tables(outcomes: Outcome[]): Table[] {
  const table = (caption: string, head: string, lines: Record<string, Cell>) => ({
    caption,
    cells: [
      [head, ...SOURCES],
      ...Object.entries(lines).map(([name, cell]) => [name, ...outcomes.map(cell)]),
    ],
  })
  const savings = table('Share of wall time saved. Below zero, it is lost:', 'feature', {
    'early start': saved('early', 2),
    'with `early.when` and `ctx.reject`': saved('reject', 2),
    '`expect` alone': saved('expect'),
    '**all of these**': saved('sure'),
    '_their extra requests_': extraRequests('sure'),
    'background alone, the model goes on': saved('goesOn'),
    'background after 2 s, it cannot': saved('waitsLate'),
    'background at once, it cannot': saved('waitsAlways'),
  })
  const recorded = table('What was recorded:', 'agent', {
    turns: ({ turns }) => figure(turns),
    calls: ({ calls }) => figure(calls),
    hours: ({ wallMs }) => figure(wallMs / HOUR_MS, 1),
    'spent in tools': ({ wallMs, modelMs }) => percent(1 - modelMs / wallMs),
  })
  const more = table('More plays:', 'case', {
    'early start with `early.when`': saved('when', 2),
    '`expect` alone, calculated': (one) => percent(shareSaved(one.expectMs, one), 1),
    '`expect` alone, extra requests': extraRequests('expect'),
    '`expect` alone, right guesses': ({ played: { expect } }) =>
      `${figure(expect.rightGuesses)} of ${figure(expect.rightGuesses + expect.wrongGuesses)}`,
    'background, the bound': (one) => percent(shareSaved(one.boundMs, one), 1),
    'background, added turns free': saved('goesOnFree'),
    'background after 2 s, the model goes on': saved('goesOnLate'),
    'the same with every other feature': saved('all'),
    'its extra requests for guesses': extraRequests('all'),
  })
  return [savings, { ...recorded, detail: true }, { ...more, detail: true }]
}
