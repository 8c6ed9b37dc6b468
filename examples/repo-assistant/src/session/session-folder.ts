import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'

/** Where a project's conversations are kept by default: outside the project, so no tool reaches them. */
export function defaultSessionFolder(project: string): string {
  const state = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state')
  const hash = createHash('sha256').update(project).digest('hex').slice(0, 8)
  return join(state, 'forerun-assistant', `${basename(project)}-${hash}`)
}

/**
 * The file of the latest conversation, or of a new one. Each has a database of its own, because
 * a process takes up every unfinished task in its database, also one that the user has left behind.
 */
export function databaseIn(folder: string, isNew: boolean): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const numbers = readdirSync(folder).map((name) => /^conversation-(\d+)\.db$/.exec(name)?.[1])
  const latest = numbers.reduce((most, number) => Math.max(most, Number(number ?? 0)), 0)
  const path = join(folder, `conversation-${isNew ? latest + 1 : Math.max(latest, 1)}.db`)
  // SQLite would let other users read it.
  appendFileSync(path, '', { mode: 0o600 })
  return path
}

/** The error for a file that cannot be used, with the way out. */
export function unusable(path: string, cause: unknown): Error {
  const problem = `${path}: ${(cause as Error).message.replace(/\.$/, '')}`
  const advice = 'With --new, it is set aside and a new conversation begins.'
  return new Error(`Cannot go on from ${problem}. ${advice}`, { cause })
}
