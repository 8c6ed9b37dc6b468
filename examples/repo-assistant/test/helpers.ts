import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

/** A temporary folder that holds these files. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'repo-assistant-test-')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  return root
}

export const listing = (root) => readdirSync(root, { recursive: true }).sort()

/** Starts the program as `npm start` does when it is called from `cwd`. */
export function start(args, { cwd = folderWith(), env = {} } = {}) {
  const tmp = folderWith()
  const child = spawn(
    process.execPath,
    ['--conditions=@forerun/source', '--import', 'tsx', 'src/main.ts', ...args],
    {
      cwd: fileURLToPath(new URL('..', import.meta.url)),
      env: { INIT_CWD: cwd, TMPDIR: tmp, TSX_DISABLE_CACHE: '1', ...env },
    },
  )
  onTestFinished(() => void child.kill())
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  }
  const ended = once(child, 'close').then(([code]) => ({ code, tmp, ...output }))
  return { child, ended }
}
