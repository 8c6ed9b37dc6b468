// The turn's way to `compact`. The rest of this folder is loaded by the first run that uses it.

import type { RunScope } from '../scope/run-scope.js'
import type { Compactor } from './compactor.js'
import { compactInForce } from './in-force.js'

const compactors = new WeakMap<RunScope, Compactor>()

/** Summarises the older history if the next request would be past `atTokens`. */
export function compactIfDue(run: RunScope): Promise<void> | undefined {
  if (!compactInForce(run)) return undefined
  return import('./compactor.js').then(({ Compactor }) => {
    const compactor = compactors.get(run) ?? new Compactor(run)
    compactors.set(run, compactor)
    return compactor.compactIfDue()
  })
}

/** Gives nothing until the run has planned a turn with `compact`. */
export function compactorOf(run: RunScope): Compactor | undefined {
  return compactors.get(run)
}
