import { failure } from './failure.js'
import type { RunStore } from './run-store.js'

const underWay = new Map<string, RunStore>()

/** The runs that are under way, by id. Temporal gives each workflow its own copy of a module. */
export const runs: ReadonlyMap<string, RunStore> = underWay

/** Makes a run reachable for workers and clients, until the returned function is called. */
export function enlist(run: RunStore): () => void {
  if (underWay.has(run.runId)) {
    throw failure('invalid_input', `A run with the id "${run.runId}" is already under way.`)
  }
  underWay.set(run.runId, run)
  return () => underWay.delete(run.runId)
}

/** The run with this id, or else the only one. */
export function named(runId?: string | null): RunStore {
  const found = [...runs.values()].filter((run) => run.runId === (runId ?? run.runId))
  return theOnly(found, `No run${runId ? ` with the id "${runId}"` : ''} is under way.`)
}

export function theOnly(found: RunStore[], ifNone: string): RunStore {
  const [run, another] = found
  if (!run) throw failure('invalid_input', ifNone)
  if (!another) return run
  const ids = found.map(({ runId }) => `"${runId}"`).join(', ')
  throw failure('invalid_input', `Give a runId, since this fits several runs: ${ids}.`)
}
