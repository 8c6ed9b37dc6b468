import type { Usage } from '@forerun/runner'
import type { LanguageModelUsage, ProviderMetadata } from 'ai'

/** A step's token counts. */
export function toUsage(usage: LanguageModelUsage): Usage {
  const { cacheReadTokens, cacheWriteTokens } = usage.inputTokenDetails
  const { reasoningTokens } = usage.outputTokenDetails
  return {
    inputTokens: usage.inputTokens ?? 0,
    outputTokens: usage.outputTokens ?? 0,
    ...(cacheReadTokens ? { cachedInputTokens: cacheReadTokens } : {}),
    ...(cacheWriteTokens ? { cacheWriteTokens } : {}),
    ...(reasoningTokens ? { reasoningTokens } : {}),
  }
}

/** The counts with which Anthropic opens a message. Other providers give theirs only at the end. */
export function startingUsage(metadata: ProviderMetadata | undefined): Usage | undefined {
  const counts = metadata?.anthropic?.usage as Record<string, number | null> | undefined
  if (!counts) return undefined
  const cachedInputTokens = counts.cache_read_input_tokens ?? 0
  const cacheWriteTokens = counts.cache_creation_input_tokens ?? 0
  return {
    inputTokens: (counts.input_tokens ?? 0) + cachedInputTokens + cacheWriteTokens,
    outputTokens: counts.output_tokens ?? 0,
    ...(cachedInputTokens > 0 && { cachedInputTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  }
}
