const LONG_TEXT = 200

/** The hashes of each owner's long texts. They are found by value, so an edit in place counts. */
const hashes = new WeakMap<object, Map<string, string>>()

/**
 * Extends a fingerprint by `value`. A long text is read once for as long as its `owner` lives,
 * however many requests hold it. This notices changes; it is no defence against forgery.
 */
export function extendFingerprint(fingerprint: string, owner: object, value: unknown): string {
  const before = hashes.get(owner)
  let now: Map<string, string> | undefined
  const json = JSON.stringify(value, (_key, member: unknown) => {
    if (typeof member !== 'string' || member.length < LONG_TEXT) return member
    const hashed = before?.get(member) ?? hash(member)
    ;(now ??= new Map()).set(member, hashed)
    return hashed
  })
  if (now) hashes.set(owner, now)
  return hash(fingerprint + json)
}

/** Two multiplicative hashes of 32 bits. Web Crypto has no digest that can be had at once. */
export function hash(text: string): string {
  let first = 0x811c9dc5
  let second = text.length
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at)
    first = Math.imul(first ^ unit, 0x01000193)
    second = Math.imul(second ^ unit, 0x5bd1e995)
    second ^= second >>> 15
  }
  return [first, second].map((half) => (half >>> 0).toString(36).padStart(7, '0')).join('')
}
