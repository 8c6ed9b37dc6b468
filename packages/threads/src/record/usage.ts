import type { ModelUsage, Usage } from '@forerun/runner'
import { addToTotals } from '@forerun/runner/journal'

/** Adds up lists of what each model has spent. */
export function sumOf(...lists: (readonly ModelUsage[])[]): {
  usage: Usage
  usageByModel: ModelUsage[]
} {
  const totals = { usage: { inputTokens: 0, outputTokens: 0 }, usageByModel: [] }
  for (const { usage, ...model } of lists.flat()) addToTotals(totals, model, usage)
  return totals
}
