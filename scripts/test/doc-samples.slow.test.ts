import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { docPages, SAMPLE } from '../src/doc-pages.js'
import { exec, root } from '../src/workspace.js'

test('every code sample type-checks', { timeout: 180_000 }, async () => {
  const folder = join(root, 'scripts/.tmp/samples')
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const { path, text } of docPages()) {
    for (const { 1: setup = '', 2: code, index } of text.matchAll(SAMPLE)) {
      const name = `${path.replace(/\W/g, '_')}_line_${text.slice(0, index).split('\n').length}.ts`
      writeFileSync(join(folder, name), `${setup}\n${code}\nexport {}\n`)
    }
  }
  expect(readdirSync(folder).length).toBeGreaterThan(20)
  const config = {
    extends: '../../../tsconfig.base.json',
    compilerOptions: { customConditions: [] },
  }
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config))
  expect(await exec(join(root, 'node_modules/.bin/tsc'), ['-p', folder])).toBe('')
})
