import { deepStrictEqual, strictEqual } from 'node:assert'
import { getEventListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { run } from '@forerun/runner'
import { heapUsed } from '../measure.js'
import { forerunAgent, forerunTool } from '../runtimes/forerun.js'
import { FINAL_TEXT, scenarioOf, type Work } from '../scenarios.js'
import type { Served } from '../server.js'
import { serve } from '../workers.js'

export interface Job {
  served: Served
  atOnce: number
  inRow: number
  samples: number
}

export interface Load {
  atOnceMs: number
  /** The process's warnings, such as the one for too many listeners. */
  warnings: string[]
  listenersLeft: number
  /** Bytes in use after each equal share of the runs in a row. */
  heap: number[]
}

/** Longer than the client keeps an idle connection. */
const IDLE_MS = 6000

async function measure({ served, atOnce, inRow, samples }: Job): Promise<Load> {
  const warnings: string[] = []
  process.on('warning', ({ name }) => warnings.push(name))

  // No tool returns until all have started, so the runs really are in flight together.
  let started = 0
  let release = (): void => undefined
  const allStarted = new Promise<void>((resolve) => (release = resolve))
  const gated = (work: Work): Work => ({
    ...work,
    async perform(pieces) {
      if (++started === atOnce) release()
      await allStarted
      return work.perform(pieces)
    },
  })
  const tools = scenarioOf(served.scenario).tools.map((work) => forerunTool(gated(work)))
  const agent = forerunAgent(served.baseURL, tools)
  const { signal } = new AbortController()
  let ends = 0
  const hooks = { onToolEnd: () => ends++ }
  const once = async () =>
    strictEqual((await run(agent, 'go', { signal, hooks })).output, FINAL_TEXT)

  const startedAt = performance.now()
  await Promise.all(Array.from({ length: atOnce }, once))
  const atOnceMs = performance.now() - startedAt
  // Otherwise the closing of these connections would hide a leak in what follows.
  await sleep(IDLE_MS)

  const heap: number[] = []
  for (let count = 1; count <= inRow; count++) {
    await once()
    if (count % (inRow / samples) === 0) heap.push(await settledHeap())
  }
  deepStrictEqual([started, ends], [atOnce + inRow, atOnce + inRow])
  return { atOnceMs, warnings, listenersLeft: getEventListeners(signal, 'abort').length, heap }
}

/** `fetch` lets go of a request in a finalizer, and of its timers about a second later. */
async function settledHeap(): Promise<number> {
  heapUsed()
  await sleep(1200)
  return heapUsed()
}

await serve((job: Job) => Promise.resolve(() => measure(job)))
