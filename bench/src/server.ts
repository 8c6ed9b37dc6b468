import type { Script } from '@forerun/scripted-server'
import type { ScenarioKey } from './scenarios.js'
import { startWorker } from './workers.js'

/** A scenario, and how its server sends it. */
export interface Stage extends Omit<Script, 'turns' | 'tokensPerSecond'> {
  scenario: ScenarioKey
  paced: boolean
}

/** A scenario with the address of its server. */
export interface Served {
  scenario: ScenarioKey
  baseURL: string
}

/** Serves each stage while `use` runs. The servers have a process of their own, so their CPU is not counted. */
export async function withServers<T>(
  stages: Stage[],
  use: (served: Served[]) => Promise<T>,
): Promise<T> {
  const worker = await startWorker<Served[]>(new URL('server-worker.ts', import.meta.url), stages)
  try {
    return await use(await worker.round())
  } finally {
    worker.stop()
  }
}
