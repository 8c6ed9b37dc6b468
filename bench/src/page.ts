import { cpus } from 'node:os'
import { formatTable, formatTables, targetCells, type Report } from './report.js'

/** Puts a report between the `bench:NAME` markers of a page, and leaves the rest as it is. */
export function withReport(page: string, name: string, { rows, tables }: Report): string {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`]
  const [start, end] = [page.indexOf(open), page.indexOf(close)]
  if (start < 0 || end < start) throw new Error(`The page lacks the markers ${open} and ${close}`)
  const shown = rows.filter(({ detail, met }) => !detail || !met)
  const blocks = [
    formatTables(tables.filter(({ detail }) => !detail)),
    shown.length > 0 && formatTable(targetCells(shown)),
    `_\`${name}\` on ${machine()}._`,
  ]
  return [page.slice(0, start) + open, ...blocks.filter(Boolean), page.slice(end)].join('\n\n')
}

export function machine(): string {
  const model = cpus()[0]?.model.trim().replace(/\s+/g, ' ') ?? 'unknown'
  return `Node ${process.version}, ${process.platform}-${process.arch}, ${cpus().length} cores (${model})`
}
