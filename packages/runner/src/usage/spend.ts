import type { ModelInfo } from '@forerun/hooks'
import { ForerunError, type Usage } from '@forerun/tool-context'
import { wasTurnedAway } from '../errors.js'
import { labelsOf, type ModelRequest } from '../model/model.js'
import type { ReadingEnd } from '../model/read-model.js'
import type { RunScope } from '../scope/run-scope.js'
import { estimateRequest, tokensIn } from './estimate.js'

/** How a request ended, with the model that answered and what it has spent. */
export type CountedEnd = ReadingEnd & { model: ModelInfo }

/** Adds what a request has spent to the usage of this run, and of those around it. */
export function countRequest(
  run: RunScope,
  asked: { model: ModelInfo; request: Omit<ModelRequest, 'signal'> },
  ending: ReadingEnd,
): CountedEnd {
  const model = labelsOf(ending.model ?? asked.model)
  const usage = usageOf(asked.request, ending)
  if (usage) {
    run.ledger.apply({ type: 'usage', model, usage })
    for (const outer of run.ancestors) outer.run.ledger.apply({ type: 'usage', model, usage })
  }
  return Object.assign(ending, { model, usage })
}

/**
 * What one request has spent: what the server reported, and an estimate of what it did not. Only a
 * request that no model took up has spent nothing.
 */
function usageOf(request: Omit<ModelRequest, 'signal'>, ending: ReadingEnd): Usage | undefined {
  const { written } = ending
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

/** Whether the outermost run has spent less than it may. */
export function hasTokensLeft(run: RunScope): boolean {
  const limit = run.options.limits?.maxTokens
  return limit === undefined || tokensSpent(run) < limit
}

/** Throws unless there are tokens left. */
export function checkBudget(run: RunScope): void {
  if (hasTokensLeft(run)) return
  const limit = String(run.options.limits?.maxTokens)
  const message = `The run has spent ${tokensSpent(run)} tokens, and may spend ${limit} (limits.maxTokens).`
  throw new ForerunError('limit_exceeded', message)
}

function tokensSpent(run: RunScope): number {
  const { inputTokens, outputTokens } = (run.ancestors.at(-1)?.run ?? run).record.usage
  return inputTokens + outputTokens
}
