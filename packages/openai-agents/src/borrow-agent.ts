// The SDK reads a model and its guardrails from the agent, and a copy of the agent would show in
// results, events and saved states. So, while a run needs it, a property is an accessor that gives
// every reader but that run the app's own value.

import type { AnyAgent } from './bridged-tool.js'

type GiveBack = () => void

const loans = new WeakMap<AnyAgent, Map<string, { runs: number; undo: GiveBack }>>()

/** Passes each read of a property through `view`. It returns the undo, or nothing for a frozen agent. */
export function borrowProperty<Key extends 'model' | 'inputGuardrails'>(
  agent: AnyAgent,
  key: Key,
  view: (own: AnyAgent[Key]) => AnyAgent[Key],
): GiveBack | undefined {
  return shareLoan(agent, key, () => {
    const original = Object.getOwnPropertyDescriptor(agent, key)
    if (!original?.configurable || !original.writable) return undefined
    let value = agent[key]
    Object.defineProperty(agent, key, {
      get: () => view(value),
      set(next: AnyAgent[Key]) {
        value = next
      },
    })
    return () => void Reflect.defineProperty(agent, key, { ...original, value })
  })
}

/** Makes one change to an agent for all runs at once, and undoes it after the last of them. */
export function shareLoan(
  agent: AnyAgent,
  name: string,
  change: () => GiveBack | undefined,
): GiveBack | undefined {
  const ofAgent = loans.get(agent) ?? new Map<string, { runs: number; undo: GiveBack }>()
  const undo = ofAgent.get(name)?.undo ?? change()
  if (!undo) return undefined
  const loan = ofAgent.get(name) ?? { runs: 0, undo }
  loans.set(agent, ofAgent.set(name, loan))
  loan.runs++
  return () => {
    if (--loan.runs > 0) return
    ofAgent.delete(name)
    undo()
  }
}
