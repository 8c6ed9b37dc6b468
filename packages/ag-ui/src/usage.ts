import type { TokenUsage } from '@ag-ui/core'
import type { ModelUsage, Usage } from '@forerun/runner'

const COUNTS = {
  inputTokens: 'inputTokens',
  outputTokens: 'outputTokens',
  reasoningTokens: 'reasoningTokens',
  cachedInputTokens: 'cachedInputTokens',
  cacheWriteTokens: 'cacheWriteInputTokens',
} as const satisfies Record<Exclude<keyof Usage, 'incomplete'>, keyof TokenUsage>

/** What each model has spent since `before`. The protocol counts a response's own tokens alone. */
export function spentSince(
  before: readonly ModelUsage[],
  now: readonly ModelUsage[],
): TokenUsage[] {
  return now.flatMap(({ provider, modelId, usage }) => {
    const earlier = before.find((each) => each.provider === provider && each.modelId === modelId)
    const spent: TokenUsage = { provider, model: modelId }
    for (const name of Object.keys(COUNTS) as (keyof typeof COUNTS)[]) {
      const count = (usage[name] ?? NaN) - (earlier?.usage[name] ?? 0)
      // The client fails the run on anything but a whole number.
      if (count >= 0) spent[COUNTS[name]] = Math.round(count)
    }
    return earlier && !spent.inputTokens && !spent.outputTokens ? [] : [spent]
  })
}
