import type { JsonObject } from '@forerun/runner'
import { convertSchemas, portableSchema, type TextFilter } from '@forerun/runner/adapter'
import { mapSubschemas } from '@forerun/tool-context/schema'
import { toStrictJsonSchema } from 'openai/lib/transform'
import { NullFilter } from './null-filter.js'
import { isObject, nullMeansAbsent } from './optional-fields.js'

interface Owner {
  name: string
  schema: JsonObject
}

/** How schemas go to the server, and how what the model writes for them comes back. */
export interface Schemas {
  strict: boolean
  send(owner: Owner): JsonObject
  filter(owner: Owner | undefined): TextFilter | undefined
}

/** The SDK's helper refuses an optional field that is not nullable, and the API refuses `oneOf`. */
function prepare(schema: JsonObject, root: JsonObject): JsonObject {
  const { allOf, ...around } = schema
  // Pydantic 1 describes a reference in this way, and the SDK's helper would unwrap it.
  const [only, ...others] = Array.isArray(allOf) && !around.properties ? allOf : []
  const wrapsReference = others.length === 0 && isObject(only) && only.$ref
  const { $ref, ...beside } = wrapsReference ? { ...only, ...around } : schema
  // The API refuses any keyword beside a reference, even a description.
  if ($ref && Object.keys(beside).length > 0 && !beside.anyOf)
    return { ...beside, anyOf: [{ $ref }] }
  const { oneOf, ...rest } = schema
  if (oneOf && rest.anyOf) throw new Error('A schema cannot have both `oneOf` and `anyOf`.')
  // The arguments are validated against the original, so `anyOf` lets nothing more through.
  return mapSubschemas(oneOf ? { ...rest, anyOf: oneOf } : rest, (child, { keyword, key = '' }) => {
    const prepared = prepare(child, root)
    const isOptional = keyword === 'properties' && nullMeansAbsent(schema, key, root)
    return isOptional ? { anyOf: [prepared, { type: 'null' }] } : prepared
  })
}

/** The handling of schemas with strict mode on or off. */
export function createSchemas(strict: boolean, model: string): Schemas {
  const format = strict ? "OpenAI's strict mode" : "OpenAI's API"
  const portable = convertSchemas(format, (schema) => portableSchema(schema, { model, strict }))
  if (!strict) return { strict, send: portable, filter: () => undefined }
  const closed = convertSchemas(
    format,
    (schema) => toStrictJsonSchema(prepare(schema, schema)) as JsonObject,
  )
  return {
    strict,
    send: (owner) => closed({ name: owner.name, schema: portable(owner) }),
    filter: (owner) => owner && new NullFilter(portable(owner)),
  }
}
