import type { Json, JsonObject } from '../../util/json.js'

/** A keyword's value, if it is a list. */
export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : []
}

/** Whether `type` is the schema's type, or among them. */
export function hasType(schema: JsonObject, type: string): boolean {
  return schema.type === type || listOf(schema.type).includes(type)
}

/** A copy without some keywords. */
export function omit(schema: JsonObject, keywords: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([key]) => !keywords.includes(key)))
}

/** A copy whose description ends with `note`. */
export function withNote(schema: JsonObject, note: string): JsonObject {
  const { description } = schema
  const before = typeof description === 'string' && description ? `${description}\n\n` : ''
  return { ...schema, description: before + note }
}

/** A copy in which the model reads of some keywords, and the server does not see them. */
export function asNotes(schema: JsonObject, keywords: readonly string[]): JsonObject {
  const moved = Object.entries(schema).filter(([key]) => keywords.includes(key))
  if (moved.length === 0) return schema
  return withNote(omit(schema, keywords), `Must match ${JSON.stringify(Object.fromEntries(moved))}`)
}
