import type { OutputUnit } from '@cfworker/json-schema'
import { unescapePointer } from './references.js'

/** One way in which a value breaks its schema. */
export interface Issue {
  path: string[]
  message: string
}

/** The value that a schema gives, or what is wrong. */
export type Verdict = { value: unknown; issues?: undefined } | { issues: Issue[] }

/** JSON Schema validation stops looking when it has found this many. */
export const MOST_ISSUES = 100

const ISSUES_SHOWN = 10

/** Keywords whose error only says that a subschema has one. */
const WRAPPERS = ['properties', 'additionalProperties', 'items', 'prefixItems', 'allOf']

/** Turns the library's errors into issues. `found` has those that stand behind an error's place. */
export function toIssues(errors: OutputUnit[], found?: Map<string, Issue[]>): Issue[] {
  const issues = new Map<string, Issue>()
  for (const unit of errors) {
    const { keyword, keywordLocation, instanceLocation, error } = unit
    if (WRAPPERS.includes(keyword) || isLoneOption(unit, errors)) continue
    const own = {
      path: instanceLocation.split('/').slice(1).map(unescapePointer),
      message: keyword === 'false' ? 'The schema does not allow this.' : error,
    }
    for (const issue of found?.get(keywordLocation) ?? [own]) {
      issues.set(`${issue.path.join('\0')}\0${issue.message}`, issue)
    }
    if (issues.size >= MOST_ISSUES) break
  }
  const all = [...issues.values()].slice(0, MOST_ISSUES)
  // If the options of a union all find one and the same fault, that says it all.
  const union = errors.find(({ keyword }) => keyword === 'anyOf')?.error
  return all.length === 2 && all[0]?.message === union ? all.slice(1) : all
}

/** A union that came down to one option has nothing to add to what that option says. */
function isLoneOption(
  { keyword, keywordLocation: place }: OutputUnit,
  errors: OutputUnit[],
): boolean {
  const failed = (at: number) =>
    errors.some(({ keywordLocation }) => keywordLocation.startsWith(`${place}/${at}/`))
  return (keyword === 'anyOf' || keyword === 'oneOf') && failed(0) && !failed(1)
}

/** The first few issues, as one sentence for the model. */
export function describeIssues(issues: Issue[]): string {
  const shown = issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
  const more = issues.length - ISSUES_SHOWN
  if (more > 0) shown.push(`and ${issues.length === MOST_ISSUES ? 'at least ' : ''}${more} more`)
  return shown.join('; ')
}
