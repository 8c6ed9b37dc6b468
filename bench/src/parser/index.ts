import { figure, times, type Report, type Row, type Table } from '../report.js'
import { compare, gzippedSize } from './measure.js'
import { peers, type Peer } from './peers.js'
import type { Job } from './worker.js'
import { shapes, workloads, type Shape, type Workload } from './workloads.js'

interface Floored {
  forerun: number
  floor: number
}

/** The parser's figures. Each `floor` is the same figure for joining, then one `JSON.parse`. */
interface ParserResults {
  /** CPU nanoseconds for each token-sized chunk. */
  speed: Record<Workload, Record<Peer, number>>
  /** CPU milliseconds for 100 KB, 1 MB and 10 MB. */
  scaling: Record<Shape, { forerun: number[]; floor: number[] }>
  /** Bytes that the parsed value keeps, for each byte of a 1 MB text. */
  memory: Record<Shape, Floored>
  /** CPU nanoseconds for each chunk and its snapshot, for each of `OPEN_SIZES`. */
  open: Record<Shape, number[]>
  gzippedBytes: number
}

const ROUNDS = 5
const SIZES = [100_000, 1_000_000, 10_000_000]
/** Snapshots of one open container cost the square of its size, so these stay small. */
const OPEN_SIZES = {
  string: [10_000, 100_000, 1_000_000],
  array: [10_000, 100_000, 1_000_000],
  object: [10_000, 100_000],
}

/** Measures the built parser beside its peers. */
export async function benchmarkParser(): Promise<Report> {
  const speed = await mapKeys(workloads, measureSpeed)
  const scaling = await mapKeys(shapes, measureScaling)
  const memory = await mapKeys(shapes, measureMemory)
  const open = await mapKeys(shapes, measureSnapshots)
  const results = { speed, scaling, memory, open, gzippedBytes: await gzippedSize() }
  return { rows: toRows(results), tables: toTables(results) }
}

async function measureSpeed(input: Workload): Promise<Record<Peer, number>> {
  const names = Object.keys(peers) as Peer[]
  const best = await compare(
    names.map((peer) => ({ measure: 'time', peer, input })),
    ROUNDS,
  )
  const perChunk = best.map(({ amount, chunks }, index) => [names[index], amount / chunks])
  return Object.fromEntries(perChunk) as Record<Peer, number>
}

async function measureScaling(shape: Shape): Promise<ParserResults['scaling'][Shape]> {
  async function milliseconds(peer: Peer): Promise<number[]> {
    const jobs = SIZES.map((size): Job => ({ measure: 'time', peer, input: { shape, size } }))
    return (await compare(jobs, ROUNDS)).map(({ amount }) => amount / 1e6)
  }
  return {
    forerun: await milliseconds('forerun fields'),
    floor: await milliseconds('JSON.parse fields'),
  }
}

async function measureSnapshots(shape: Shape): Promise<number[]> {
  const peer = 'forerun snapshots'
  const jobs = OPEN_SIZES[shape].map((size): Job => ({
    measure: 'time',
    peer,
    input: { shape, size },
    roundLength: 100_000,
  }))
  return (await compare(jobs, 2)).map(({ amount, chunks }) => amount / chunks)
}

async function measureMemory(shape: Shape): Promise<ParserResults['memory'][Shape]> {
  const job = (peer: Peer): Job => ({ measure: 'memory', peer, input: { shape, size: 1_000_000 } })
  // One round only: a later one could be credited with freeing what an earlier one left.
  const kept = await compare([job('forerun fields'), job('JSON.parse fields')], 1)
  const [forerun = NaN, floor = NaN] = kept.map(({ amount, characters }) => amount / characters)
  return { forerun, floor }
}

function toRows({ speed, scaling, memory, gzippedBytes }: ParserResults): Row[] {
  const speedRow = (mode: string, name: string, ours: Peer, theirs: Peer, target: number): Row => {
    const ratio = geometricMean(Object.values(speed).map((time) => time[theirs] / time[ours]))
    return {
      work: mode,
      target: `${target}× as fast as ${name}`,
      measured: times(ratio),
      met: ratio >= target,
    }
  }
  const list = (values: number[]) => values.map((value) => times(value, 1)).join(', ')
  /** One figure for each shape, beside that of `JSON.parse`. */
  const shapeRow = (work: string, target: string, limit: number, all: Floored[]): Row => ({
    work: `${work}: ${Object.keys(shapes).join(', ')}`,
    target,
    measured: `${list(all.map(({ forerun }) => forerun))} (JSON.parse: ${list(all.map(({ floor }) => floor))})`,
    met: all.every(({ forerun }) => forerun <= limit),
    detail: true,
  })
  const worstSteps = Object.values(scaling).map(({ forerun, floor }) => ({
    forerun: Math.max(...steps(forerun)),
    floor: Math.max(...steps(floor)),
  }))
  return [
    speedRow('completed fields', 'clarinet', 'forerun fields', 'clarinet fields', 1.25),
    speedRow('a live value', 'jsonriver', 'forerun live', 'jsonriver live', 6),
    speedRow('a snapshot for each chunk', 'jsonriver', 'forerun snapshots', 'jsonriver live', 3),
    shapeRow('10× the text', 'at most 15× the time', 15, worstSteps),
    shapeRow('memory kept', 'at most 2× the text', 2, Object.values(memory)),
    {
      work: 'size, gzipped',
      target: 'at most 4 KB',
      measured: `${figure(gzippedBytes)} bytes`,
      met: gzippedBytes <= 4000,
    },
  ]
}

function toTables({ speed, scaling, open }: ParserResults): Table[] {
  const speeds = (Object.keys(peers) as Peer[]).map((peer) => [
    peer,
    ...Object.values(speed).map((time) => figure(time[peer])),
  ])
  const sizes = Object.entries(scaling).map(([shape, { forerun, floor }]) => [
    shape,
    ...forerun.map((ms, at) => `${figure(ms, 1)} (${figure(floor[at] ?? NaN, 1)})`),
  ])
  const snapshots = Object.entries(open).map(([shape, costs]) => [
    shape,
    ...[0, 1, 2].map((at) => (costs[at] === undefined ? 'not run' : figure(costs[at] / 1000, 1))),
  ])
  return [
    {
      detail: true,
      caption: 'CPU time in ns for each token-sized chunk:',
      cells: [['parser', ...Object.keys(speed)], ...speeds],
    },
    {
      detail: true,
      caption: 'CPU time in ms by size, with that of `JSON.parse` in brackets:',
      cells: [['shape', '100 KB', '1 MB', '10 MB'], ...sizes],
    },
    {
      caption: 'CPU time in µs for each chunk and its snapshot, by the size of one open value:',
      cells: [['shape', '10 KB', '100 KB', '1 MB'], ...snapshots],
    },
  ]
}

/** One at a time, so that measurements do not compete for the machine. */
async function mapKeys<K extends string, V>(
  source: Record<K, unknown>,
  get: (key: K) => Promise<V>,
): Promise<Record<K, V>> {
  const result = {} as Record<K, V>
  for (const key of Object.keys(source) as K[]) result[key] = await get(key)
  return result
}

function geometricMean(values: number[]): number {
  return values.reduce((product, value) => product * value) ** (1 / values.length)
}

/** Each value divided by the one before it. */
function steps(values: number[]): number[] {
  return values.slice(1).map((value, index) => value / (values[index] ?? NaN))
}
