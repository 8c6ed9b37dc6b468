import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import { copy, type JsonObject } from '../util/json.js'
import { subschemas } from './keywords.js'
import { TAKES_MORE } from './rules.js'
import { isLenient, type ZodNode } from './zod-parts.js'

/** Marks a part whose input JSON cannot hold, until a `preprocess` around it takes the mark away. */
const NOT_JSON = 'x-forerun-not-json'
const NOT_JSON_TYPES = ['date', 'bigint', 'symbol', 'nan', 'map', 'set', 'function']

/** What the model should write for a type that Zod makes by coercion. */
const WRITTEN_AS: Record<string, JsonObject | undefined> = {
  date: { type: 'string', format: 'date-time' },
  bigint: { type: 'string', pattern: '^-?\\d+$' },
}

/**
 * A Zod schema's JSON Schema, and the same with `TAKES_MORE` marks if any part needs one. Zod would
 * refuse `z.coerce.date()` or `z.custom()`, though JSON can pass them, so that is judged here.
 */
export function convertZod(
  converter: StandardJSONSchemaV1.Converter,
  target: StandardJSONSchemaV1.Target,
): { json: JsonObject; marked?: JsonObject } {
  function convert(onLenient: (part: JsonObject) => void): JsonObject {
    const override = ({
      zodSchema,
      jsonSchema,
    }: {
      zodSchema: ZodNode
      jsonSchema: JsonObject
    }) => {
      describeInput(zodSchema, jsonSchema)
      if (isLenient(zodSchema)) onLenient(jsonSchema)
    }
    const libraryOptions = { override, unrepresentable: 'any' }
    return copy(converter.input({ target, libraryOptions })) as JsonObject
  }
  const lenient: JsonObject[] = []
  const json = convert((part) => lenient.push(part))
  checkHoldsJson(json)
  if (lenient.length === 0) return { json }
  return { json, marked: convert((part) => (part[TAKES_MORE] = true)) }
}

function describeInput(schema: ZodNode, json: JsonObject): void {
  const { def, bag } = schema._zod
  if (def.type === 'undefined' || def.type === 'void') json.not = {}
  // `z.instanceof` is a custom check with a class.
  if (NOT_JSON_TYPES.includes(def.type) || bag?.Class) json[NOT_JSON] = def.type
  const type = json[NOT_JSON]
  if (typeof type !== 'string' || !isLenient(schema) || def.type === 'catch') return
  Reflect.deleteProperty(json, NOT_JSON)
  Object.assign(json, WRITTEN_AS[type])
}

function checkHoldsJson(schema: JsonObject): void {
  const type = schema[NOT_JSON]
  if (typeof type === 'string')
    throw new TypeError(`JSON cannot hold a value of the type "${type}"`)
  subschemas(schema).forEach(checkHoldsJson)
}
