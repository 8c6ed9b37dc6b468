import { diffArrays } from 'diff'

const MAX_CHANGED_LINES = 2000

/** A line of a file, and the characters that end it. */
export interface Line {
  text: string
  end: string
}

/** What ends a line in this file, and the end of each line. A file may mix LF and CRLF. */
export function lineEndsOf(source: string): { pattern: RegExp; ends: string[] } {
  const hasOnlyCr = source.includes('\r') && !source.includes('\n')
  const pattern = hasOnlyCr ? /\r\n?|\n/g : /\r?\n/g
  return { pattern, ends: source.match(pattern) ?? [] }
}

/**
 * Joins the lines that take the place of `old`. A line that stays keeps its end. Any other gets that
 * of the line that it replaces, or else of the line above.
 */
export function withLineEndsOf(old: Line[], lines: string[]): string {
  const oldTexts = old.map(({ text }) => text)
  const changes = diffArrays(oldTexts, lines, { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { value: oldTexts, removed: true, added: false },
    { value: lines, removed: false, added: true },
  ]
  const ends: (string | undefined)[] = []
  let passed = 0
  let replaced: Line[] = []
  for (const { value, added, removed } of changes) {
    if (added) {
      const above = old[Math.max(passed - 1, 0)]
      for (const index of value.keys()) ends.push((replaced[index] ?? above)?.end)
    } else {
      const part = old.slice(passed, (passed += value.length))
      replaced = removed ? part : []
      if (!removed) for (const { end } of part) ends.push(end)
    }
  }
  return lines.reduce((joined, line, index) => joined + (ends[index - 1] ?? '\n') + line)
}
