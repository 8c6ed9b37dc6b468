/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | JsonObject

/** A JSON object. */
export interface JsonObject {
  [key: string]: Json
}

/** Whether `value` is an object literal, as against an array or an instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype: unknown = Object.getPrototypeOf(value)
  // Another realm (a test sandbox, an iframe) has an Object.prototype of its own.
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

/** Reads an own key, so that a field named `constructor` is absent until it is given. */
export function getOwn(object: unknown, key: string): unknown {
  return isPlainObject(object) && Object.hasOwn(object, key) ? object[key] : undefined
}

/** Writes an own key. Plain assignment would take `__proto__` for the prototype. */
export function setOwn(object: object, key: string, value: unknown): void {
  // Assignment is several times faster, and safe for a key that is new.
  if (!(key in object) && Object.isExtensible(object)) (object as JsonObject)[key] = value as Json
  else
    Reflect.defineProperty(object, key, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    })
}

/** The value of JSON text, or `undefined` for any other text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The same text for the same value, whatever the order of its keys, which some databases change. */
export function comparableJson(value: unknown): string {
  const json = JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === 'bigint') return String(item)
    if (item instanceof Map || item instanceof Set) return [...item] as unknown[]
    if (!isPlainObject(item)) return item
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
  }) as string | undefined
  return json ?? 'null'
}

/** No arguments nest deeper. Validators, `structuredClone` and `JSON.stringify` all recurse. */
export const MAX_DEPTH = 512

/** Whether `value` has more than `limit` levels of arrays and objects. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return limit <= 0 || Object.values(value).some((item) => nestsDeeperThan(item, limit - 1))
}

type Container = unknown[] | Record<string, unknown>

/**
 * Copies arrays and plain objects. Any other object, such as a transform's `Date`, is shared
 * unless `copyOther` is given.
 */
export function copy<T>(value: T, copyOther?: (object: object) => unknown): T {
  if (typeof value !== 'object' || value === null) return value
  // The map is also the list of work, so no depth can overflow the stack.
  const copies = new Map<Container, Container>()
  const copyOf = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null) return item
    if (!Array.isArray(item) && !isPlainObject(item)) return copyOther ? copyOther(item) : item
    let result = copies.get(item)
    if (!result) copies.set(item, (result = Array.isArray(item) ? [] : {}))
    return result
  }
  const root = copyOf(value)
  for (const [source, result] of copies) {
    if (Array.isArray(result)) for (const item of source as unknown[]) result.push(copyOf(item))
    else
      for (const key of Object.keys(source))
        setOwn(result, key, copyOf((source as JsonObject)[key]))
  }
  return root as T
}

/** Whether `other` is the same JSON as `json`. Key order counts, because a tool can see it. */
export function sameJson(json: unknown, other: unknown): boolean {
  // A list of the pairs that are left, so that no depth can overflow the stack.
  const pairs = [json, other]
  while (pairs.length > 0) {
    const right = pairs.pop()
    const left = pairs.pop()
    if (Object.is(left, right)) continue
    if (Array.isArray(left)) {
      if (!Array.isArray(right) || left.length !== right.length) return false
      for (let at = 0; at < left.length; at++) pairs.push(left[at], right[at])
    } else if (isPlainObject(left) && isPlainObject(right)) {
      const keys = Object.keys(left)
      const otherKeys = Object.keys(right)
      if (keys.length !== otherKeys.length || keys.some((key, at) => key !== otherKeys[at]))
        return false
      for (const key of keys) pairs.push(left[key], right[key])
    } else return false
  }
  return true
}

/** The fields in which two objects differ, each with its value in `after`. */
export function changedFields(before: unknown, after: unknown): Map<string, unknown> {
  if (!isPlainObject(before) || !isPlainObject(after)) return new Map()
  const changed = [...Object.keys(before), ...Object.keys(after)].filter(
    (key) => !sameJson(getOwn(before, key), getOwn(after, key)),
  )
  return new Map(changed.map((key) => [key, getOwn(after, key)]))
}
