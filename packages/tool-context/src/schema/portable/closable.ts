import { isPlainObject, type JsonObject } from '../../util/json.js'
import { COMBINATORS } from '../keywords.js'
import { hasType } from './edit.js'

/** Throws if strict mode, which closes every object, would keep the model from writing a value. */
export function checkClosable(schema: JsonObject, path: string): void {
  const { properties, additionalProperties: rest, patternProperties } = schema
  const combined = ['$ref', ...COMBINATORS].some((keyword) => keyword in schema)
  const named = isPlainObject(properties) && Object.keys(properties).length > 0
  const typedRest = isPlainObject(rest) && Object.keys(rest).length > 0
  // A root with no fields is a tool without arguments.
  const anyRest = path === '' ? Boolean(rest) : rest !== false && hasType(schema, 'object')
  if (typedRest || patternProperties || (anyRest && !named && !combined)) {
    throw new Error(
      `The object at "${path || '/'}" has free keys. Name its fields, use an array of keys and values, or set additionalProperties to false if it is always empty.`,
    )
  }
  if (!combined && !named && !['type', 'enum', 'const'].some((keyword) => keyword in schema)) {
    throw new Error(`The value at "${path || '/'}" needs a type.`)
  }
}
