import type { Json } from '@forerun/runner'

/** A copy of a value as plain JSON, or nothing if it cannot be JSON or is longer than `maxLength`. */
export function toJson(value: unknown, maxLength = Infinity): Json | undefined {
  try {
    const text = JSON.stringify(value, spellOut) as string | undefined
    return text !== undefined && text.length <= maxLength ? (JSON.parse(text) as Json) : undefined
  } catch {
    return undefined
  }
}

/** JSON would refuse a BigInt, and show the others as `{}`. */
function spellOut(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value)
  if (value instanceof Map) return Object.fromEntries(value)
  if (value instanceof Set) return [...value]
  return value instanceof Error ? { name: value.name, message: value.message } : value
}
