// What OpenAI's strict mode asks of a schema:
// https://developers.openai.com/api/docs/guides/structured-outputs#supported-schemas

import { isPlainObject, type Json, type JsonObject } from '../../util/json.js'
import { APPLIED, subschemas } from '../keywords.js'
import { reachableFrom } from '../references.js'
import { asNotes, listOf } from './edit.js'

const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/

/** Checks that strict mode lacks. Leaving them out never stops the model from writing a value. */
const UNCHECKED = [
  ...['uniqueItems', 'contains', 'minContains', 'maxContains', 'not'],
  ...['contentEncoding', 'contentMediaType', 'contentSchema'],
  ...['minProperties', 'maxProperties', 'propertyNames', 'dependentRequired'],
]

const MAX_ENUM_VALUES = 1000
const LONG_ENUM = { values: 250, maxLength: 15_000 }
const MAX_FIELDS = 5000
const MAX_NAMES_LENGTH = 120_000
const MAX_NESTING = 10

/**
 * Gives a function that turns what strict mode cannot check into notes. It is for the parts of one
 * schema, since their enums share a limit.
 */
export function strictNotes(): (schema: JsonObject) => JsonObject {
  let enumValuesLeft = MAX_ENUM_VALUES
  return (schema) => {
    const { format } = schema
    const noted = asNotes(schema, [
      ...UNCHECKED,
      ...(typeof format === 'string' && !FORMATS.test(format) ? ['format'] : []),
    ])
    const values = schema.const === undefined ? listOf(schema.enum) : [schema.const]
    const count = listOf(schema.enum).length
    const isTooLong = count > LONG_ENUM.values && lengthOf(values) > LONG_ENUM.maxLength
    const hasLineBreak = values.some((value) => typeof value === 'string' && value.includes('\n'))
    if (count > enumValuesLeft || isTooLong || hasLineBreak) {
      return asNotes({ ...noted, type: typeOf(values) }, ['enum', 'const'])
    }
    enumValuesLeft -= count
    return noted
  }
}

/** Throws if a schema is larger than strict mode takes. */
export function checkOpenAiSize(root: JsonObject): void {
  const parts = reachableFrom([root], root, APPLIED)
  const fields = parts.flatMap((part) => keysOf(part.properties))
  const constants = parts.flatMap((part) => [...listOf(part.enum), part.const ?? null])
  const sizes = [
    [fields.length, MAX_FIELDS, 'fields'],
    [
      lengthOf([...fields, ...keysOf(root.$defs), ...constants]),
      MAX_NAMES_LENGTH,
      'characters of names and constants',
    ],
    [depthOf(root) - 1, MAX_NESTING, 'levels of nested objects'],
  ] as const
  for (const [size, limit, what] of sizes) {
    if (size > limit) throw new Error(`It has ${size} ${what}, and OpenAI takes ${limit}.`)
  }
}

function typeOf(values: Json[]): Json {
  const types = [...new Set(values.map((value) => (value === null ? 'null' : typeof value)))]
  return types.length > 1 ? types : types.join()
}

function keysOf(object: Json | undefined): string[] {
  return isPlainObject(object) ? Object.keys(object) : []
}

function lengthOf(values: Json[]): number {
  return values.reduce<number>(
    (sum, value) => sum + (typeof value === 'string' ? value.length : 0),
    0,
  )
}

function depthOf(schema: JsonObject): number {
  const below = subschemas(schema, APPLIED).reduce(
    (most, child) => Math.max(most, depthOf(child)),
    0,
  )
  return below + (schema.properties ? 1 : 0)
}
