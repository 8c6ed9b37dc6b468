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

/** An issue of a value as a whole. */
export function issueOf(message: string): Issue {
  return { path: [], message }
}

/** The first `MOST_ISSUES` of them, each once. Several rules may find the same fault. */
export function distinctIssues(issues: Issue[]): Issue[] {
  if (issues.length < 2) return issues
  const byText = new Map(issues.map((issue) => [[...issue.path, issue.message].join('\0'), issue]))
  return [...byText.values()].slice(0, MOST_ISSUES)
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
