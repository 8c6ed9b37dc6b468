import type { ModelInfo } from '@forerun/hooks'
import type { ModelUsage, Usage } from '@forerun/tool-context'
import { labelsOf } from '../model/model.js'
import type { RunRecord } from '../result.js'

type Totals = Pick<RunRecord, 'usage' | 'usageByModel'>

/** Adds what one model has spent to a run's totals. */
export function addToTotals(totals: Totals, model: ModelInfo, usage: Usage): void {
  addUsage(totals.usage, usage)
  addUsage(entryOf(totals.usageByModel, model).usage, usage)
}

/**
 * The usage by model of a stored run that has only its total. What its turns do not explain, such
 * as an inner agent's tokens, stands under no model.
 */
export function usageByTurns({ usage, turns }: Pick<RunRecord, 'usage' | 'turns'>): ModelUsage[] {
  const byModel: ModelUsage[] = []
  const rest = { ...usage }
  for (const turn of turns) {
    if (!turn.usage) continue
    addUsage(entryOf(byModel, turn.model ?? {}).usage, turn.usage)
    addUsage(rest, turn.usage, -1)
  }
  if (Object.values(rest).some(Boolean)) addUsage(entryOf(byModel, {}).usage, rest)
  return byModel
}

function entryOf(byModel: ModelUsage[], { provider, modelId }: ModelInfo): ModelUsage {
  const known = byModel.find((each) => each.provider === provider && each.modelId === modelId)
  if (known) return known
  const usage = { inputTokens: 0, outputTokens: 0 }
  const entry = Object.assign(labelsOf({ provider, modelId }), { usage })
  byModel.push(entry)
  return entry
}

function addUsage(total: Usage, usage: Usage, sign = 1): void {
  for (const key of Object.keys(usage) as (keyof Usage)[]) {
    const count = usage[key]
    if (typeof count === 'number') total[key] = (total[key] ?? 0) + sign * count
  }
}
