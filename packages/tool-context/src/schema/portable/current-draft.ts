import { isPlainObject, type Json, type JsonObject } from '../../util/json.js'
import { listOf, omit } from './edit.js'

const TYPES: Json[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']
const MAY_BE_NULL = ['default', 'const']
const BOUNDS = [
  ['exclusiveMinimum', 'minimum'],
  ['exclusiveMaximum', 'maximum'],
] as const

/** Rewrites the keywords of one schema that draft 2020-12 does not allow. Anthropic checks them. */
export function inCurrentDraft(schema: JsonObject): JsonObject {
  const dropped = Object.keys(schema).filter(
    (key) => schema[key] === null && !MAY_BE_NULL.includes(key),
  )
  const changed: JsonObject = {}
  if (![schema.type ?? []].flat().every((type) => TYPES.includes(type))) dropped.push('type')
  if (Array.isArray(schema.required)) changed.required = [...new Set(schema.required)]
  else dropped.push('required')
  for (const [exclusive, bound] of BOUNDS) {
    if (typeof schema[exclusive] !== 'boolean') continue
    const value = schema[bound]
    if (schema[exclusive] && typeof value === 'number') changed[exclusive] = value
    dropped.push(exclusive in changed ? bound : exclusive)
  }
  if (Array.isArray(schema.items)) {
    changed.prefixItems = schema.items
    if (schema.additionalItems !== undefined) changed.items = schema.additionalItems
    dropped.push('additionalItems', ...('items' in changed ? [] : ['items']))
  }
  if (schema.examples !== undefined && !Array.isArray(schema.examples)) {
    changed.examples = [schema.examples]
  }
  return omit({ ...schema, ...changed }, dropped)
}

/** Gives an array the `items` object that OpenAI demands, without changing what it allows. */
export function withItems(array: JsonObject): JsonObject {
  if (isPlainObject(array.items)) return array
  const closed = array.items === false && { maxItems: listOf(array.prefixItems).length }
  return { ...closed, ...array, items: {} }
}
