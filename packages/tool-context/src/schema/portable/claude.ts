// What Claude's servers ask of a schema:
// https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules

import { isPlainObject, type Json, type JsonObject } from '../../util/json.js'
import { APPLIED, DEFINITIONS, placesIn, subschemas } from '../keywords.js'
import { reachableFrom, resolveRef } from '../references.js'
import { asNotes, listOf, omit, withNote } from './edit.js'
import { foldObject } from './fold.js'

const PLAIN_KEY = /^[\w.-]{1,64}$/
const MAY_STAND_BESIDE_UNION = ['anyOf', 'oneOf', 'title', 'description', 'default', ...DEFINITIONS]

/** What the strict schemas of one request may have between them. */
const BUDGET = { tools: 20, optional: 24, unions: 16 }

/** The servers refuse a field named like `$filter` or `ids[]`, but the model can write one. */
export function withClaudeKeys(root: JsonObject, strict: boolean): JsonObject {
  const properties = isPlainObject(root.properties) ? root.properties : {}
  const odd = Object.keys(properties).filter((key) => !PLAIN_KEY.test(key))
  if (odd.length === 0) return root
  if (strict) {
    throw new Error(`The name of the field "${odd.join('", "')}" has to match ${PLAIN_KEY.source}.`)
  }
  const described = JSON.stringify(Object.fromEntries(odd.map((key) => [key, properties[key]])))
  const open = { ...omit(root, ['additionalProperties']), properties: omit(properties, odd) }
  return withNote(open, `It also has these properties: ${described}`)
}

/** Throws if a schema contains itself. */
export function checkNotRecursive(root: JsonObject): void {
  const open = new Set<JsonObject>()
  const closed = new Set<JsonObject>()
  function visit(schema: JsonObject, lastRef: Json | undefined): void {
    if (closed.has(schema)) return
    if (open.has(schema)) {
      throw new Error(
        `It is recursive, through ${JSON.stringify(lastRef)}. Nest it to a fixed depth, or use a flat list with ids.`,
      )
    }
    open.add(schema)
    const target = resolveRef(schema.$ref, root)
    if (isPlainObject(target)) visit(target, schema.$ref)
    for (const child of subschemas(schema, APPLIED)) visit(child, lastRef)
    closed.add(schema)
  }
  visit(root, undefined)
}

/**
 * Rewrites one schema so that a union stands alone and no intersection is left. Strict mode closes
 * each object by itself, so no value could match two of them.
 */
export function withClaudeCombinators(schema: JsonObject, root: JsonObject): JsonObject {
  const { allOf, anyOf, oneOf, properties, type } = schema
  if (!allOf && !anyOf && !oneOf) return schema
  const [first, ...others] = listOf(allOf)
  if (isPlainObject(first) && others.length === 0 && !properties && !anyOf && !oneOf) {
    return withClaudeCombinators({ ...first, ...omit(schema, ['allOf']) }, root)
  }
  const parts = reachableFrom([schema], root, ['allOf'])
  const isObject = parts.some((part) => part.properties ?? part.type === 'object')
  if (allOf ? isObject : properties) return foldObject(schema, root)
  if (allOf) {
    const merged = parts.reduce((all, part) => ({ ...part, ...all }))
    return withClaudeCombinators(omit(merged, ['allOf', '$ref']), root)
  }
  const beside = Object.keys(schema).filter((key) => !MAY_STAND_BESIDE_UNION.includes(key))
  const alone = asNotes(omit(schema, ['type', '$schema']), beside)
  const typed = (branch: Json) =>
    type && isPlainObject(branch) && !branch.$ref ? { type, ...branch } : branch
  return { ...omit(alone, ['oneOf']), anyOf: listOf(anyOf ?? oneOf).map(typed) }
}

/** Throws if the strict form of an answer's schema is more than one request may have. */
export function checkClaudeBudget(answer: JsonObject): void {
  const { optional, unions } = costOf(answer)
  if (optional > BUDGET.optional) {
    throw new Error(`It has ${optional} optional fields, and Claude takes ${BUDGET.optional}.`)
  }
  if (unions > BUDGET.unions) {
    throw new Error(`It has ${unions} nullable or union fields, and Claude takes ${BUDGET.unions}.`)
  }
}

/** Gives a function that says whether one more strict tool fits in a request, and counts it if so. */
export function claudeBudget(answer: JsonObject = {}): (tool: JsonObject) => boolean {
  let spent = { tools: 0, ...costOf(answer) }
  return (tool) => {
    const { optional, unions } = costOf(tool)
    const next = {
      tools: spent.tools + 1,
      optional: spent.optional + optional,
      unions: spent.unions + unions,
    }
    const fits =
      next.tools <= BUDGET.tools && next.optional <= BUDGET.optional && next.unions <= BUDGET.unions
    if (fits) spent = next
    return fits
  }
}

function costOf(root: JsonObject): { optional: number; unions: number } {
  const cost = { optional: 0, unions: 0 }
  for (const schema of reachableFrom([root], root, APPLIED)) {
    for (const { key = '', child } of placesIn(schema, ['properties'])) {
      if (!listOf(schema.required).includes(key)) cost.optional++
      if (isPlainObject(child) && ('anyOf' in child || Array.isArray(child.type))) cost.unions++
    }
  }
  return cost
}
