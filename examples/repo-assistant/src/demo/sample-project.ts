import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Project } from '../coder.js'
import { Folder } from '../folder.js'

const SLUG = `/** Makes a title into a part of a URL. */
export function slug(title) {
  return title.toLowerCase().replace(' ', '-')
}
`

const tests = (pauseMs: number) => `import { setTimeout as sleep } from 'node:timers/promises'
import { slug } from './slug.mjs'

const cases = [
  ['Tides', 'tides'],
  ['Low tide', 'low-tide'],
  ['The low tide', 'the-low-tide'],
  ['Ebb  and flow', 'ebb-and-flow'],
  [' Neap ', 'neap'],
  ['Tides 2', 'tides-2'],
]
let failed = 0
for (const [title, expected] of cases) {
  await sleep(${pauseMs}) // as if the tests were slow
  const ok = slug(title) === expected
  if (!ok) failed++
  console.log(ok ? 'ok  ' : 'FAIL', JSON.stringify(title), 'gives', slug(title))
}
console.log(cases.length - failed, 'passed,', failed, 'failed')
process.exitCode = failed ? 1 : 0
`

const check = (pauseMs: number) => `import { setTimeout as sleep } from 'node:timers/promises'
import { slug } from './slug.mjs'

await sleep(${pauseMs}) // as if the check were slow
process.exitCode = typeof slug('') === 'string' ? 0 : 1
`

/** Lends `work` a small project with a bug, in a temporary folder. Each test pauses for
 * `pauseMs`, and `check.mjs` for four times that. */
export async function withSampleProject<T>(
  pauseMs: number,
  work: (project: Project) => Promise<T>,
): Promise<T> {
  const root = await mkdtemp(join(tmpdir(), 'forerun-sample-'))
  try {
    await writeFile(join(root, 'slug.mjs'), SLUG)
    await writeFile(join(root, 'test.mjs'), tests(pauseMs))
    await writeFile(join(root, 'check.mjs'), check(4 * pauseMs))
    const folder = await Folder.open(root)
    return await work({ folder, testCommand: 'node test.mjs', shellTimeoutMs: 60_000 })
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 3 })
  }
}
