import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import type { ToolContext } from '@forerun/runner'
import { count, type Progress } from '../tools/shared.js'

const HEAD_CHARACTERS = 4000
const TAIL_CHARACTERS = 16_000
const PROGRESS_EVERY_MS = 100
const LINES_SHOWN = 4

type CallContext = Pick<ToolContext, 'signal' | 'sendProgress' | 'resultSoFar'>

/** Runs a command line for a tool call, and gives its output and how it ended, for the model. */
export async function runCommand(command: string, cwd: string, ctx: CallContext): Promise<string> {
  ctx.signal.throwIfAborted()
  const output = new Output()
  ctx.resultSoFar(() => output.text())
  // In a process group of its own, so that whatever it starts can be stopped with it.
  const child = spawn(command, {
    cwd,
    env: environment(),
    shell: true,
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  const watchdog = startWatchdog(child.pid)
  let isNew = false
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output.add(text)
      isNew = true
    })
  }
  const report = (note: string) => {
    isNew = false
    const lines = output.text().split('\n').slice(-LINES_SHOWN)
    return ctx.sendProgress({ done: output.lines, note, output: lines } satisfies Progress)
  }
  const timer = setInterval(() => {
    if (isNew) void report(`${count(output.lines, 'line')} of output`)
  }, PROGRESS_EVERY_MS)
  const kill = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL')
    } catch {
      child.kill('SIGKILL')
    }
    // A process that has left the group could hold these open, and this program with them.
    child.stdout.destroy()
    child.stderr.destroy()
  }
  ctx.signal.addEventListener('abort', kill)
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, string | null]
    const ending = signal ? `killed by ${signal}` : `exit code ${String(code)}`
    await report(ending)
    return `${output.text()}\n[${ending}]`.trimStart()
  } finally {
    watchdog?.kill()
    clearInterval(timer)
    ctx.signal.removeEventListener('abort', kill)
  }
}

/** Stops a process group if this program is killed, which it learns from the end of its input. */
function startWatchdog(group: number | undefined): ChildProcess | undefined {
  if (!group || process.platform === 'win32') return undefined
  return spawn('/bin/sh', ['-c', `read line; kill -s KILL -- -${group}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => undefined)
}

/** Without the model's key, and without what `npm start` set for this project. */
function environment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI_API_KEY$|INIT_CWD$|npm_)/.test(name),
  )
  // Or `git status` would write to the index.
  return { ...Object.fromEntries(kept), GIT_OPTIONAL_LOCKS: '0', NO_COLOR: '1' }
}

/** The start and the end of a command's output, however long that is. */
class Output {
  lines = 0
  #head = ''
  #tail = ''
  #length = 0

  add(text: string): void {
    const room = HEAD_CHARACTERS - this.#head.length
    this.#head += text.slice(0, room)
    this.#tail = (this.#tail + text.slice(room)).slice(-TAIL_CHARACTERS)
    this.#length += text.length
    this.lines += text.split('\n').length - 1
  }

  text(): string {
    const missing = this.#length - this.#head.length - this.#tail.length
    const gap = missing > 0 ? `\n[${count(missing, 'character')} left out]\n` : ''
    return stripVTControlCharacters(this.#head + gap + this.#tail).trimEnd()
  }
}
