/// <reference lib="es2024.string" />

/**
 * Gives `value` with U+FFFD in place of each lone surrogate, in its strings and keys at any depth.
 * Servers refuse a whole request for one. What needs no change is not copied.
 */
export function wellFormed<Value>(value: Value): Value {
  if (isWellFormed(value)) return value
  if (typeof value === 'string') return value.toWellFormed() as Value
  if (Array.isArray(value)) return value.map<unknown>(wellFormed) as Value
  const entries = Object.entries<unknown>(value as Record<string, unknown>)
  return Object.fromEntries(entries.map(wellFormed)) as Value
}

function isWellFormed(value: unknown): boolean {
  if (typeof value === 'string') return value.isWellFormed()
  if (typeof value !== 'object' || value === null) return true
  if (Array.isArray(value)) return value.every(isWellFormed)
  for (const key in value) {
    if (!key.isWellFormed() || !isWellFormed((value as Record<string, unknown>)[key])) return false
  }
  return true
}
