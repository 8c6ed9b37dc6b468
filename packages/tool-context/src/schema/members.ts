import { comparableJson } from '../util/json.js'
import { issueOf, MOST_ISSUES, type Issue } from './issues.js'
import { ofCount } from './own-issues.js'
import { rulesAt, type Rule, type RuleNode } from './rules.js'

/** Validates one value against one rule. */
export type Judge = (value: unknown, rule: Rule) => Issue[]

/** What is wrong with the members of an array or object, by the rules that `node` has for them. */
export function memberIssues(node: RuleNode, value: object, judge: Judge): Issue[] {
  const isList = Array.isArray(value)
  const issues = isList ? listIssues(node, value, judge) : []
  const members = value as Record<string | number, unknown>
  const rest = node[isList ? 'unevaluatedItems' : 'unevaluatedProperties']
  const isEvaluated = rest === undefined ? undefined : evaluatedBy(node, value, judge)
  for (const key of isList ? value.keys() : Object.keys(value)) {
    const member = members[key]
    for (const rule of rulesAt(node, key)) addBelow(issues, key, judge(member, rule))
    if (isEvaluated?.(key, member) === false) addBelow(issues, key, judge(member, rest ?? true))
    if (!isList && node.propertyNames !== undefined) {
      addBelow(issues, key, judge(key, node.propertyNames), 'As a key: ')
    }
    if (issues.length >= MOST_ISSUES) break
  }
  return issues
}

function listIssues(node: RuleNode, items: unknown[], judge: Judge): Issue[] {
  const { contains, minContains = 1, maxContains, uniqueItems } = node
  const issues = uniqueItems ? repeatIn(items) : []
  if (contains === undefined) return issues
  const count = items.filter((item) => judge(item, contains).length === 0).length
  const expected = ofCount(count, 'items that fit "contains"', minContains, maxContains)
  return [...issues, ...expected.map((what) => issueOf(`Expected ${what}.`))]
}

/** A member is evaluated if `root`, or a rule that it leads to and that holds, has a rule for it. */
function evaluatedBy(root: RuleNode, value: object, judge: Judge) {
  const holds = (rule: Rule, subject: unknown = value) => judge(subject, rule).length === 0
  const nodes = new Set([root])
  for (const node of nodes) {
    const options = [...(node.anyOf ?? []), ...(node.oneOf ?? [])].filter((rule) => holds(rule))
    const outcome = node.if === undefined ? [] : holds(node.if) ? [node.if, node.then] : [node.else]
    for (const rule of [...(node.allOf ?? []), ...options, ...outcome]) {
      if (typeof rule === 'object') nodes.add(rule)
    }
  }
  const rest = Array.isArray(value) ? 'unevaluatedItems' : 'unevaluatedProperties'
  return (key: string | number, member: unknown) =>
    [...nodes].some(
      (node) =>
        rulesAt(node, key).length > 0 ||
        (node !== root && node[rest] !== undefined) ||
        (typeof key === 'number' && node.contains !== undefined && holds(node.contains, member)),
    )
}

function addBelow(issues: Issue[], key: string | number, below: Issue[], prefix = ''): void {
  for (const { path, message } of below) {
    issues.push({ path: [String(key), ...path], message: prefix + message })
  }
}

/** By text, since comparing every pair would be quadratic. */
function repeatIn(items: unknown[]): Issue[] {
  const firstAt = new Map<string, number>()
  for (const [at, item] of items.entries()) {
    const text = comparableJson(item)
    const first = firstAt.get(text)
    if (first !== undefined) {
      return [issueOf(`Duplicate items at indexes ${first} and ${at}.`)]
    }
    firstAt.set(text, at)
  }
  return []
}
