import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { entryPoints, writeReport } from '../src/api-reports.js'
import { root } from '../src/workspace.js'

test.each(entryPoints())('the API report of $report is current', (entry) => {
  const read = (folder) => readFileSync(join(root, folder, `${entry.report}.api.md`), 'utf8')
  writeReport(entry, join(root, 'scripts/.tmp/api-now'))
  expect(read('scripts/.tmp/api-now'), 'If the change is meant, run: npm run api').toBe(read('api'))
})
