import { execFile } from 'node:child_process'
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { Folder } from './folder.js'

/** Elsewhere git would show a repository around the folder, or obey a config that an edit made. */
export async function isTopOfRepository({ root }: Folder): Promise<boolean> {
  const isFile = async (path: string) =>
    (await stat(path).catch(() => undefined))?.isFile() === true
  // In a linked worktree, `.git` is a file.
  return (await isFile(join(root, '.git'))) || isFile(join(root, '.git', 'HEAD'))
}

/** The paths that a git command with `-z` prints. It gives nothing if git cannot tell. */
export async function pathsFromGit(folder: Folder, args: string[]): Promise<string[] | undefined> {
  if (!(await isTopOfRepository(folder))) return undefined
  const options = { cwd: folder.root, maxBuffer: Infinity }
  return promisify(execFile)('git', ['--no-optional-locks', ...args], options).then(
    ({ stdout }) => stdout.split('\0').slice(0, -1),
    () => undefined,
  )
}
