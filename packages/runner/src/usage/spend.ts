import type { ModelInfo } from '@forerun/hooks'
import { ForerunError, type Usage } from '@forerun/tool-context'
import { wasTurnedAway } from '../errors.js'
import type { ModelRequest } from '../model/model.js'
import type { ReadingEnd } from '../model/read-model.js'
import type { RunScope } from '../scope/run-scope.js'
import { estimateRequest, tokensIn } from './estimate.js'

/**
 * What one request has spent: what the server reported, and an estimate of what it did not. Only a
 * request that no model took up has spent nothing. `written` counts the characters of the reply.
 */
export function usageOf(
  request: Omit<ModelRequest, 'signal'>,
  written: number,
  ending: ReadingEnd,
): Usage | undefined {
  const { inputTokens = 0, outputTokens = 0, ...parts } = ending.usage ?? {}
  const isReported = inputTokens + outputTokens > 0
  if (ending.type === 'finished' && isReported) return { inputTokens, outputTokens, ...parts }
  if (ending.type === 'failed' && !isReported && written === 0) {
    if (ending.unsent || wasTurnedAway(ending.error)) return undefined
  }
  return {
    inputTokens: inputTokens || estimateRequest(request),
    outputTokens: Math.max(outputTokens, tokensIn(written)),
    ...parts,
    incomplete: 1,
  }
}

/** Adds to the usage of this run, and of those around it. */
export function spend(run: RunScope, model: ModelInfo, usage: Usage): void {
  run.ledger.apply({ type: 'usage', model, usage })
  for (const outer of run.ancestors) outer.run.ledger.apply({ type: 'usage', model, usage })
}

/** Throws unless the outermost run has tokens left. */
export function checkBudget(run: RunScope): void {
  const limit = run.options.limits?.maxTokens
  if (limit === undefined) return
  const { inputTokens, outputTokens } = (run.ancestors.at(-1)?.run ?? run).record.usage
  if (inputTokens + outputTokens < limit) return
  const message = `The run has spent ${inputTokens + outputTokens} tokens, and may spend ${limit} (limits.maxTokens).`
  throw new ForerunError('limit_exceeded', message)
}
