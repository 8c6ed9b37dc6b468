// Runs one job in a process of its own, so that no peer shapes another's compiled code or heap.
// The job comes as JSON in the first argument. Each message from the parent asks for one round.
import { deepStrictEqual, ok } from 'node:assert'
import { heapUsed } from '../measure.js'
import { serve } from '../workers.js'
import { peers, type Peer } from './peers.js'
import { shapes, tokenChunks, workloads, type Shape, type Workload } from './workloads.js'

/** What to measure, on which arguments. */
export interface Job {
  /** `time` gives CPU nanoseconds for each parse; `memory` the bytes that each result keeps. */
  measure: 'time' | 'memory'
  peer: Peer
  input: Workload | { shape: Shape; size: number }
  /** A small input is repeated up to this many characters a round, so that it pays for its GC. */
  roundLength?: number
}

/** A job's figure, and the size of its input. */
export interface Measurement {
  amount: number
  characters: number
  chunks: number
}

const { measure, peer, input, roundLength = 3_000_000 } = JSON.parse(process.argv[2] ?? '') as Job
const parse = peers[peer]
const text = JSON.stringify(
  typeof input === 'string' ? workloads[input]() : shapes[input.shape](input.size),
)
const chunks = tokenChunks(text)
const repeats = Math.ceil(roundLength / text.length)

let reports = 0
function count(): void {
  reports++
}

/** Checks the result, and what was reported on the way. This also warms the parser up. */
async function check(): Promise<void> {
  const expected = JSON.parse(text) as object
  const givesFields = peer.endsWith('fields')
  const reported: unknown[] = []
  // Of the roots only the last is kept: every snapshot of a long array would not fit in memory.
  const keep = (value: unknown) => (reported[givesFields ? reported.length : 0] = value)
  deepStrictEqual(await parse(chunks, keep), expected)
  deepStrictEqual(reported, givesFields ? Object.values(expected) : [expected])
}

async function cpuTime(): Promise<number> {
  let result: unknown
  const before = process.cpuUsage()
  for (let repeat = 0; repeat < repeats; repeat++) {
    result = parse(chunks, count)
    if (result instanceof Promise) result = await result
  }
  const { user, system } = process.cpuUsage(before)
  ok(JSON.stringify(result) === text, 'A timed parse gave a wrong result')
  return ((user + system) * 1000) / repeats
}

/** How much the heap grows while results are held. Checking flattens strings, so it comes last. */
async function memoryKept(): Promise<number> {
  const results: unknown[] = []
  const before = heapUsed()
  for (let repeat = 0; repeat < repeats; repeat++) results.push(await parse(chunks, count))
  const kept = heapUsed() - before
  for (const result of results) ok(JSON.stringify(result) === text, 'A kept result is wrong')
  return kept / repeats
}

await serve(async () => {
  await check()
  return async (): Promise<Measurement> => {
    reports = 0
    const amount = measure === 'time' ? await cpuTime() : await memoryKept()
    ok(reports >= repeats, 'The parser reported nothing')
    return { amount, characters: text.length, chunks: chunks.length }
  }
})
