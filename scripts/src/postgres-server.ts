import { execFile } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { chown, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import getPort from 'get-port'

/** A PostgreSQL server on 127.0.0.1, with its data in a scratch folder. */
export interface PostgresServer {
  url: string
  /** Ends it as a crash would. */
  crash(): Promise<void>
  start(): Promise<void>
  /** Ends it, and removes its data. */
  remove(): Promise<void>
}

const DEBIAN = '/usr/lib/postgresql'
/** PostgreSQL refuses to run as root. This is the id of the user `nobody`. */
const NOBODY = 65534

/** Starts a server for a test or a benchmark. `PG_CTL` names the program, if it is not on the PATH. */
export async function startPostgres(): Promise<PostgresServer> {
  const programs = findPrograms()
  const data = await mkdtemp(join(tmpdir(), 'forerun-postgres-'))
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined
  if (user) await chown(data, user.uid, user.gid)
  const run = async (program: string, ...args: string[]) => {
    await promisify(execFile)(join(programs, program), ['-D', data, ...args], {
      ...user,
      cwd: data,
    })
  }
  const port = await getPort({ host: '127.0.0.1' })
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`
  const start = () => run('pg_ctl', 'start', '-l', join(data, 'log'), '-o', settings)
  const crash = () => run('pg_ctl', 'stop', '-m', 'immediate')

  await run('initdb', '-U', 'forerun', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync')
  await start()
  return {
    url: `postgres://forerun@127.0.0.1:${port}/postgres`,
    start,
    crash,
    async remove() {
      await crash().catch(() => undefined)
      await rm(data, { recursive: true, force: true })
    },
  }
}

/** The folder with PostgreSQL's programs. It throws if there is none. */
export function findPrograms(): string {
  const { PG_CTL, PATH = '' } = process.env
  if (PG_CTL) return dirname(PG_CTL)
  const debian = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).map((each) => join(DEBIAN, each, 'bin'))
    : []
  const found = [...PATH.split(delimiter), ...debian].find((each) =>
    existsSync(join(each, 'pg_ctl')),
  )
  if (found) return found
  throw new Error('PostgreSQL was not found. Install it, or set PG_CTL to the path of its pg_ctl.')
}
