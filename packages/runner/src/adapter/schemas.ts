import { ForerunError, type JsonObject } from '@forerun/tool-context'
import {
  portableSchema as portableFor,
  type PortableSchemaOptions,
} from '@forerun/tool-context/schema'
import { describe } from './failures.js'
import { modelFamily } from './model-family.js'

/** A form of a schema that the servers of this model take, going by the model's name. */
export function portableSchema(
  schema: JsonObject,
  { model = '', ...options }: Omit<PortableSchemaOptions, 'family'> & { model?: string } = {},
): JsonObject {
  return portableFor(schema, { ...options, family: modelFamily(model).name })
}

/** Wraps a schema conversion, so that it runs once for each schema and a failure names its owner. */
export function convertSchemas<Converted extends object>(
  format: string,
  convert: (schema: JsonObject) => Converted,
): (owner: { name: string; schema: JsonObject }) => Converted {
  const cache = new WeakMap<JsonObject, Converted>()
  return ({ name, schema }) => {
    let converted = cache.get(schema)
    if (converted) return converted
    try {
      converted = convert(schema)
    } catch (cause) {
      const message = `The schema of "${name}" does not fit ${format}: ${describe(cause)}`
      throw new ForerunError('invalid_definition', message, { cause })
    }
    cache.set(schema, converted)
    return converted
  }
}
