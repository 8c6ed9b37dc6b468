import { readFileSync } from 'node:fs'
import { format } from 'prettier'
import { describe, expect, it } from 'vitest'
import { withReport } from '../src/page.js'
import { bareFetch } from '../src/runtimes/bare.js'
import { prepareRun } from '../src/runtimes/index.js'
import { scenarioOf, scenarios } from '../src/scenarios.js'
import { withServers } from '../src/server.js'

const page = readFileSync(new URL('../../docs/performance.md', import.meta.url), 'utf8')
const report = {
  rows: [{ work: 'a', target: 'at most 2×', measured: '3×', met: false }],
  tables: [{ caption: 'Times:', cells: [['x'], ['1']] }],
}

describe('the benchmark', () => {
  it.each([
    'traces',
    'latency',
    'waiting',
    'socket',
    'defer',
    'threads',
    'cpu',
    'growth',
    'load',
    'temporal',
    'parser',
  ])('rewrites only its %s part', async (name) => {
    const written = withReport(page, name, report)
    const outside = (text) => text.replace(new RegExp(`<!-- bench:${name} [^]*/bench:${name} `), '')
    expect(written).toMatch(/\| a +\| at most 2× \| 3× +\| no +\|/)
    expect(outside(written)).toBe(outside(page))
    expect(await format(written, { parser: 'markdown' })).toBe(written)
  })

  it('keeps details off the page, but never a missed target', () => {
    const row = (work, met) => ({ work, target: 'any', measured: 'any', met, detail: true })
    const tables = [{ caption: 'A long table:', cells: [['x'], ['1']], detail: true }]
    const rows = [row('a met target', true), row('a missed target', false)]
    const written = withReport('<!-- bench:a --><!-- /bench:a -->', 'a', { rows, tables })
    expect(written).toContain('a missed target')
    expect(written).not.toMatch(/a met target|A long table/)
  })

  it('computes the ideal times from the scripts', () => {
    expect(Object.values(scenarios).map(({ idealMs }) => idealMs)).toEqual([1600, 2720, 4410])
  })

  it('fails a run whose tool did not get all of its input', async () => {
    await withServers([{ scenario: { textSize: 100 }, paced: false }], async ([served]) => {
      const run = await prepareRun('bare fetch loop', served)
      await run()
      const [tool] = scenarioOf(served.scenario).tools
      const lazy = bareFetch(served.baseURL, [{ ...tool, perform: () => tool.perform(['less']) }])
      await expect(lazy()).rejects.toThrow('400')
    })
  })
})
