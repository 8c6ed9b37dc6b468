import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { startScriptedServer } from '@forerun/scripted-server'
import { onTestFinished, vi } from 'vitest'
import { folderWith, listing, start } from './helpers.js'

export const KEY = 'sk-test-0123456789abcdef'
export const NODE = `"${process.execPath}"`

export const call = (name, args = {}) => ({
  toolCalls: [{ name, arguments: JSON.stringify(args) }],
})
export const shell = (command) => call('shell', { command })
export const edit = (path, old_text, new_text) => call('edit', { path, old_text, new_text })

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { open, opened }
}
export const never = gate().opened

export const until = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 20 })

/**
 * A project and a scripted server that plays one turn for each request. A turn may be text or a
 * function of the request. With `endsAfter`, its last event waits for that promise, and with
 * `status` it is refused.
 */
export async function setUp(turns, files = {}) {
  const requests = []
  let turn
  const scripted = await startScriptedServer({ turns: () => turn, tokensPerSecond: Infinity })
  const front = createServer(async (request, response) => {
    const body = await text(request)
    const next = turns[requests.push(JSON.parse(body)) - 1] ?? {
      status: 400,
      text: 'No turn left.',
    }
    const given = typeof next === 'function' ? await next(requests.at(-1)) : next
    const own = (turn = typeof given === 'string' ? { text: given } : given)
    if (own.status) {
      response.writeHead(own.status, { 'content-type': 'application/json' })
      return response.end(JSON.stringify({ error: { message: own.text } }))
    }
    const answer = await fetch(`${scripted.baseURL}/chat/completions`, { method: 'POST', body })
    const events = (await answer.text()).split(/(?<=\n\n)/)
    const finish = events.findIndex((event) => event.includes('"finish_reason":"'))
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
    response.write(events.slice(0, finish).join(''))
    await own.endsAfter
    response.end(events.slice(finish).join(''))
  })
  await once(front.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    front.close().closeAllConnections()
    return scripted.close()
  })

  const cwd = folderWith(files)
  const session = folderWith()
  const env = {
    OPENAI_API_KEY: KEY,
    OPENAI_BASE_URL: `http://127.0.0.1:${front.address().port}/v1`,
    PATH: process.env.PATH,
    // These tests start many processes, which share what tsx has compiled.
    TMPDIR: tmpdir(),
    TSX_DISABLE_CACHE: '',
  }
  return {
    cwd,
    session,
    env,
    requests,
    /** The files in the session's folder, without those that SQLite keeps beside a database. */
    saved: () => listing(session).filter((name) => !/-(wal|shm)$/.test(name)),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
    /** What the model was last told, in the request with this index. */
    told: (index) => requests.at(index).messages.at(-1).content,
    chat: (...args) => chat(['--model', 'main', '--session', session, ...args], { cwd, env }),
  }
}

/** Starts the chat, with pipes for a keyboard and a screen. */
export function chat(args, options) {
  const { child, ended } = start(['--chat', ...args], options)
  let unread = ''
  child.stdout.on('data', (more) => (unread += more))
  child.stderr.on('data', (more) => (unread += more))
  return {
    child,
    type: (line) => child.stdin.write(`${line}\n`),
    /** Waits for output that comes after what was last seen. */
    async sees(pattern) {
      const found = await until(() => pattern.exec(unread)).catch(() => {
        throw new Error(`The chat did not print ${pattern}, but:\n${unread}`)
      })
      unread = unread.slice(found.index + found[0].length)
    },
    /** Types any last lines, ends the input, and waits for the process to end. */
    leave(...lines) {
      child.stdin.end(lines.map((line) => `${line}\n`).join(''))
      return ended
    },
    kill(signal = 'SIGKILL') {
      child.kill(signal)
      return ended
    },
  }
}
