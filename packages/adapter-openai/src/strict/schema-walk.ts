import type { Json, JsonObject } from '@forerun/runner'

/** Whether a value is a JSON object. */
export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** An own member, so that a field named `constructor` is absent unless it is declared. */
export function member(object: Json | undefined, key: string): Json | undefined {
  return typeof object === 'object' && object !== null && Object.hasOwn(object, key)
    ? (object as JsonObject)[key]
    : undefined
}

function resolve(ref: string, root: JsonObject): Json | undefined {
  return decodeURIComponent(ref)
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<Json | undefined>(member, root)
}

function branches(schema: JsonObject, keyword: string): Json[] {
  const list = schema[keyword]
  return Array.isArray(list) ? list : []
}

/** Every schema that may describe a value: `schema`, and what its references and unions lead to. */
export function alternatives(schema: Json | undefined, root: JsonObject): JsonObject[] {
  const found = new Set(isObject(schema) ? [schema] : [])
  for (const each of found) {
    const next = ['anyOf', 'oneOf', 'allOf'].flatMap((keyword) => branches(each, keyword))
    if (typeof each.$ref === 'string') next.push(resolve(each.$ref, root) ?? null)
    for (const branch of next) if (isObject(branch)) found.add(branch)
  }
  return [...found]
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
    (typeof schema.$ref !== 'string' || inner(resolve(schema.$ref, root))) &&
    ['anyOf', 'oneOf'].every((union) => !schema[union] || branches(schema, union).some(inner)) &&
    branches(schema, 'allOf').every(inner)
  )
}

/** Whether strict mode has to write `null` to leave out the property `key` of `object`. */
export function nullMeansAbsent(object: JsonObject, key: string, root: JsonObject): boolean {
  return (
    !branches(object, 'required').includes(key) &&
    !allows(member(object.properties, key), null, root)
  )
}
