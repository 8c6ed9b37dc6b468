// Each provider that leads to Claude has a name of its own for the cache's mark.

import type { CacheControl, RequestForm } from '@forerun/runner/adapter'
import type { ModelMessage, ProviderMetadata } from 'ai'

/** Vercel's gateway, which a model that is given by name goes through. */
const GATEWAY = /^(gateway|ai-sdk)$/

/** Where a provider takes the mark. Bedrock, Vertex and most gateways take it only on a message. */
export function cachePlaceOf(provider: string): 'request' | 'message' {
  return provider === 'anthropic.messages' || GATEWAY.test(provider) ? 'request' : 'message'
}

/** The app's `providerOptions`, with what the form of this request adds to them. */
export function optionsFor(
  { cache, eagerInput }: RequestForm,
  provider: string,
  given: ProviderMetadata | undefined,
): ProviderMetadata | undefined {
  let options = given
  const add = (name: string, defaults: ProviderMetadata[string]) => {
    options = { ...options, [name]: { ...defaults, ...options?.[name] } }
  }
  if (!eagerInput) add('anthropic', { toolStreaming: false })
  if (cache?.on !== 'request') return options
  if (GATEWAY.test(provider)) add('gateway', { caching: 'auto' })
  else add('anthropic', { cacheControl: cache.control })
  return options
}

/** The messages, with the mark on the last part that is not the assistant's. */
export function markForCache(messages: ModelMessage[], control: CacheControl): ModelMessage[] {
  const at = messages.findLastIndex(({ role }) => role !== 'assistant')
  const last = messages[at]
  if (!last) return messages
  const providerOptions = {
    anthropic: { cacheControl: control },
    bedrock: { cachePoint: { ...control, type: 'default' } },
    openaiCompatible: { cache_control: control },
  }
  const parts: object[] =
    typeof last.content === 'string' ? [{ type: 'text', text: last.content }] : last.content
  const content = parts.with(-1, { ...parts.at(-1), providerOptions })
  return messages.with(at, { ...last, content } as ModelMessage)
}
