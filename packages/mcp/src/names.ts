const MAX_LENGTH = 64

/**
 * Gives each of these names one that every provider takes: up to 64 of `A-Za-z0-9_-`, not beginning
 * with a digit or a dash. It does not depend on their order, as histories and paused runs store it.
 */
export function safeNames(names: readonly string[]): (name: string) => string {
  const uses = new Map<string, number>()
  for (const name of names.map(clean)) uses.set(name, (uses.get(name) ?? 0) + 1)
  return (name) => {
    const cleaned = clean(name)
    const clashes = cleaned !== name && uses.get(cleaned) !== 1
    if (!clashes && cleaned.length <= MAX_LENGTH) return cleaned
    const suffix = `_${hash(name)}`
    return cleaned.slice(0, MAX_LENGTH - suffix.length) + suffix
  }
}

function clean(name: string): string {
  return name.replace(/[^\w-]/gu, '_').replace(/^(?![A-Za-z_])/, '_')
}

/** 32-bit FNV-1a. */
function hash(text: string): string {
  let state = 0x811c9dc5
  for (const byte of new TextEncoder().encode(text)) state = Math.imul(state ^ byte, 0x01000193)
  return (state >>> 0).toString(16).padStart(8, '0')
}
