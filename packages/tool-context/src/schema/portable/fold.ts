import { getOwn, isPlainObject, type Json, type JsonObject } from '../../util/json.js'
import { COMBINATORS } from '../keywords.js'
import { resolveRef } from '../references.js'
import { asNotes, hasType, listOf, omit, withNote } from './edit.js'
import { isNever } from './never.js'

/** The fields of an object, and what a plain object schema cannot say of them. */
interface Fields {
  properties: Map<string, Json>
  required: string[]
  /** The schema of other keys, where some part gives one. */
  rest?: Json | undefined
  notes: string[]
}

/**
 * Makes one object schema of a union, an intersection or a reference, which neither OpenAI nor
 * Anthropic takes at the root. It allows all that the original does, and describes the choices.
 */
export function foldObject(schema: JsonObject, root: JsonObject): JsonObject {
  const noted = asNotes(schema, ['not', 'enum', 'const'])
  const folded = ['$ref', ...COMBINATORS]
  if (!folded.some((keyword) => keyword in noted)) return { ...noted, type: 'object' }
  const { properties, required, rest, notes } = fieldsOf(noted, root, new Map())
  return notes.reduce(withNote, {
    ...omit(noted, folded),
    type: hasType(noted, 'null') && schema !== root ? ['object', 'null'] : 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(rest !== undefined && { additionalProperties: rest }),
  })
}

function fieldsOf(schema: Json | undefined, root: JsonObject, seen: Map<Json, Fields>): Fields {
  const none: Fields = { properties: new Map(), required: [], notes: [] }
  if (!isPlainObject(schema)) return none
  const known = seen.get(schema)
  if (known) return known
  seen.set(schema, none)
  const inner = (branch: Json | undefined) => fieldsOf(branch, root, seen)
  const parts: Fields[] = [
    {
      properties: new Map(
        isPlainObject(schema.properties) ? Object.entries(schema.properties) : [],
      ),
      required: listOf(schema.required).filter((key) => typeof key === 'string'),
      rest: schema.additionalProperties,
      notes: [],
    },
    ...[resolveRef(schema.$ref, root), ...listOf(schema.allOf)].map(inner),
    ...[schema.anyOf, schema.oneOf].map((union) =>
      either(
        listOf(union)
          .filter((branch) => mayBeObject(branch, root))
          .map(inner),
      ),
    ),
  ]
  const fields = {
    ...merge(parts, 'allOf'),
    required: [...new Set(parts.flatMap((part) => part.required))],
  }
  seen.set(schema, fields)
  return fields
}

function mayBeObject(schema: Json, root: JsonObject): boolean {
  return (
    isPlainObject(schema) &&
    [schema.type ?? 'object'].flat().includes('object') &&
    !isNever(schema, root)
  )
}

function either(branches: Fields[]): Fields {
  const merged = merge(branches, 'anyOf')
  const required = (branches[0]?.required ?? []).filter((key) =>
    branches.every((branch) => branch.required.includes(key)),
  )
  if (branches.length > 1) {
    merged.notes.push(`Give one of these sets of fields: ${branches.map(outline).join(' or ')}.`)
  }
  return { ...merged, required }
}

function merge(parts: Fields[], keyword: 'allOf' | 'anyOf'): Omit<Fields, 'required'> {
  const forms = new Map<string, Map<string, Json>>()
  for (const [key, schema] of parts.flatMap((part) => [...part.properties])) {
    forms.set(key, (forms.get(key) ?? new Map<string, Json>()).set(JSON.stringify(schema), schema))
  }
  const properties = new Map<string, Json>()
  for (const [key, distinct] of forms) {
    const [first = true, ...others] = distinct.values()
    // The first part of an intersection allows all that the whole does, unless it lacks fields.
    const needsAll = keyword === 'anyOf' || others.some((other) => getOwn(other, 'properties'))
    properties.set(key, others.length > 0 && needsAll ? { [keyword]: [first, ...others] } : first)
  }
  const open = parts.map((part) => part.rest).filter(Boolean)
  const notes = [...new Set(parts.flatMap((part) => part.notes))]
  return { properties, rest: open.length > 1 ? true : open[0], notes }
}

/** A branch in short, as `{ op: "dim", level, seconds? }`. */
function outline({ properties, required }: Fields): string {
  const fields = [...new Set([...properties.keys(), ...required])].map((key) => {
    const schema = properties.get(key)
    const values = isPlainObject(schema)
      ? 'const' in schema
        ? [schema.const]
        : listOf(schema.enum)
      : []
    const value = values.map((each) => JSON.stringify(each)).join(' | ')
    return `${key}${required.includes(key) ? '' : '?'}${value && `: ${value}`}`
  })
  return `{ ${fields.join(', ')} }`
}
