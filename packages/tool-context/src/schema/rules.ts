import { isPlainObject, type Json, type JsonObject } from '../util/json.js'
import { APPLIED, subschemas } from './keywords.js'
import { targetsOfReferences } from './references.js'

/** A subschema with its references followed, and the spellings of older drafts made one. */
export type Rule = boolean | RuleNode

type Limit =
  | `${'min' | 'max'}${'imum' | 'Length' | 'Items' | 'Contains' | 'Properties'}`
  | `exclusive${'Minimum' | 'Maximum'}`
  | 'multipleOf'

/** A rule that is not just `true` or `false`. */
export interface RuleNode extends Partial<Record<Limit, number>> {
  [keyword: string]: unknown
  /** Left only where it leads nowhere. */
  $ref?: string
  type?: string | string[]
  enum?: unknown[]
  required?: string[]
  allOf?: Rule[]
  anyOf?: Rule[]
  oneOf?: Rule[]
  not?: Rule
  if?: Rule
  then?: Rule
  else?: Rule
  properties?: Record<string, Rule>
  additionalProperties?: Rule
  propertyNames?: Rule
  prefixItems?: Rule[]
  items?: Rule
  contains?: Rule
  unevaluatedItems?: Rule
  unevaluatedProperties?: Rule
  dependentRequired?: Record<string, string[]>
  /** `pattern`, compiled. */
  [PATTERN]?: RegExp
  /** `patternProperties`, compiled. */
  [KEY_PATTERNS]?: [RegExp, Rule][]
}

export const PATTERN = Symbol('pattern')
export const KEY_PATTERNS = Symbol('patternProperties')

const EXCLUSIVE = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' }

/** Marks a subschema whose library takes more than it says, as `z.coerce.number()` does. */
export const TAKES_MORE = 'x-forerun-takes-more'

/** Rewrites `root` in place into rules, which may then form circles. It gives them all. */
export function toRules(root: RuleNode): Set<RuleNode> {
  const referenceStandsAlone = /draft-0[467]/.test(String(root.$schema))
  const nodes = new Set([root])
  const targets = new Map<RuleNode, Rule>()
  let found: Map<object, Json> | undefined
  for (const node of nodes) {
    if (node.$ref ?? node.$recursiveRef) {
      const target = (found ??= targetsOfReferences(root as JsonObject)).get(node)
      if (target !== undefined) targets.set(node, target as Rule)
      if (isPlainObject(target)) nodes.add(target)
    }
    for (const child of subschemas(node, APPLIED)) nodes.add(child)
  }
  for (const [node, target] of targets) {
    const replaced = referenceStandsAlone ? Object.keys(node) : ['$ref', '$recursiveRef']
    for (const keyword of replaced) Reflect.deleteProperty(node, keyword)
    node.allOf = [target, ...(node.allOf ?? [])]
  }
  for (const node of nodes) respell(node)
  return nodes
}

/** The rules that `node` has for one key of an object, or one index of an array. */
export function rulesAt(node: RuleNode, key: string | number): Rule[] {
  if (typeof key === 'number') {
    const rule = node.prefixItems?.[key] ?? node.items
    return rule === undefined ? [] : [rule]
  }
  const rules = namesKey(node, key) ? [node.properties?.[key] ?? true] : []
  for (const [pattern, rule] of node[KEY_PATTERNS] ?? []) if (pattern.test(key)) rules.push(rule)
  const other = node.additionalProperties
  return rules.length > 0 || other === undefined ? rules : [other]
}

/** Whether `key` is among the `properties` of `node`. */
export function namesKey(node: RuleNode, key: string): boolean {
  return node.properties !== undefined && Object.hasOwn(node.properties, key)
}

function respell(node: RuleNode): void {
  // Some generators write `null` for a keyword that they have no use for.
  for (const keyword in node) {
    if (node[keyword] === null && keyword !== 'const') Reflect.deleteProperty(node, keyword)
  }
  // In draft 4, the exclusive limits are flags on the plain ones.
  for (const [flag, limit] of Object.entries(EXCLUSIVE)) {
    if (typeof node[flag] === 'boolean') node[flag] = node[flag] ? node[limit] : undefined
  }
  if (Array.isArray(node.items)) {
    node.prefixItems = node.items as Rule[]
    node.items = (node.additionalItems ?? true) as Rule
    delete node.additionalItems
  }
  for (const keyword of ['dependentSchemas', 'dependencies']) {
    if (!node[keyword]) continue
    for (const [key, need] of Object.entries(node[keyword])) {
      const then = Array.isArray(need) ? { required: need as string[] } : (need as Rule)
      ;(node.allOf ??= []).push({ if: { type: 'object', required: [key] }, then })
    }
    Reflect.deleteProperty(node, keyword)
  }
}
