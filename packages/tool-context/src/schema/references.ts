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
function unescapePointer(step: string): string {
  return decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~')
}

/** Where each reference leads, by the schema that holds it. It knows `$id` and `$anchor` too. */
export function targetsOfReferences(root: JsonObject): Map<object, Json> {
  const idKeyword = root.$schema === 'http://json-schema.org/draft-04/schema#' ? 'id' : '$id'
  // By the resource that a schema is part of: the root, or the nearest schema with an `$id`.
  const bases = new Map([[root, 'https://schema.invalid/']])
  const named = new Map<string, JsonObject>()
  const locate = (uri: string, base: string) => {
    const [resource = '', fragment = ''] = new URL(uri || '#', base).href.split('#')
    return [resource, `#${fragment}`] as const
  }
  for (const [node, outer] of bases) {
    const id = node[idKeyword]
    const [base, fragment] = typeof id === 'string' ? locate(id, outer) : [outer, '#']
    if (!named.has(base + fragment)) named.set(base + fragment, node)
    if (typeof node.$anchor === 'string') named.set(`${base}#${node.$anchor}`, node)
    bases.set(node, base)
    // A pointer may also lead under a word that is no keyword, such as OpenAPI's `components`.
    const target = resolveRef(node.$ref, named.get(`${base}#`) ?? root)
    for (const child of [...subschemas(node), target]) {
      if (isPlainObject(child) && !bases.has(child)) bases.set(child, base)
    }
  }
  const targets = new Map<object, Json>()
  for (const [node, base] of bases) {
    const reference = node.$ref ?? node.$recursiveRef
    if (typeof reference !== 'string') continue
    const [resource, fragment] = locate(reference, base)
    const within = named.get(`${resource}#`)
    const target = within && (named.get(resource + fragment) ?? resolveRef(fragment, within))
    if (target !== undefined) targets.set(node, target)
  }
  return targets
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
