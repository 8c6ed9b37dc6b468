const HIDDEN = '[redacted]'
const KEY_FIELDS = ['apiKey', 'adminAPIKey', 'authToken']
const KEY_HEADER = /auth|key|token|secret/i
// For keys that a client fetches for each request and does not keep.
const KEY_SHAPES = [
  String.raw`\bsk-[\w*.-]{8,}`,
  String.raw`(?<=\bBearer )[\w.~+/=-]{16,}`,
  String.raw`\b(AIza|ABSK|bedrock-api-key-)[\w+/=-]{20,}`,
]

/** Reads a property of anything. */
export function get(value: unknown, key: string): unknown {
  return typeof value === 'function' || (typeof value === 'object' && value !== null)
    ? Reflect.get(value, key)
    : undefined
}

function keysOf(client: unknown): string[] {
  const keys = KEY_FIELDS.map((field) => get(client, field))
  const options = get(client, '_options')
  const lists = [
    get(client, 'headers'),
    get(options, 'defaultHeaders'),
    get(options, 'defaultQuery'),
  ]
  for (const given of lists) {
    const entries: unknown[] =
      given instanceof Headers || Array.isArray(given) ? [...given] : Object.entries(given ?? {})
    for (const entry of entries) {
      if (KEY_HEADER.test(String(get(entry, '0')))) keys.push(get(entry, '1'))
    }
  }
  return keys
    .filter((key) => typeof key === 'string')
    .map((key) => key.replace(/^(Bearer|Basic) /i, '').trim())
    .flatMap((key) => [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)])
}

/** Returns a function that takes the keys of `client` out of a text. */
export function redactor(client: unknown): (text: string) => string {
  const patterns = keysOf(client)
    // Local servers take a stand-in such as "x" or "none", which must not eat other words.
    .filter((key) => key.length >= 4)
    .sort((a, b) => b.length - a.length)
    .map((key) => {
      const literal = key.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      return key.length >= 8 ? literal : `(?<!\\w)${literal}(?!\\w)`
    })
  const pattern = new RegExp([...patterns, ...KEY_SHAPES].join('|'), 'g')
  return (text) => text.replace(pattern, HIDDEN)
}

/**
 * Takes the keys of `client`, or those in its `headers`, out of all that an error holds. It works in
 * place, so that an SDK's error keeps its class. What is `spared` belongs to the app, and is left.
 */
export function withoutKeys<Thrown>(
  error: Thrown,
  client: unknown,
  spared: unknown[] = [],
): Thrown {
  return scrub(error, redactor(client), new Set(spared))
}

function scrub<T>(value: T, redact: (text: string) => string, seen: Set<unknown>): T {
  if (typeof value === 'string') return redact(value) as T
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
  if (value instanceof Headers) {
    return new Headers(
      [...value].map(([name, text]): [string, string] => [name, redact(text)]),
    ) as T
  }
  if (seen.has(value)) return value
  seen.add(value)
  for (const key of Object.getOwnPropertyNames(value)) {
    const before = get(value, key)
    const after = scrub(before, redact, seen)
    if (after !== before) Reflect.set(value, key, after)
    if (redact(key) !== key) Reflect.deleteProperty(value, key)
  }
  return value
}
