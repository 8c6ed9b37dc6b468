// Which keywords of JSON Schema hold other schemas, in any draft. The rest hold data.

import { isPlainObject, type Json, type JsonObject } from '../util/json.js'

/** The keywords that combine schemas. */
export const COMBINATORS: readonly string[] = ['allOf', 'anyOf', 'oneOf']

/** The keywords whose subschemas apply to the same value. */
export const IN_PLACE = [...COMBINATORS, 'not', 'if', 'then', 'else']

/** The keywords that only keep schemas for references to use. */
export const DEFINITIONS = ['$defs', 'definitions']

const BY_NAME = [
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  ...DEFINITIONS,
]

const ALL = [
  ...IN_PLACE,
  ...BY_NAME,
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['prefixItems', 'items', 'additionalItems', 'unevaluatedItems', 'contains'],
]

/** The keywords whose subschemas apply to the value or to its members. */
export const APPLIED = ALL.filter((keyword) => !DEFINITIONS.includes(keyword))

/** Where a subschema stands in its parent. `key` is its name or index, if the keyword has many. */
export interface Place {
  keyword: string
  key?: string
}

/** Whatever stands in the places of subschemas under `keywords`, whether it is a schema or not. */
export function placesIn(
  schema: Record<string, unknown>,
  keywords: readonly string[] = ALL,
): (Place & { child: unknown })[] {
  const found: (Place & { child: unknown })[] = []
  for (const keyword of keywords) {
    const held = schema[keyword]
    if (held === undefined || held === null) continue
    if (!holdsMany(keyword, held)) found.push({ keyword, child: held })
    else for (const [key, child] of Object.entries(held)) found.push({ keyword, key, child })
  }
  // `dependencies` also holds lists of field names.
  return found.filter(({ keyword, child }) => keyword !== 'dependencies' || isPlainObject(child))
}

/** The subschemas under `keywords`, apart from `true` and `false`. */
export function subschemas<Node extends Record<string, unknown>>(
  schema: Node,
  keywords?: readonly string[],
): Node[] {
  return placesIn(schema, keywords)
    .map(({ child }) => child)
    .filter(isPlainObject) as Node[]
}

/** A copy with `map` applied to each subschema, apart from `true` and `false`. */
export function mapSubschemas(
  schema: JsonObject,
  map: (child: JsonObject, place: Place) => JsonObject,
): JsonObject {
  const mapAt = (child: Json, place: Place) => (isPlainObject(child) ? map(child, place) : child)
  const entries = Object.entries(schema).map(([keyword, held]): [string, Json] => {
    if (!ALL.includes(keyword)) return [keyword, held]
    if (!holdsMany(keyword, held)) return [keyword, mapAt(held, { keyword })]
    const mapped = Object.entries<Json>(held as JsonObject).map(
      ([key, child]) => [key, mapAt(child, { keyword, key })] as const,
    )
    return [
      keyword,
      Array.isArray(held) ? mapped.map(([, child]) => child) : Object.fromEntries(mapped),
    ]
  })
  return Object.fromEntries(entries)
}

function holdsMany(keyword: string, held: unknown): held is object {
  return Array.isArray(held) || (BY_NAME.includes(keyword) && isPlainObject(held))
}
