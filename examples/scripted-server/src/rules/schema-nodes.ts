import type { JsonObject } from '@forerun/tool-context'
import { resolveRef, subschemas } from '@forerun/tool-context/schema'

/** A JSON Schema, with the keywords that the rules look into. */
export interface Schema {
  type?: string | string[]
  properties?: Record<string, Schema>
  required?: unknown
  items?: unknown
  [keyword: string]: unknown
}

/** Whether `type` is among the schema's types. */
export const is = (schema: Schema, type: string) => [schema.type].flat().includes(type)

/** Whether the schema has one of these keywords. */
export const hasAny = (schema: Schema, ...keywords: string[]) =>
  keywords.some((key) => key in schema)

/** A schema and all the schemas in it. */
export function nodesOf(schema: Schema): Schema[] {
  return [schema, ...subschemas(schema).flatMap(nodesOf)]
}

/** What the reference of `node` names. */
export function targetOf(node: Schema, root: Schema): unknown {
  return resolveRef(node.$ref, root as JsonObject)
}

/** Every schema that the reference of `node` leads to, directly or not. */
export function reachedFrom(node: Schema, root: Schema): Schema[] {
  const reached = new Set<Schema>()
  const follow = (from: Schema) => {
    const target = targetOf(from, root)
    if (target) for (const each of nodesOf(target as Schema)) reached.add(each)
  }
  follow(node)
  reached.forEach(follow)
  return [...reached]
}
