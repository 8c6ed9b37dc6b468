// A state is only data, so a double click would resume it twice, and pay twice. Within a process
// that is refused here. Across processes it takes a store, as a journal or a thread has.

import { ForerunError, onAbort } from '@forerun/tool-context'
import type { Agent } from '../agent/agent.js'
import type { RunScope } from '../scope/run-scope.js'
import type { WaitingCall } from './waiting-calls.js'

/** How many calls each agent remembers. A second click does not come that much later. */
const REMEMBERED = 100_000

const takenByAgent = new WeakMap<Agent, Set<string>>()

/** Reserves the waiting calls for this run. Those that it confirms stay taken after it has ended. */
export function reserveCalls(run: RunScope, calls: readonly WaitingCall[]): void {
  const taken = takenByAgent.get(run.first) ?? new Set()
  takenByAgent.set(run.first, taken)
  const reserved = calls
    .filter(({ open, tool }) => !open.begun && !tool?.idempotent)
    .map(({ id, turn, open }) => ({
      id,
      open,
      key: `${run.saved.runId} ${turn} ${open.calledAt} ${id}`,
    }))

  const twice = reserved.find(({ key }) => taken.has(key))
  if (twice) {
    const message = `This state has already been resumed, so call "${twice.id}" will not run again. Go on from the result of that run.`
    throw new ForerunError('invalid_state', message)
  }
  for (const { key } of reserved) taken.add(key)
  for (const oldest of taken) {
    if (taken.size <= REMEMBERED) break
    taken.delete(oldest)
  }
  onAbort(run.end.signal, () => {
    for (const { open, key } of reserved) if (!open.begun) taken.delete(key)
  })
}
