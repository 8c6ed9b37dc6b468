import type { RunScope } from '../scope/run-scope.js'
import {
  readVerdict,
  type GuardrailInfo,
  type GuardrailVerdict,
  type Refusal,
} from './guardrails.js'

/** A check that has been given what it is to judge. */
export type BoundCheck = (info: GuardrailInfo) => GuardrailVerdict | Promise<GuardrailVerdict>

/** Runs checks side by side. The first refusal counts at once, and a pass needs every check. */
export function runChecks(
  run: RunScope,
  name: string,
  checks: readonly BoundCheck[],
): Promise<Refusal | undefined> {
  const { agent, options, cancellation, record } = run
  const { context } = options
  const info = { messages: [...record.messages], agent, context, signal: cancellation.signal }
  return new Promise((resolve, reject) => {
    const verdicts = checks.map(async (check) => {
      const refusal = readVerdict(await run.callApp(name, () => check(info)))
      if (refusal) resolve(refusal)
    })
    Promise.all(verdicts).then(() => resolve(undefined), reject)
  })
}
