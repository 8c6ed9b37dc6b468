// General validators try every option of a union to its full depth, which is exponential on a
// recursive one, and cannot be asked about one rule by itself, as a field that still streams needs.

import { copy, isPlainObject, type JsonObject } from '../util/json.js'
import { isContainer, tagsOf } from './branches.js'
import { distinctIssues, issueOf, type Issue } from './issues.js'
import { memberIssues, type Judge } from './members.js'
import { setNotesAside } from './notes.js'
import { ownIssues } from './own-issues.js'
import { readPattern } from './patterns.js'
import { toRules, type Rule, type RuleNode } from './rules.js'

const FORBIDDEN = [issueOf('The schema does not allow this.')]

/** Validates against a JSON Schema, or any rule in it. */
export class JsonValidator {
  readonly root: RuleNode

  /** With `patterns: false`, every pattern is a note. */
  constructor(schema: JsonObject, { patterns = true } = {}) {
    this.root = copy(schema)
    setNotesAside(toRules(this.root), patterns ? readPattern : () => undefined)
  }

  /** What is wrong with `value`, up to `MOST_ISSUES` things. */
  issues(value: unknown, rule: Rule = this.root): Issue[] {
    return newJudge()(value, rule)
  }
}

/** A judge for one value. It remembers its verdicts on the arrays and objects in it. */
function newJudge(): Judge {
  const verdicts = new Map<unknown, Map<RuleNode, Issue[]>>()
  return function judge(value, rule) {
    if (typeof rule === 'boolean') return rule ? [] : FORBIDDEN
    if (rule.$ref) throw new Error(`The schema refers to "${rule.$ref}", which is not there.`)
    const known = verdicts.get(value)?.get(rule)
    if (known) return known
    const issues = ownIssues(rule, value)
    if (isContainer(value)) issues.push(...memberIssues(rule, value, judge))
    // Only a rule that leads to others can be reached along more and more ways.
    const link = rule.allOf ?? rule.anyOf ?? rule.oneOf ?? rule.not ?? rule.if
    if (link === undefined) return distinctIssues(issues)
    const all = distinctIssues([...issues, ...linkedIssues(rule, value, judge)])
    if (isContainer(value)) {
      verdicts.set(value, (verdicts.get(value) ?? new Map<RuleNode, Issue[]>()).set(rule, all))
    }
    return all
  }
}

/** What is wrong by the rules that `rule` leads to for the same value. */
function linkedIssues(rule: RuleNode, value: unknown, judge: Judge): Issue[] {
  const issues: Issue[] = []
  for (const part of rule.allOf ?? []) issues.push(...judge(value, part))
  if (rule.anyOf) issues.push(...unionIssues(rule.anyOf, 'any', value, judge))
  if (rule.oneOf) issues.push(...unionIssues(rule.oneOf, 'one', value, judge))
  if (rule.not !== undefined && judge(value, rule.not).length === 0) issues.push(...FORBIDDEN)
  if (rule.if !== undefined) {
    const outcome = judge(value, rule.if).length === 0 ? rule.then : rule.else
    issues.push(...judge(value, outcome ?? true))
  }
  return issues
}

function unionIssues(union: Rule[], need: 'any' | 'one', value: unknown, judge: Judge): Issue[] {
  const failures: Issue[][] = []
  let fitting = 0
  for (const option of meant(union, value)) {
    const issues = judge(value, option)
    if (issues.length > 0) failures.push(issues)
    else if (need === 'any') return []
    else fitting++
  }
  if (fitting === 1) return []
  if (fitting > 1) return [issueOf(`Expected a fit with one option, but ${fitting} of them fit.`)]
  const issues = distinctIssues(failures.flat())
  // With one option, or one fault that all options find, there is no choice to explain.
  if (failures.length === 1 || issues.length === 1) return issues
  return [issueOf('None of the options fits.'), ...issues]
}

/** The options of a union that the value's tags point to. If none do, all have their say. */
function meant(options: Rule[], value: unknown): Rule[] {
  if (!isPlainObject(value)) return options
  const agrees = (rule: Rule): boolean =>
    typeof rule === 'boolean' ||
    (tagsOf(rule).every(([key, tags]) => !Object.hasOwn(value, key) || tags.includes(value[key])) &&
      (rule.allOf ?? []).every(agrees))
  const left = options.filter(agrees)
  return left.length > 0 ? left : options
}
