import { ForerunError } from '@forerun/tool-context'
import { startInterval, wait } from '../timers.js'
import { inStore } from './failures.js'
import type { Item, ThreadKey, ThreadStore, ThreadWrite } from './store.js'
import { checkTablesVersion, tableNames, TABLES_VERSION, type TableOptions } from './tables.js'

/** A driver may be set to give every integer as a `bigint`. */
type Integer = number | bigint

/** What `libsql`, `better-sqlite3` and `node:sqlite` have in common. */
export interface SqliteDatabase {
  exec(sql: string): unknown
  prepare(sql: string): {
    run(...values: (string | number | null)[]): unknown
    all(...values: (string | number | null)[]): unknown[]
  }
}

type Tables = ReturnType<typeof tableNames>

/** Epoch milliseconds by the database's clock. */
const NOW = "cast((julianday('now') - 2440587.5) * 86400000 as integer)"
const BUSY_TIMEOUT_MS = 5000
/** SQLite cannot tell one process of another's write, but asking whether there was one is cheap. */
const LOOK_EVERY_MS = 25

/**
 * Keeps threads in a SQLite database, which the processes of one machine can share. It makes its
 * tables if they are missing, and turns on the write-ahead log.
 */
export async function sqliteStore(
  database: SqliteDatabase,
  options: TableOptions = {},
): Promise<ThreadStore> {
  if (typeof (database as Partial<SqliteDatabase> | undefined)?.prepare !== 'function') {
    const message =
      "sqliteStore needs an open database, such as libsql's new Database('threads.db')."
    throw new ForerunError('invalid_input', message)
  }
  const tables = tableNames(options)
  await inStore(() => setUp(database, tables))
  const sql = statements(database, tables)
  const listeners = new Set<(key?: ThreadKey, version?: string) => void>()
  const notify = (key: ThreadKey, version?: string) => {
    for (const listener of listeners) listener(key, version)
  }
  const find = ({ userId, threadId }: ThreadKey) =>
    sql.find.all(userId, threadId)[0] as
      { id: number; version: string; head: string; expired: number | null } | undefined

  function write(key: ThreadKey, change: ThreadWrite): boolean {
    const before = find(key)
    if (before?.version !== change.expected) return false
    const { version, head, lease } = change
    sql.save.run(key.userId, key.threadId, version, head)
    const id = (before ?? find(key))?.id ?? null
    if (lease !== undefined) {
      sql.lease.run(lease?.owner ?? null, lease?.group ?? null, lease?.ms ?? null, id)
    }
    for (const { from, to } of change.remove) sql.removeItems.run(id, from, to)
    for (const { name, body } of change.put) sql.putItem.run(id, name, body)
    return true
  }

  return {
    read: (key, ranges) =>
      inTransaction(database, 'deferred', () => {
        const row = find(key)
        if (!row) return undefined
        const found = ranges.flatMap(({ from, to }) => sql.items.all(row.id, from, to) as Item[])
        const bodies = new Map(found.map(({ name, body }) => [name, body]))
        const items = [...bodies]
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, body]) => ({ name, body }))
        return { version: row.version, head: row.head, leaseExpired: Boolean(row.expired), items }
      }),

    async write(key, change) {
      const isWritten = await inTransaction(database, 'immediate', () => write(key, change))
      if (isWritten && change.notify) notify(key, change.version)
      return isWritten
    },

    async delete(key) {
      await inTransaction(database, 'immediate', () => {
        const { id } = find(key) ?? {}
        if (id === undefined) return
        sql.deleteItems.run(id)
        sql.deleteThread.run(id)
      })
      notify(key)
    },

    list: (userId, { limit, offset }) =>
      inStore(() => {
        type Row = { threadId: string; head: string; updatedAt: Integer }
        const rows = sql.list.all(userId, limit, offset) as Row[]
        return rows.map(({ threadId, head, updatedAt }) => ({
          threadId,
          head,
          updatedAt: Number(updatedAt),
        }))
      }),

    versions: (keys) =>
      inTransaction(database, 'deferred', () => keys.map((key) => find(key)?.version)),

    renew: (keys, { owner, ms }) =>
      inTransaction(database, 'immediate', () => {
        for (const { userId, threadId } of keys) sql.renew.run(ms, userId, threadId, owner)
      }),

    expired: (group, limit) =>
      inStore(() => {
        const rows = sql.expired.all(group, limit) as ThreadKey[]
        return rows.map(({ userId, threadId }) => ({ userId, threadId }))
      }),

    subscribe(onChange) {
      const read = () => (sql.dataVersion.all()[0] as { data_version: Integer }).data_version
      let last: Integer | undefined
      const stop = startInterval(async () => {
        // A database that fails is reported by whatever reads it next.
        const current = await inStore(read).catch(() => last)
        if (current !== last) onChange()
        last = current
      }, LOOK_EVERY_MS)
      listeners.add(onChange)
      return () => {
        stop()
        listeners.delete(onChange)
      }
    },
  }
}

