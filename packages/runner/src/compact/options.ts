import { ForerunError } from '@forerun/tool-context'
import type { Model } from '../model/model.js'

/** When an agent summarises its older history, and with what. */
export interface CompactOptions {
  /** The size of a request past which it does. The default is 100,000. An overflow always counts. */
  atTokens?: number | undefined
  /** Writes the summary. The default is the agent's own model. */
  model?: Model | undefined
}

/** Throws for options that make no sense, which would otherwise show only in a long conversation. */
export function checkCompact(agentName: string, compact: unknown = false): void {
  if (typeof compact === 'boolean') return
  if (compact && typeof compact === 'object') {
    const { atTokens = 1, model, ...misspelt } = compact as CompactOptions
    const hasModel =
      model === undefined || typeof (model as Partial<Model> | null)?.stream === 'function'
    const hasSize = typeof atTokens === 'number' && atTokens > 0
    if (hasModel && hasSize && Object.keys(misspelt).length === 0) return
  }
  const message = `Agent "${agentName}" needs compact to be true, or { atTokens, model } with a number above 0 and a model.`
  throw new ForerunError('invalid_definition', message)
}
