// The one way in which Forerun's packages read back what an app has stored for them.

import { ForerunError, type ErrorCode } from './errors.js'
import { CompiledSchema, type Validation } from './schema/compiled-schema.js'
import { getOwn, type JsonObject } from './util/json.js'

/** Short ways to write JSON Schema. An object may have further fields than those named. */
const SCHEMAS = {
  text: { type: 'string' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
  list: (items: JsonObject): JsonObject => ({ type: 'array', items }),
  object: (required: JsonObject = {}, optional?: JsonObject): JsonObject => ({
    type: 'object',
    properties: { ...required, ...optional },
    required: Object.keys(required),
  }),
}

/** One kind of stored data, such as a run's state. */
export interface StoredKind {
  /** What errors call it, as in "the state". */
  name: string
  /** The value of its `format` field, if it has one. */
  format?: string
  /** The newest `version` that this release reads. The first is 1. */
  version: number
  /** The package to upgrade for a newer one. */
  packageName: string
  errorCode: ErrorCode
  /** Gives the JSON Schema of its other fields. It is called on first use. */
  schema: (schemas: typeof SCHEMAS) => JsonObject
}

const compiled = new WeakMap<StoredKind, CompiledSchema>()

/** Checks the format, version and schema of parsed JSON, and gives a copy. Errors begin with `subject`. */
export function readStored(kind: StoredKind, data: unknown, subject = `The ${kind.name}`): unknown {
  const refuse = (problem: string) => new ForerunError(kind.errorCode, `${subject} ${problem}`)
  if (typeof data === 'string') throw refuse('is text: give it to JSON.parse first.')
  if (getOwn(data, 'format') !== kind.format) {
    throw refuse(`lacks "format": "${kind.format}", so it is not a ${kind.name}.`)
  }
  const version = getOwn(data, 'version')
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw refuse('is damaged: it needs a whole number as its version.')
  }
  if (version > kind.version) {
    throw refuse(
      `has version ${version}, and this release reads up to ${kind.version}. Upgrade ${kind.packageName}.`,
    )
  }
  const schema = compiled.get(kind) ?? new CompiledSchema(kind.schema(SCHEMAS), kind.name)
  compiled.set(kind, schema)
  // Plain JSON Schema is never async.
  const validation = schema.validate(data as JsonObject) as Validation
  if (validation.problem !== undefined) throw refuse(`is damaged: ${validation.problem}`)
  return validation.value
}
