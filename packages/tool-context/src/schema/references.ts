import { getOwn, isPlainObject, type Json, type JsonObject } from '../util/json.js'
import { COMBINATORS, subschemas } from './keywords.js'

/** The part of `root` that a local `$ref`, such as `#/$defs/Port`, names. */
export function resolveRef(reference: unknown, root: JsonObject): Json | undefined {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined
  const enter = (node: unknown, key: string): unknown =>
    Array.isArray(node) ? node[Number(key)] : getOwn(node, key)
  return reference.split('/').slice(1).map(unescapePointer).reduce(enter, root) as Json | undefined
}

/** The key that one step of a JSON Pointer in a URI fragment stands for. */
export function unescapePointer(step: string): string {
  return decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~')
}

/** These schemas, and all that their references and `keywords` lead to. */
export function reachableFrom(
  schemas: unknown[],
  root: JsonObject,
  keywords: readonly string[] = COMBINATORS,
): JsonObject[] {
  const found = new Set(schemas.filter(isPlainObject) as JsonObject[])
  for (const schema of found) {
    const target = resolveRef(schema.$ref, root)
    if (isPlainObject(target)) found.add(target)
    for (const child of subschemas(schema, keywords)) found.add(child)
  }
  return [...found]
}
