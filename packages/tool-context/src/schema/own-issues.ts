// The keywords that are about a value itself, and hold no other schema.

import { comparableJson } from '../util/json.js'
import { constantsOf, hasType, isContainer, kindOf } from './branches.js'
import { issueOf, type Issue } from './issues.js'
import { PATTERN, type RuleNode } from './rules.js'

/** What is wrong with `value`, whatever its members are. */
export function ownIssues(rule: RuleNode, value: unknown): Issue[] {
  const expected: string[] = []
  if (!hasType(rule, value)) {
    expected.push(`"${[rule.type].flat().join('" or "')}", not "${kindOf(value)}"`)
  }
  for (const allowed of [constantsOf(rule), rule.enum]) {
    if (!allowed || isAmong(value, allowed)) continue
    expected.push(allowed.map((constant) => JSON.stringify(constant)).join(' or '))
    break
  }
  if (typeof value === 'number') expected.push(...ofNumber(rule, value))
  else if (typeof value === 'string') expected.push(...ofString(rule, value))
  else if (Array.isArray(value)) {
    expected.push(...ofCount(value.length, 'items', rule.minItems, rule.maxItems))
  } else if (isContainer(value)) expected.push(...ofObject(rule, value))
  return expected.map((what) => issueOf(`Expected ${what}.`))
}

/** What a rule expects of a count that is out of its range. */
export function ofCount(count: number, unit: string, least = 0, most = Infinity): string[] {
  if (count < least) return [`at least ${least} ${unit}, not ${count}`]
  return count > most ? [`at most ${most} ${unit}, not ${count}`] : []
}

function isAmong(value: unknown, constants: unknown[]): boolean {
  if (!isContainer(value)) return constants.includes(value)
  const containers = constants.filter(isContainer)
  return containers.length > 0 && containers.map(comparableJson).includes(comparableJson(value))
}

function ofNumber(rule: RuleNode, value: number): string[] {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = rule
  const expected: string[] = []
  if (minimum !== undefined && value < minimum) expected.push(`at least ${minimum}`)
  if (maximum !== undefined && value > maximum) expected.push(`at most ${maximum}`)
  if (above !== undefined && value <= above) expected.push(`more than ${above}`)
  if (below !== undefined && value >= below) expected.push(`less than ${below}`)
  if (multipleOf !== undefined && !isMultiple(value, multipleOf)) {
    expected.push(`a multiple of ${multipleOf}`)
  }
  return expected
}

/** In binary, 19.99 / 0.01 is not quite whole, so the last digits of a quotient do not count. */
function isMultiple(value: number, step: number): boolean {
  if (Number.isInteger(step)) return value % step === 0
  return Number.isInteger(Number((value / step).toPrecision(15)))
}

function ofString({ minLength, maxLength, [PATTERN]: pattern }: RuleNode, value: string): string[] {
  const isCounted = (minLength ?? maxLength) !== undefined
  const expected = isCounted ? ofCount(lengthOf(value), 'characters', minLength, maxLength) : []
  if (pattern && !pattern.test(value)) expected.push(`a match of the pattern ${String(pattern)}`)
  return expected
}

/** JSON Schema counts a surrogate pair as one character. */
function lengthOf(text: string): number {
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, '_').length
}

function ofObject(rule: RuleNode, value: object): string[] {
  const needed = Object.entries(rule.dependentRequired ?? {})
    .flatMap(([key, others]) => (Object.hasOwn(value, key) ? others : []))
    .concat(Array.isArray(rule.required) ? rule.required : [])
  return [
    ...needed.filter((key) => !Object.hasOwn(value, key)).map((key) => `the field "${key}"`),
    ...ofCount(Object.keys(value).length, 'fields', rule.minProperties, rule.maxProperties),
  ]
}
