// Standard Schema can only validate a whole value. To check one field or item without inventing an
// object around it, this reads Zod's definitions. See test/zod-internals.test.ts.

import { getOwn } from '../util/json.js'
import { isThenable } from '../util/promises.js'
import type { ZodRun } from './zod.js'

/** A Zod 4 schema, as far as it is read here. */
export interface ZodNode {
  _zod: {
    run: ZodRun
    def: Definition
    bag?: { Class?: unknown }
    traits?: Set<string>
    propValues?: Record<string, Set<unknown> | undefined>
    innerType?: ZodNode
  }
}

type Definition = { type: string; coerce?: boolean; shape?: object } & Partial<
  Record<'innerType' | 'in' | 'out' | 'left' | 'right' | 'element' | 'valueType', ZodNode> &
    Record<'catchall' | 'rest', ZodNode | null> &
    Record<'options' | 'items', ZodNode[]>
>

/** Gives the value of a top-level field, if it is known by now. */
export type KnownField = (field: string) => unknown

const WRAPPERS = ['optional', 'nullable', 'default', 'prefault', 'nonoptional', 'readonly', 'catch']
const NO_MEMBERS = /^(string|number|boolean|null|undefined|literal|enum|never|any|unknown)$/

/** Whether `schema` is of Zod 4. */
export function isZod(schema: object): schema is ZodNode {
  return typeof (schema as Partial<ZodNode>)._zod?.def.type === 'string'
}

/** Whether `schema` is of `zod/mini`, which has no JSON Schema of its own. */
export function isZodMini(schema: object): boolean {
  return isZod(schema) && schema._zod.traits?.has('ZodMiniType') === true
}

/** Whether `schema` takes more input than its JSON Schema says. */
export function isLenient({ _zod: { def } }: ZodNode): boolean {
  return def.coerce === true || def.type === 'catch' || isTransform(def.in)
}

/** Whether the value at `path` passes every schema that may turn out to apply to it. */
export function zodPartPasses(
  root: ZodNode,
  path: [string] | [string, number],
  value: () => unknown,
  known: KnownField,
): boolean | Promise<boolean> {
  const [field, index] = path
  let parts = membersOf([root], field, known)
  if (parts && index !== undefined) parts = membersOf(parts, index, () => undefined)
  if (!parts) return false
  const results = parts.map(({ _zod }) => _zod.run({ value: value(), issues: [] }, { async: true }))
  const allPass = (done: { issues: unknown[] }[]) => done.every(({ issues }) => issues.length === 0)
  if (!results.some(isThenable)) return allPass(results as { issues: unknown[] }[])
  return Promise.all(results.map((result) => Promise.resolve(result))).then(allPass)
}

/** The schemas for one member of a container, or nothing if only the whole can be checked. */
function membersOf(
  from: ZodNode[],
  key: string | number,
  known: KnownField,
): ZodNode[] | undefined {
  const members = new Set<ZodNode | null | undefined>()
  const containers = new Set<ZodNode | undefined>(from)
  const named = typeof key === 'string'
  for (const container of containers) {
    if (!container) return undefined
    const { def } = container._zod
    if (WRAPPERS.includes(def.type)) containers.add(def.innerType)
    else if (def.type === 'lazy') containers.add(container._zod.innerType)
    // Any other second stage judges what the first one made of the whole.
    else if (def.type === 'pipe' && isTransform(def.out)) containers.add(def.in)
    else if (def.type === 'intersection') containers.add(def.left).add(def.right)
    else if (def.type === 'union') {
      for (const option of def.options ?? []) if (tagsAgree(option, known)) containers.add(option)
    } else if (def.type === 'object') {
      if (named) members.add((getOwn(def.shape, key) as ZodNode | undefined) ?? def.catchall)
    } else if (def.type === 'record') members.add(named ? def.valueType : undefined)
    else if (def.type === 'array' || def.type === 'tuple') {
      if (!named) members.add(def.element ?? def.items?.[key] ?? def.rest)
    } else if (!NO_MEMBERS.test(def.type)) return undefined
  }
  // A strict option has no place for the key, so the value is meant for another.
  return [...members].filter((member): member is ZodNode => !!member && !isNever(member))
}

function tagsAgree(option: ZodNode, known: KnownField): boolean {
  return Object.entries(option._zod.propValues ?? {}).every(([field, tags]) => {
    const tag = known(field)
    return tag === undefined || !tags?.size || tags.has(tag)
  })
}

function isTransform(schema: ZodNode | undefined): boolean {
  return schema?._zod.def.type === 'transform'
}

function isNever(schema: ZodNode): boolean {
  return schema._zod.def.type === 'never'
}
