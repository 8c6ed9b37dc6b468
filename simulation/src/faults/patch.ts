// Finds the code that a fault changes, in whichever file it is. Layout does not count, and one of
// its names may have changed.

import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Patch } from '../bundle.js'
import type { Fault } from './faults.js'

const PACKAGES = ['tool-context', 'hooks', 'runner', 'threads', 'ai-sdk', 'openai-agents']

/** The text of each source file that the simulation plays, by its path. */
export async function readSources(): Promise<Map<string, string>> {
  const sources = new Map<string, string>()
  for (const name of PACKAGES) {
    const folder = fileURLToPath(new URL(`../../../packages/${name}/src`, import.meta.url))
    for (const file of await readdir(folder, { recursive: true })) {
      const path = join(folder, file)
      if (file.endsWith('.ts')) sources.set(path, await readFile(path, 'utf8'))
    }
  }
  return sources
}

/** Throws unless the fault's code stands in exactly one place. */
export function patchFor(
  fault: Pick<Fault, 'what' | 'code' | 'becomes'>,
  sources: Map<string, string>,
): Patch {
  const exact = patchesFor(fault, sources)
  const names = new Set(fault.code.match(/\w+/g))
  const found =
    exact.length > 0 ? exact : [...names].flatMap((name) => patchesFor(fault, sources, name))
  if (found.length === 1) return found[0] as Patch
  throw new Error(
    `The planted fault "${fault.what}" fits ${found.length} places in the source, and must fit one: ${fault.code}\n` +
      'In simulation/src/faults/faults.ts, quote the code that does this job now. Then run npm run test:faults.',
  )
}

function patchesFor(
  { code, becomes }: Pick<Fault, 'code' | 'becomes'>,
  sources: Map<string, string>,
  renamed?: string,
): Patch[] {
  const pattern = patternOf(code, renamed)
  return [...sources].flatMap(([path, source]) =>
    [...source.matchAll(pattern)].map(({ groups, indices }) => {
      const [from, to] = indices?.groups?.part ?? []
      const part = becomes.replace(/\w+/g, (name) =>
        name === renamed ? (groups?.name ?? name) : name,
      )
      return { path, contents: source.slice(0, from) + part + source.slice(to) }
    }),
  )
}

function patternOf(code: string, renamed: string | undefined): RegExp {
  const tokens = [...(code.match(/\w+|\S/g) ?? [])]
  const parts = tokens.map((token, at) => {
    if (token === '«') return '(?<part>'
    if (token === '»') return ')'
    if (token !== renamed) return /\w/.test(token) ? `\\b${token}\\b` : `\\${token}`
    return at === tokens.indexOf(token) ? '\\b(?<name>\\w+)\\b' : '\\k<name>\\b'
  })
  // The space around the marked part stays outside it, since a line break may end a statement.
  const spaced = parts.join('\\s*').replace('(?<part>\\s*', '(?<part>').replace('\\s*)', ')')
  return new RegExp(spaced, 'dg')
}
