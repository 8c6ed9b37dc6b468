import { figure, times, type Report, type Row, type Table } from '../report.js'
import { PEERS } from '../runtimes/index.js'
import { scenarios } from '../scenarios.js'
import { drawChart } from './chart.js'
import { wallTimes } from './wall-times.js'

const NAMES = Object.keys(scenarios) as (keyof typeof scenarios)[]
const IDEAL = NAMES.map((name) => scenarios[name].idealMs)

/** Times the scenarios over HTTP, beside the peers. */
export async function benchmarkLatency(): Promise<Report> {
  const ours = [
    'Forerun',
    'ai with withForerun',
    'agents with Forerun',
    'Forerun, early: true',
    'Forerun, early: false',
  ] as const
  const streamed = await wallTimes([...ours, ...PEERS], NAMES)
  const whole = await wallTimes(['Forerun', ...PEERS], NAMES, true)
  const fastestPeer = (all: Record<(typeof PEERS)[number], number[]>) =>
    NAMES.map((_, at) => Math.min(...PEERS.map((peer) => all[peer][at] ?? NaN)))

  // All runtimes wait for the same timers here, and those vary by more than the runtimes do.
  const noSlower = 'no slower than the faster peer, to 0.2%'
  return {
    rows: [
      row('Forerun', 'within 1.02× of the ideal', streamed.Forerun, IDEAL, 1.02),
      row('withForerun', 'within 1.03× of the ideal', streamed['ai with withForerun'], IDEAL, 1.03),
      row(
        'ForerunRunner',
        'within 1.03× of the ideal',
        streamed['agents with Forerun'],
        IDEAL,
        1.03,
      ),
      row(
        'early: false',
        noSlower,
        streamed['Forerun, early: false'],
        fastestPeer(streamed),
        1.002,
      ),
      row('arguments in one piece', noSlower, whole.Forerun, fastestPeer(whole), 1.002),
    ],
    tables: [
      table('Wall time in ms:', {
        ideal: IDEAL,
        ...streamed,
        'Forerun, each call in one piece': whole.Forerun,
      }),
      { ...table('On a server that sends each call in one piece:', whole), detail: true },
    ],
    chart: drawChart(
      NAMES.map((name, at) => ({
        title: `${name}: ${scenarios[name].title}`,
        idealMs: scenarios[name].idealMs,
        bars: Object.entries(streamed).map(([label, ms]) => ({
          label,
          ms: ms[at] ?? NaN,
          early: label.includes('Forerun') && label !== 'Forerun, early: false',
        })),
      })),
    ),
  }
}

function row(work: string, target: string, measured: number[], base: number[], limit: number): Row {
  const ratios = measured.map((ms, at) => ms / (base[at] ?? NaN))
  return {
    work: `${NAMES.join(', ')}: ${work}`,
    target,
    measured: ratios.map((ratio) => times(ratio, 3)).join(', '),
    met: ratios.every((ratio) => ratio <= limit),
    detail: true,
  }
}

function table(caption: string, lines: Record<string, number[]>): Table {
  const cells = Object.entries(lines).map(([name, all]) => [name, ...all.map((ms) => figure(ms))])
  return { caption, cells: [['runtime', ...NAMES], ...cells] }
}
