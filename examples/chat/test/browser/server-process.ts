import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import Database from 'libsql'
import { onTestFinished } from 'vitest'

const HELD = new URL('held-desk.ts', import.meta.url)
export const MAIN = new URL('../../src/server/main.ts', import.meta.url)

/** Starts a server in a process of its own, on a new database. */
export async function startServer({ entry = HELD, env = {}, holds = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-chat-'))
  const file = join(folder, 'chat.db')
  let child, exited, url

  async function start() {
    const PORT = url ? new URL(url).port : '0'
    child = fork(entry, {
      execArgv: ['--conditions=@forerun/source', '--import=tsx'],
      env: { PATH: process.env.PATH, PORT, CHAT_DB: file, HOLDS: JSON.stringify(holds), ...env },
      silent: true,
    })
    exited = once(child, 'close')
    let output = ''
    child.stderr.on('data', (text) => (output += text))
    url = await new Promise((resolve, reject) => {
      child.stdout.on('data', (text) => {
        const [, address] = /Open (\S+)\n/.exec((output += text)) ?? []
        if (address) resolve(address)
      })
      void exited.then(() => reject(new Error(output)))
    })
  }
  async function kill(signal = 'SIGKILL') {
    child.kill(signal)
    await exited
  }
  /** Replaces the holds: `{ step }` for the shop, and `{ words }` for the model. */
  async function hold(...latest) {
    holds = latest
    if (!child.connected) return
    child.send(holds)
    await once(child, 'message')
  }
  function rows(table) {
    const database = new Database(file, { timeout: 30_000 })
    try {
      return database.prepare(`select * from ${table}`).all()
    } finally {
      database.close()
    }
  }

  onTestFinished(async () => {
    await kill()
    rmSync(folder, { recursive: true })
  })
  await start()
  return { url, start, kill, hold, release: () => hold(), rows }
}
