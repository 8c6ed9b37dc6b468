import { namesKey, TAKES_MORE, type Rule, type RuleNode } from './rules.js'

/** One way through a schema's unions: the rules that then all apply to a value. */
export type Branch = RuleNode[]

/** Whether a branch of a union is still possible, going by this rule of it. */
export type Possible = (node: RuleNode) => boolean

/** Unions side by side multiply. Past this many ways, nothing is said about the value. */
const MOST_BRANCHES = 1000

/**
 * The branches in which `value` has the right type, and the right constant if there is one.
 * Each of `choices` is a list of rules that apply together. It gives nothing if there are too many.
 */
export function branchesFor(
  choices: Rule[][],
  value: unknown,
  possible: Possible = () => true,
): Branch[] | undefined {
  let overflowed = false as boolean
  const extend = (branches: Branch[], rule: Rule, chosen: boolean): Branch[] => {
    if (typeof rule === 'boolean' || branches.length === 0) return rule ? branches : []
    if (!rule[TAKES_MORE] && !(isOfKind(rule, value) && (!chosen || possible(rule)))) return []
    const done = branches.filter((branch) => branch.includes(rule))
    let open = branches.filter((branch) => !branch.includes(rule)).map((was) => [...was, rule])
    for (const part of rule.allOf ?? []) open = extend(open, part, chosen)
    const outcomes = rule.if === undefined ? undefined : [rule.then ?? true, rule.else ?? true]
    for (const union of [rule.anyOf, rule.oneOf, outcomes]) {
      if (union) open = union.flatMap((option) => extend(open, option, true))
      if ((overflowed ||= open.length > MOST_BRANCHES)) return []
    }
    return [...done, ...open]
  }
  const branches = choices.flatMap((rules) =>
    rules.reduce<Branch[]>((open, rule) => extend(open, rule, choices.length > 1), [[]]),
  )
  return overflowed ? undefined : branches
}

/** Leaves out lists that repeat another. In a recursive union, they would double at each level. */
export function distinct(choices: Rule[][]): Rule[][] {
  if (choices.length < 2) return choices
  const ids = new Map<Rule, number>()
  const idOf = (rule: Rule) => ids.get(rule) ?? ids.set(rule, ids.size).size - 1
  return [...new Map(choices.map((rules) => [rules.map(idOf).join(), rules])).values()]
}

/** Whether `node` insists on `key`. */
export function requires(node: RuleNode, key: string): boolean {
  return Array.isArray(node.required) && node.required.includes(key)
}

const tags = new WeakMap<RuleNode, [string, unknown[]][]>()

/** The keys that tell `node` from the other options of a union, each with its few values. */
export function tagsOf(node: RuleNode): [string, unknown[]][] {
  let found = tags.get(node)
  if (!found) {
    found = Object.entries(node.properties ?? {}).flatMap(([key, rule]) => {
      const values = typeof rule === 'object' && !rule[TAKES_MORE] && constantsOf(rule)
      return values && !values.some(isContainer) ? [[key, values] as [string, unknown[]]] : []
    })
    tags.set(node, found)
  }
  return found
}

/** Whether some rule of `branch` names `key`, and none insists on it. */
export function isOptionalIn(branch: Branch, key: string): boolean {
  return branch.some((node) => namesKey(node, key)) && !branch.some((node) => requires(node, key))
}

/** Whether `value` is an array or an object. */
export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}

/** The few values that `node` allows, if it lists them. */
export function constantsOf(node: RuleNode): unknown[] | undefined {
  return node.const === undefined ? node.enum : [node.const]
}

/** JSON Schema's name for the type of `value`. */
export function kindOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value
}

/** Whether `node` allows the type of `value`. */
export function hasType({ type }: RuleNode, value: unknown): boolean {
  const kind = kindOf(value)
  const fits = (name: string) => name === kind || (name === 'integer' && Number.isInteger(value))
  return !type || (Array.isArray(type) ? type.some(fits) : fits(type))
}

function isOfKind(node: RuleNode, value: unknown): boolean {
  if (!hasType(node, value)) return false
  const constants = constantsOf(node)
  return (
    !constants || (isContainer(value) ? constants.some(isContainer) : constants.includes(value))
  )
}
