import { formatTimeline, type RunResult } from '@forerun/runner'
import wrap from 'wrap-ansi'
import { columns, isTerminal, oneLine, paint, seconds } from './text.js'

const NAME_WIDTH = 12
/** What a timeline's labels and notes take beside its bars. */
const TIMELINE_MARGIN = 41
const COLOURS = { '▒': 'blue', '▓': 'yellow', '█': 'green', '×': 'red', '·': 'dim' } as const

/** Prints a title after an empty line. */
export function printHeading(title: string, aside?: string): void {
  console.log(`\n${paint('bold', title)}${aside ? paint('dim', ` (${aside})`) : ''}`)
}

/** Prints a name and its value. */
export function printFact(name: string, value: string): void {
  const width = isTerminal() ? Math.max(20, columns() - NAME_WIDTH) : Infinity
  const lines = wrap(oneLine(value), width).replaceAll('\n', `\n${' '.repeat(NAME_WIDTH)}`)
  console.log(paint('dim', `  ${name}`.padEnd(NAME_WIDTH)) + lines)
}

/** Prints both timelines to one scale, and what early start gained. */
export function printComparison(early: RunResult, waiting: RunResult, label: string): void {
  const scaleMs = Math.max(early.durationMs, waiting.durationMs)
  const width = Math.max(10, Math.min(72, columns() - TIMELINE_MARGIN))
  const draw = (title: string, result: RunResult, aside?: string) => {
    const lines = formatTimeline(result, { width, scaleMs }).split('\n')
    const footer = lines.pop() ?? ''
    printHeading(`${title}: ${seconds(result.durationMs)}`, aside)
    for (const line of lines) console.log(`  ${colour(line)}`)
    return footer
  }
  draw('Without early start', waiting, label)
  const footer = draw('With early start', early)
  console.log(`\n  ${colour(footer.replace(/^.* in all +/, ''))}`)
  printHeading(verdict(early, waiting))
}

function verdict(early: RunResult, waiting: RunResult): string {
  if (early.calls.length === 0) return 'The model called no tool, so there was nothing to gain.'
  const saved = waiting.durationMs - early.durationMs
  const share = saved / waiting.durationMs
  // Two runs differ by about this much anyway.
  if (saved < 50 || share < 0.02) return 'Early start gained nothing to speak of in this run.'
  return `Early start saved ${seconds(saved)} of ${seconds(waiting.durationMs)} (${Math.round(share * 100)}%).`
}

function colour(line: string): string {
  return line.replace(/([▒▓█×·])\1*/g, (marks, mark: keyof typeof COLOURS) =>
    paint(COLOURS[mark], marks),
  )
}
