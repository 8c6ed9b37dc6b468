import { getOwn, isPlainObject, type Json, type JsonObject } from '../../util/json.js'
import { resolveRef } from '../references.js'
import { listOf, omit } from './edit.js'

/** Whether a schema plainly matches no value, as `{ not: {} }` for Zod's `never` and `undefined`. */
export function isNever(schema: Json | undefined, root: JsonObject, above: Json[] = []): boolean {
  if (!isPlainObject(schema) || above.includes(schema)) return schema === false
  const inner = (part: Json | undefined) => isNever(part, root, [...above, schema])
  return (
    schema.not === true ||
    (isPlainObject(schema.not) && Object.keys(schema.not).length === 0) ||
    (Array.isArray(schema.enum) && schema.enum.length === 0) ||
    [schema.anyOf, schema.oneOf].some((union) => Array.isArray(union) && union.every(inner)) ||
    listOf(schema.allOf).some(inner) ||
    inner(resolveRef(schema.$ref, root))
  )
}

/** A copy without the branches and optional fields that nothing can match. Strict modes refuse them. */
export function withoutNever(schema: JsonObject, root: JsonObject): JsonObject {
  const result = { ...schema }
  for (const keyword of ['anyOf', 'oneOf']) {
    const union = schema[keyword]
    if (Array.isArray(union)) result[keyword] = union.filter((branch) => !isNever(branch, root))
  }
  const { properties, required } = schema
  if (isPlainObject(properties)) {
    const isAbsent = (key: string) =>
      !listOf(required).includes(key) && isNever(getOwn(properties, key) as Json, root)
    const absent = Object.keys(properties).filter(isAbsent)
    if (absent.length > 0) {
      result.properties = omit(properties, absent)
      result.additionalProperties ??= false
    }
  }
  return result
}
