import type { Json, JsonObject } from '@forerun/runner'
import { resolveRef } from '@forerun/tool-context/schema'

/** Whether a value is a JSON object. */
export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The schema of a field, if an object's schema names it. */
export function fieldOf({ properties }: JsonObject, key: string): Json | undefined {
  return isObject(properties) && Object.hasOwn(properties, key) ? properties[key] : undefined
}

function branches(schema: JsonObject, keyword: string): Json[] {
  const list = schema[keyword]
  return Array.isArray(list) ? list : []
}

/** Whether `schema` may allow a scalar, going by constants and, for `null`, by types. */
export function allows(
  schema: Json | undefined,
  value: Json,
  root: JsonObject,
  above: Json[] = [],
): boolean {
  if (!isObject(schema)) return schema !== false
  if (above.includes(schema)) return false
  const inner = (branch: Json | undefined) => allows(branch, value, root, [...above, schema])
  return (
    (value !== null || schema.type === undefined || [schema.type].flat().includes('null')) &&
    (schema.const === undefined || schema.const === value) &&
    (!Array.isArray(schema.enum) || schema.enum.includes(value)) &&
    (typeof schema.$ref !== 'string' || inner(resolveRef(schema.$ref, root))) &&
    ['anyOf', 'oneOf'].every((union) => !schema[union] || branches(schema, union).some(inner)) &&
    branches(schema, 'allOf').every(inner)
  )
}

/** Whether strict mode has to write `null` to leave out the property `key` of `object`. */
export function nullMeansAbsent(object: JsonObject, key: string, root: JsonObject): boolean {
  return !branches(object, 'required').includes(key) && !allows(fieldOf(object, key), null, root)
}
