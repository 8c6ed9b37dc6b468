import { fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

/** Real processes on one database: `{ url, prefix }` for PostgreSQL, or nothing for a SQLite file. */
export function cluster(database = undefined, leaseMs = 1500) {
  const folder = mkdtempSync(join(tmpdir(), 'forerun-threads-'))
  const settings = { ...(database ?? { file: join(folder, 'threads.db') }), folder, leaseMs }
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))

  async function start() {
    const child = fork(
      fileURLToPath(new URL('worker.ts', import.meta.url)),
      [JSON.stringify(settings)],
      {
        execArgv: ['--conditions=@forerun/source', '--import', 'tsx'],
      },
    )
    const exited = once(child, 'exit')
    const kill = () => (child.kill('SIGKILL'), exited)
    onTestFinished(kill)
    const messages = []
    const waiters = new Set()
    child.on('error', () => undefined)
    child.on('message', (message) => {
      messages.push(message)
      for (const look of waiters) look()
    })
    const next = (matches) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const at = messages.findIndex(matches)
          if (at >= 0 && waiters.delete(look)) resolve(messages.splice(at, 1)[0])
        }
        waiters.add(look)
        look()
        void exited.then(() => reject(new Error('The process has ended.')))
      })
    const reached = (place) => next((message) => message.place === place)
    const call = async (threadId, method, args) => {
      const id = Math.random()
      child.send({ id, threadId, method, args })
      const { value, error } = await next((message) => message.id === id)
      if (error) throw new Error(error)
      return value
    }
    const methods = ['send', 'decide', 'stop', 'read', 'settled']
    const open = (threadId) =>
      Object.fromEntries(
        methods.map((method) => [method, (...args) => call(threadId, method, args)]),
      )
    await reached('ready')
    const [freeze, thaw] = ['SIGSTOP', 'SIGCONT'].map((signal) => () => child.kill(signal))
    return { ...open('t'), open, reached, kill, freeze, thaw, exited }
  }

  return {
    start,
    startAll: (count) => Promise.all(Array.from({ length: count }, start)),
    /** Lets every run pass this place from now on. */
    allow: (place) => writeFileSync(join(folder, place), ''),
    /** The idempotency key of each payment. */
    payments() {
      const file = join(folder, 'paid')
      return existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []
    },
  }
}

export const contents = ({ messages }) => messages.map(({ content }) => content)
