/** One target, and how it came out. */
export interface Row {
  work: string
  target: string
  measured: string
  met: boolean
  /** It goes on the page only if it is missed. */
  detail?: true
}

/** Figures under a caption. The first line of `cells` is the head. */
export interface Table {
  caption: string
  cells: string[][]
  /** It is printed, and does not go on the page. */
  detail?: true
}

/** What one part of the benchmark found. */
export interface Report {
  rows: Row[]
  tables: Table[]
  /** The text of an SVG file. */
  chart?: string
  /** Why nothing was measured. The page then keeps the figures that it has. */
  skipped?: string
}

/** Several reports as one. */
export function joinReports(reports: readonly Report[]): Report {
  return {
    rows: reports.flatMap(({ rows }) => rows),
    tables: reports.flatMap(({ tables }) => tables),
  }
}

export function times(ratio: number, digits = 2): string {
  return `${ratio.toFixed(digits)}×`
}

export function percent(share: number, digits = 0): string {
  return `${figure(share * 100, digits)}%`
}

export function figure(value: number, digits = 0): string {
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  })
}

export function targetCells(rows: readonly Row[]): string[][] {
  const lines = rows.map(({ work, target, measured, met }) => [
    work,
    target,
    measured,
    met ? 'yes' : 'no',
  ])
  return [['work', 'target', 'measured', 'met'], ...lines]
}

/** A Markdown table, padded so that it also reads well in a terminal. */
export function formatTable([head = [], ...lines]: readonly string[][]): string {
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...lines].map((line) => line[column]?.length ?? 0)),
  )
  const format = (line: string[]) =>
    `| ${widths.map((width, column) => (line[column] ?? '').padEnd(width)).join(' | ')} |`
  return [head, widths.map((width) => '-'.repeat(width)), ...lines].map(format).join('\n')
}

export function formatTables(tables: readonly Table[]): string {
  return tables.map(({ caption, cells }) => `${caption}\n\n${formatTable(cells)}`).join('\n\n')
}
