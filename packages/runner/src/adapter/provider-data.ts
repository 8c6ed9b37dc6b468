import type { AssistantMessage, JsonObject } from '@forerun/tool-context'
import { hash } from './fingerprint.js'
import { get } from './redact.js'

/** Where a turn's provider data came from. It is stored with the data, and only goes back there. */
export type Origin = {
  provider: string
  /** Tells apart the servers that have one name. Data without it goes by the name alone. */
  server?: string
}

/** The origin of a model's data. The address is hashed, since a history may be shown to users. */
export function originOf(provider: string, baseURL: unknown): Origin {
  if (typeof baseURL !== 'string') return { provider }
  return { provider, server: hash(baseURL.replace(/(\/v1)?\/*$/, '')) }
}

/** What an adapter stored as `{ [key]: { provider, … } }`, if it came from the same provider. */
export function providerDataOf(
  message: AssistantMessage,
  key: string,
  origin: string | Origin,
): JsonObject | undefined {
  const { provider, server }: Origin = typeof origin === 'string' ? { provider: origin } : origin
  const data = get(message.providerData, key) as (Partial<Origin> & JsonObject) | undefined
  if (data?.provider !== provider) return undefined
  return server && data.server && data.server !== server ? undefined : data
}
