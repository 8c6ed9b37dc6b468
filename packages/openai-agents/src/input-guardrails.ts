import type { InputGuardrail } from '@openai/agents'
import { listeningRun } from './listening-run.js'
import { outsideRun } from './run-storage.js'

/** The same guardrail, which also tells the current run of its verdict. */
export function watchGuardrail({ name, runInParallel, execute }: InputGuardrail): InputGuardrail {
  return {
    name,
    runInParallel,
    async execute(args) {
      const pass = listeningRun()?.inputChecks.begin()
      const verdict = await outsideRun(() => execute(args))
      if (!verdict.tripwireTriggered) pass?.()
      return verdict
    },
  }
}

/** A view of the list whose entries are watched. Changes to it reach the list itself. */
export function watchGuardrails(guardrails: InputGuardrail[]): InputGuardrail[] {
  return new Proxy(guardrails, {
    get(list, key): unknown {
      const entry = typeof key === 'string' ? list[Number(key)] : undefined
      return entry ? watchGuardrail(entry) : Reflect.get(list, key)
    },
  })
}

/** Whether the SDK asks the model before this guardrail has passed. */
export function runsBesideModel(guardrail: InputGuardrail): boolean {
  return guardrail.runInParallel !== false
}
