import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { docPages, SAMPLE } from '../src/doc-pages.js'
import { root } from '../src/workspace.js'

test.each(docPages())('the links of $path lead somewhere', ({ path, text }) => {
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
