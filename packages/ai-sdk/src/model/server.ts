// A language model does not say where its server is, or which key it has. The SDK's own providers
// keep both in `config`. For any other model, there is neither.

import { originOf, type Origin } from '@forerun/runner/adapter'
import type { LanguageModel } from 'ai'

interface Config {
  baseURL?: string
  baseUrl?: () => string
  url?: (options: { modelId: string; path: string }) => string
  headers?: unknown
}

function configOf(model: LanguageModel): Config {
  return (typeof model === 'object' && (model as { config?: Config }).config) || {}
}

/** Where the model's provider data comes from. */
export function originOfModel(model: LanguageModel, provider: string): Origin {
  const { baseURL, baseUrl, url } = configOf(model)
  try {
    return originOf(provider, baseURL ?? baseUrl?.() ?? url?.({ modelId: '', path: '' }))
  } catch {
    // A setting such as the region is missing, which the first request reports.
    return { provider }
  }
}

/** The headers that the provider adds to its requests, among which is its key. */
export async function headersOf(model: LanguageModel): Promise<object> {
  const { headers } = configOf(model)
  try {
    return {
      ...((await (typeof headers === 'function'
        ? (headers as () => unknown)()
        : headers)) as object),
    }
  } catch {
    // Without a key, there is none to hide.
    return {}
  }
}
