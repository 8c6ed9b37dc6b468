import { structuredPatch } from 'diff'
import { count } from './shared.js'

const MAX_DIFF_LINES = 2000
const SHOWN_CHARACTERS = 160
const SHOWN_BEFORE_CHANGE = 40

/** A change as the lines of a unified diff, and in a few words. Long lines are shortened. */
export function describeChange(before: string, after: string): { diff: string[]; note: string } {
  const options = { context: 2, maxEditLength: MAX_DIFF_LINES }
  const patch = structuredPatch('', '', before, after, '', '', options)
  if (!patch) return { diff: [], note: `over ${count(MAX_DIFF_LINES, 'line')} changed` }
  const diff = patch.hunks.flatMap(({ newStart, lines }) => [
    `@@ line ${newStart}`,
    ...shortened(lines),
  ])
  const note = `+${marked('+', diff).length} -${marked('-', diff).length} lines`
  return { diff, note }
}

function marked(mark: string, lines: string[]): string[] {
  return lines.filter((line) => line.startsWith(mark))
}

/** The nth removed line and the nth added one are both shown where they begin to differ. */
function shortened(hunk: string[]): string[] {
  const counterparts = new Map([
    ['-', marked('+', hunk)],
    ['+', marked('-', hunk)],
  ])
  return hunk.map((line) => {
    const mark = line.charAt(0)
    const counterpart = counterparts.get(mark)?.shift() ?? ''
    return mark + excerpt(line.slice(1), counterpart.slice(1))
  })
}

function excerpt(text: string, counterpart: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text
  let same = 0
  while (same < text.length && text[same] === counterpart[same]) same++
  const start = Math.max(0, same - SHOWN_BEFORE_CHANGE)
  const end = start + SHOWN_CHARACTERS
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`
}
