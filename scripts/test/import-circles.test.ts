import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { packagesOf } from '../src/workspace.js'

/** The files of one package that a file imports, for their types too. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/\.js$/, '.ts')))

function circlesIn(folder) {
  const circles = []
  const done = new Set()
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file])
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...path, file])
    done.add(file)
  }
  for (const name of readdirSync(folder, { recursive: true })) {
    if (name.endsWith('.ts')) visit(join(folder, name), [])
  }
  return circles.map((circle) => circle.map((file) => relative(folder, file)).join(' → '))
}

test.each(packagesOf())('$id has no import circle', ({ folder }) => {
  expect(circlesIn(join(folder, 'src'))).toEqual([])
})
