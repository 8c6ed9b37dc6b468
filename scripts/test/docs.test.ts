import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { exec, root } from '../src/workspace.js'

const inside = (folder) => readdirSync(join(root, folder)).map((name) => join(folder, name))
const pages = [
  ...['README.md', 'CONTRIBUTING.md', 'bench/README.md', 'conformance/README.md'],
  ...inside('docs').filter((path) => path.endsWith('.md')),
  ...[...inside('packages'), ...inside('examples')].map((folder) => join(folder, 'README.md')),
]
  .filter((path) => existsSync(join(root, path)))
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }))

// A comment right above a sample declares what the sample takes for granted.
const SAMPLE = /(?:<!-- setup:((?:(?!-->)[^])*)-->\s*)?^ *```ts\n([^]*?)^ *```$/gm

test('every code sample type-checks', { timeout: 180_000 }, async () => {
  const folder = join(root, 'scripts/.tmp/samples')
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const { path, text } of pages) {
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

test.each(pages)('the links of $path lead somewhere', ({ path, text }) => {
  const links = [...text.replace(SAMPLE, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(root, dirname(path), file) : join(root, path)
    if (!existsSync(target)) return true
    if (!anchor) return false
    const headings = [...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)]
    return !headings.some(
      ([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-') === anchor,
    )
  })
  expect(broken.map(([link]) => link)).toEqual([])
})
