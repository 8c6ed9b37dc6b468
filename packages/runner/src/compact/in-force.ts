import type { RunScope } from '../scope/run-scope.js'
import type { CompactOptions } from './options.js'

/** An agent without a `compact` of its own has that of the run's first agent, or of the outer run. */
export function compactInForce(run: RunScope): boolean | CompactOptions | undefined {
  return run.agent.compact ?? run.first.compact ?? (run.parent && compactInForce(run.parent.run))
}