async function setUp(database: SqliteDatabase, { threads, items, meta }: Tables): Promise<void> {
  database.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`)
  await useWriteAheadLog(database)
  // Some drivers default to a setting that loses the last writes when the power fails.
  database.exec('pragma synchronous = full')
  await inTransaction(database, 'immediate', () => {
    database.exec(`create table if not exists ${meta} (version integer not null)`)
    const [stored] = database.prepare(`select version from ${meta}`).all() as { version: Integer }[]
    if (stored) return checkTablesVersion(meta, Number(stored.version))
    database.exec(`
      create table ${threads} (
        id integer primary key,
        user_id text not null,
        thread_id text not null,
        version text not null,
        head text not null,
        updated_at integer not null,
        lease_owner text,
        lease_group text,
        lease_until integer,
        unique (user_id, thread_id)
      );
      create index ${threads}_leases on ${threads} (lease_until) where lease_until is not null;
      create table ${items} (
        thread integer not null,
        name text not null,
        body text not null,
        primary key (thread, name)
      );
      insert into ${meta} values (${TABLES_VERSION});
    `)
  })
}

/** SQLite does not wait for a lock here, so one of two processes that start at once may be refused. */
async function useWriteAheadLog(database: SqliteDatabase): Promise<void> {
  const giveUpAt = Date.now() + BUSY_TIMEOUT_MS
  for (;;) {
    try {
      database.exec('pragma journal_mode = wal')
      return
    } catch (error) {
      if (Date.now() > giveUpAt || !/locked|busy/i.test(String(error))) throw error
    }
    await wait(5 + Math.random() * 20)
  }
}

function statements(database: SqliteDatabase, { threads, items }: Tables) {
  const prepare = (sql: string) => database.prepare(sql)
  return {
    find: prepare(`
      select id, version, head, lease_until <= ${NOW} as expired
      from ${threads} where user_id = ? and thread_id = ?`),
    save: prepare(`
      insert into ${threads} (user_id, thread_id, version, head, updated_at)
      values (?, ?, ?, ?, ${NOW})
      on conflict (user_id, thread_id) do update
      set version = excluded.version, head = excluded.head, updated_at = excluded.updated_at`),
    lease: prepare(`
      update ${threads} set lease_owner = ?, lease_group = ?, lease_until = ${NOW} + ? where id = ?`),
    renew: prepare(`
      update ${threads} set lease_until = ${NOW} + ?
      where user_id = ? and thread_id = ? and lease_owner = ?`),
    expired: prepare(`
      select user_id as userId, thread_id as threadId from ${threads}
      where lease_until <= ${NOW} and lease_group = ? limit ?`),
    list: prepare(`
      select thread_id as threadId, head, updated_at as updatedAt from ${threads}
      where user_id = ? order by updated_at desc, id desc limit ? offset ?`),
    deleteThread: prepare(`delete from ${threads} where id = ?`),
    items: prepare(`select name, body from ${items} where thread = ? and name >= ? and name < ?`),
    putItem: prepare(`insert or replace into ${items} values (?, ?, ?)`),
    removeItems: prepare(`delete from ${items} where thread = ? and name >= ? and name < ?`),
    deleteItems: prepare(`delete from ${items} where thread = ?`),
    dataVersion: prepare('pragma data_version'),
  }
}

/** `work` is synchronous, so nothing else on this connection can come between its statements. */
function inTransaction<T>(
  database: SqliteDatabase,
  mode: 'deferred' | 'immediate',
  work: () => T,
): Promise<T> {
  return inStore(() => {
    database.exec(`begin ${mode}`)
    try {
      const result = work()
      database.exec('commit')
      return result
    } catch (error) {
      rollBack(database)
      throw error
    }
  })
}

function rollBack(database: SqliteDatabase): void {
  try {
    database.exec('rollback')
  } catch {
    // After some errors, such as a full disk, SQLite has rolled back by itself.
  }
}
