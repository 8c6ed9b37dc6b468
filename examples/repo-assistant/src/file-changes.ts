import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { Folder } from './folder.js'
import { pathsFromGit } from './git.js'

const NOT_IGNORED = ['ls-files', '-z', '--cached', '--others', '--exclude-standard']

/** A text that changes when a file is saved, or a folder gains or loses one. */
export async function stampOf(folder: Folder, path: string): Promise<string | undefined> {
  const found = await stat(resolve(folder.root, path)).catch(() => undefined)
  return found && `${found.size} ${found.ctimeMs}`
}

/** Gives a function that lists the files which have been changed, removed or added since now. */
export async function trackChanges(folder: Folder): Promise<() => Promise<string[]>> {
  const before = await stampsOfAll(folder)
  return async () => {
    const after = await stampsOfAll(folder)
    const paths = new Set([...before.keys(), ...after.keys()])
    return [...paths].filter((path) => before.get(path) !== after.get(path))
  }
}

async function stampsOfAll(folder: Folder): Promise<Map<string, string | undefined>> {
  const stamps = new Map<string, string | undefined>()
  // What git ignores is mostly the output of builds and tests.
  for await (const path of (await pathsFromGit(folder, NOT_IGNORED)) ?? folder.files()) {
    if (folder.reaches(path)) stamps.set(path, await stampOf(folder, path))
  }
  return stamps
}
