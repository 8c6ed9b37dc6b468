import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { messageOf, type ForerunError } from '../errors.js'
import { copy, isPlainObject, type JsonObject } from '../util/json.js'
import { libraryOptionsOf } from './library-options.js'
import { convertZod } from './zod-json-schema.js'
import { isZodMini } from './zod-parts.js'

/** A schema's JSON Schema. */
export interface Converted {
  json: JsonObject
  /** The same with `TAKES_MORE` marks, if any part needs one. */
  marked?: JsonObject
}

const TARGET = 'draft-2020-12'

/** Whether `schema` is a Standard Schema. */
export function isStandard(schema: unknown): schema is StandardSchemaV1 {
  const holder = typeof schema === 'function' || (typeof schema === 'object' && schema !== null)
  return holder && '~standard' in schema
}

/** Converts a schema, or throws what `refuse` makes of the reason why it cannot. */
export function toJsonSchema(
  schema: unknown,
  refuse: (problem: string, options?: ErrorOptions) => ForerunError,
): Converted {
  if (!isStandard(schema)) {
    if (isPlainObject(schema)) return { json: copy(schema) as JsonObject }
    throw refuse('must be a JSON Schema object or a Standard Schema, such as z.object({ … }).')
  }
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>
  if (!jsonSchema) {
    const fix =
      vendor === 'valibot'
        ? 'Wrap it in toStandardJsonSchema() from @valibot/to-json-schema'
        : isZodMini(schema)
          ? `A zod/mini schema has none. Wrap it in z.toJSONSchema(schema, { io: 'input' })`
          : 'Use a library with Standard JSON Schema, such as Zod 4.2 or ArkType 2.1.28 and later'
    throw refuse(`cannot give its JSON Schema. ${fix}, or pass plain JSON Schema.`)
  }
  try {
    if (vendor === 'zod') return convertZod(jsonSchema, TARGET)
    const libraryOptions = libraryOptionsOf(vendor)
    return { json: copy(jsonSchema.input({ target: TARGET, libraryOptions })) as JsonObject }
  } catch (cause) {
    const fix = 'Use input types that JSON can hold, or pass plain JSON Schema.'
    throw refuse(`cannot give its JSON Schema (${messageOf(cause)}). ${fix}`, { cause })
  }
}
