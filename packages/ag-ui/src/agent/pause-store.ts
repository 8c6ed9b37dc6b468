/** Where paused runs wait. A value holds a run's whole history, so keep the store private. */
export interface PauseStore {
  /** Keeps a value for at least `ttlMs`. */
  set(key: string, value: string, ttlMs: number): unknown
  /** Removes a value and gives it, in one atomic step, so that no approval is used twice. */
  take(key: string): string | null | undefined | Promise<string | null | undefined>
}

const MAX_PAUSES = 10_000
const MAX_CHARACTERS = 64 * 2 ** 20

/** A store in memory, which drops its oldest values when it is full. */
export function memoryStore(): PauseStore {
  const entries = new Map<string, { value: string; expiresAt: number }>()
  let characters = 0
  const take = (key: string) => {
    const value = entries.get(key)?.value
    entries.delete(key)
    characters -= value?.length ?? 0
    return value
  }
  return {
    take,
    set(key, value, ttlMs) {
      if (value.length > MAX_CHARACTERS) {
        throw new RangeError('The paused run is too large for the default store. Set `store`.')
      }
      // One handler gives every value the same lifetime, so the oldest is the first to expire.
      for (const [oldest, { expiresAt }] of entries) {
        const fits = entries.size < MAX_PAUSES && characters + value.length <= MAX_CHARACTERS
        if (fits && expiresAt > Date.now()) break
        take(oldest)
      }
      entries.set(key, { value, expiresAt: Date.now() + ttlMs })
      characters += value.length
    },
  }
}
