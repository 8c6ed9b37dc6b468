import { match } from 'node:assert'
import { readFile, writeFile } from 'node:fs/promises'
import { benchmarkCpu } from './cpu/index.js'
import { benchmarkGrowth } from './growth/index.js'
import { benchmarkLatency } from './latency/index.js'
import { benchmarkLoad } from './load/index.js'
import { machine, withReport } from './page.js'
import { benchmarkParser } from './parser/index.js'
import { formatTable, formatTables, targetCells, type Report, type Row } from './report.js'
import { benchmarkTemporal } from './temporal/index.js'
import { benchmarkThreads } from './threads/index.js'
import { benchmarkTraces } from './traces/index.js'
import { benchmarkDefer } from './waiting/defer.js'
import { benchmarkWaiting } from './waiting/index.js'
import { benchmarkSocket } from './waiting/socket.js'

const PARTS = new Map<string, () => Promise<Report>>([
  ['traces', benchmarkTraces],
  ['latency', benchmarkLatency],
  ['waiting', benchmarkWaiting],
  ['socket', benchmarkSocket],
  ['defer', benchmarkDefer],
  ['threads', benchmarkThreads],
  ['temporal', benchmarkTemporal],
  ['cpu', benchmarkCpu],
  ['growth', benchmarkGrowth],
  ['load', benchmarkLoad],
  ['parser', benchmarkParser],
])
const USAGE = `Usage: npm run bench -- [PART...] [--write]

  PART     ${[...PARTS.keys()].join(', ')}; all of them by default
  --write  put the figures into docs/performance.md, and draw its chart`
const docs = (file: string) => new URL(`../../docs/${file}`, import.meta.url)

const args = process.argv.slice(2).filter((arg) => arg !== '--')
const names = args.filter((arg) => arg !== '--write')
const unknown = names.find((name) => !PARTS.has(name))
if (unknown !== undefined) {
  const help = unknown === '--help' || unknown === '-h'
  if (help) console.log(USAGE)
  else console.error(`Unknown part or option ${JSON.stringify(unknown)}.\n\n${USAGE}`)
  process.exit(help ? 0 : 2)
}

// The figures are those of the built packages, in this process and in its workers.
match(import.meta.resolve('@forerun/runner'), /dist\/index\.js$/)
console.log(`${machine()}. The model is a script on this machine.`)
const rows: Row[] = []
for (const [name, benchmark] of PARTS) {
  if (names.length > 0 && !names.includes(name)) continue
  console.log(`\n## ${name}\n`)
  const startedAt = performance.now()
  try {
    await show(name, await benchmark())
  } catch (error) {
    // The other parts take minutes, and are still worth having.
    console.error(`The part ${name} failed:`, error)
    process.exitCode = 1
  }
  console.log(`\nThis part took ${Math.round((performance.now() - startedAt) / 1000)} s.`)
}
if (rows.length > 0) console.log(`\n## targets\n\n${formatTable(targetCells(rows))}`)

async function show(name: string, report: Report): Promise<void> {
  if (report.skipped) {
    console.log(`Skipped: ${report.skipped}`)
    return
  }
  console.log(formatTables(report.tables))
  rows.push(...report.rows)
  if (!args.includes('--write')) return
  const page = docs('performance.md')
  await writeFile(page, withReport(await readFile(page, 'utf8'), name, report))
  if (report.chart) await writeFile(docs(`${name}.svg`), report.chart)
}
