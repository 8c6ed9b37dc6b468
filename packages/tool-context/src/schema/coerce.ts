import {
  getOwn,
  isPlainObject,
  MAX_DEPTH,
  nestsDeeperThan,
  parseJson,
  setOwn,
} from '../util/json.js'
import {
  branchesFor,
  constantsOf,
  distinct,
  isContainer,
  isOptionalIn,
  requires,
  tagsOf,
  type Branch,
} from './branches.js'
import { IN_PLACE, subschemas } from './keywords.js'
import { rulesAt, TAKES_MORE, type Rule, type RuleNode } from './rules.js'

/** What may be mended: any value in another form, or only the letter case of a listed value. */
export type Mending = 'form' | 'case'

/**
 * Takes the one meaning that the schema leaves for a value that it does not allow as written.
 * `depth` counts the containers around it. What needs no change is given back itself.
 */
export function coerce(
  choices: Rule[][],
  value: unknown,
  depth = 0,
  mending: Mending = 'form',
): unknown {
  const branches = branchesOf(choices, value)
  if (!branches || branches.some(takesAnything)) return value
  if (branches.length === 0) {
    const respelt = respell(choices, value)
    if (respelt !== undefined || mending === 'case') return respelt ?? value
    const decoded = decode(value)
    if (decoded === undefined || nestsDeeperThan(decoded, MAX_DEPTH - depth)) return value
    return branchesOf(choices, decoded)?.length ? coerce(choices, decoded, depth) : value
  }
  if (!isContainer(value)) return value
  const result = Array.isArray(value) ? [] : {}
  let changed = false
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const taken = coerceAt(branches, key, item, depth + 1, mending)
    changed ||= taken !== item
    if (Array.isArray(result)) result.push(taken)
    else if (taken !== undefined) setOwn(result, key as string, taken)
  }
  return changed ? result : value
}

/** `coerce` for one member of a container. It gives nothing for a `null` that means "left out". */
export function coerceAt(
  parent: Branch[],
  key: string | number,
  value: unknown,
  depth: number,
  mending: Mending = 'form',
): unknown {
  if (parent.some(takesAnything)) return value
  const choices = choicesAt(parent, key)
  if (value !== null || typeof key === 'number' || mending === 'case') {
    return coerce(choices, value, depth, mending)
  }
  const refused = branchesFor(choices, null)?.length === 0
  return refused && parent.some((branch) => isOptionalIn(branch, key)) ? undefined : null
}

/** What each of the branches asks of one member. */
export function choicesAt(branches: Branch[], key: string | number): Rule[][] {
  const rulesOf = (branch: Branch) =>
    ([] as Rule[]).concat(...branch.map((node) => rulesAt(node, key)))
  return distinct(branches.map(rulesOf))
}

/** Whether the tags that `read` finds are those of `node`, as written or once coerced. */
export function tagsMayAgree(node: RuleNode, read: (key: string) => unknown): boolean {
  return tagsOf(node).every(([key, values]) => {
    const tag = read(key)
    if (tag === undefined || values.includes(tag)) return true
    if (tag === null) return !requires(node, key)
    return values.includes(decode(tag)) || values.some((value) => hasSameLetters(value, tag))
  })
}

function branchesOf(choices: Rule[][], value: unknown): Branch[] | undefined {
  if (!isPlainObject(value)) return branchesFor(choices, value)
  return branchesFor(
    choices,
    value,
    (node) =>
      (!Array.isArray(node.required) || node.required.every((key) => Object.hasOwn(value, key))) &&
      tagsMayAgree(node, (key) => getOwn(value, key)),
  )
}

function takesAnything(branch: Branch): boolean {
  return branch.length === 0 || branch.some((node) => node[TAKES_MORE])
}

/** The one listed value that differs from `text` only in case. Claude may write that, even when strict. */
function respell(choices: Rule[][], text: unknown): unknown {
  if (typeof text !== 'string') return undefined
  const nodes = new Set(choices.flat().filter((rule) => typeof rule === 'object'))
  for (const node of nodes) for (const part of subschemas(node, IN_PLACE)) nodes.add(part)
  const listed = new Set([...nodes].flatMap((node) => constantsOf(node) ?? []))
  const meant = [...listed].filter(
    (value) => hasSameLetters(value, text) && branchesFor(choices, value)?.length,
  )
  return meant.length === 1 ? meant[0] : undefined
}

function hasSameLetters(one: unknown, other: unknown): boolean {
  return (
    typeof one === 'string' &&
    typeof other === 'string' &&
    one.toLowerCase() === other.toLowerCase()
  )
}

/** The value that a string holds as whole JSON, unless that is a string again. */
function decode(text: unknown): unknown {
  if (typeof text !== 'string') return undefined
  const value = parseJson(text)
  if (typeof value !== 'number') return typeof value === 'string' ? undefined : value
  // A long id is in quotes because a number would lose its last digits.
  const rounded = /^\s*-?\d+\s*$/.test(text) && !Number.isSafeInteger(value)
  return rounded || !Number.isFinite(value) ? undefined : value
}
