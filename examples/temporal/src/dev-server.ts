import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Connection } from '@temporalio/client'
import getPort from 'get-port'

const PROGRAM = process.env.TEMPORAL_CLI ?? 'temporal'
const START_MS = 60_000

/** A Temporal server on this machine. */
export interface DevServer {
  address: string
  port: number
  /** Kills it, as a power cut would. */
  kill(): Promise<void>
}

/** The options of `startDevServer`. */
export interface DevServerOptions {
  /** The default is a free one. */
  port?: number
  /** A SQLite file. Without one, the server keeps everything in memory. */
  database?: string
  /** Temporal's dynamic configuration. */
  settings?: Record<string, unknown>
}

/** Says how to get Temporal's CLI, unless it is here. */
export function missingProgram(): string | undefined {
  if (spawnSync(PROGRAM, ['--version']).status === 0) return undefined
  return `Temporal's CLI does not run as ${JSON.stringify(PROGRAM)}. Install it (conda-forge has it as temporalio-cli), and put it on the PATH or name it in TEMPORAL_CLI.`
}

/** Starts the CLI's development server on 127.0.0.1, and resolves once it takes workflows. */
export async function startDevServer(options: DevServerOptions = {}): Promise<DevServer> {
  const missing = missingProgram()
  if (missing) throw new Error(missing)
  const { port = await getPort({ host: '127.0.0.1' }), database, settings = {} } = options
  const args = ['server', 'start-dev', '--headless', '--ip=127.0.0.1', `--port=${port}`]
  if (database) args.push(`--db-filename=${database}`)
  for (const [name, value] of Object.entries(settings)) {
    args.push(`--dynamic-config-value=${name}=${JSON.stringify(value)}`)
  }
  const child = spawn(PROGRAM, args, { stdio: ['ignore', 'ignore', 'pipe'] })
  let errors = ''
  child.stderr.on('data', (text: Buffer) => (errors = (errors + String(text)).slice(-2000)))
  const killNow = () => void child.kill('SIGKILL')
  process.on('exit', killNow)
  const exited = once(child, 'exit').then(() => void process.off('exit', killNow))

  const address = `127.0.0.1:${port}`
  const deadline = Date.now() + START_MS
  while (!(await isUp(address))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      killNow()
      throw new Error(`The Temporal server did not start.\n${errors}`)
    }
    await sleep(100)
  }
  return {
    address,
    port,
    kill() {
      killNow()
      return exited
    },
  }
}

async function isUp(address: string): Promise<boolean> {
  const connection = Connection.lazy({ address, interceptors: [] })
  try {
    await connection.workflowService.describeNamespace({ namespace: 'default' })
    return true
  } catch {
    return false
  } finally {
    await connection.close()
  }
}
