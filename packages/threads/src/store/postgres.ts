// Each method is one statement. So no transaction stays open between two of them, and a process
// that freezes holds no lock. That also suits a pooler in transaction mode.

import { ForerunError } from '@forerun/tool-context'
import { inStore } from './failures.js'
import { listen, type PostgresPool } from './postgres-listener.js'
import type { Item, ItemRange, ThreadKey, ThreadStore } from './store.js'
import { checkTablesVersion, tableNames, TABLES_VERSION, type TableOptions } from './tables.js'

export type { PostgresPool }

type Tables = ReturnType<typeof tableNames>

/** The time so many milliseconds from now, by the database's clock. */
const after = (ms: string) => `clock_timestamp() + ${ms}::float8 * interval '1 millisecond'`

/** Keeps threads in PostgreSQL, for any number of machines. It makes its tables if they are missing. */
export async function postgresStore(
  pool: PostgresPool,
  options: TableOptions = {},
): Promise<ThreadStore> {
  if (typeof (pool as Partial<PostgresPool> | undefined)?.options !== 'object') {
    throw new ForerunError('invalid_input', "postgresStore needs a Pool of the package 'pg'.")
  }
  const tables = tableNames(options)
  const { threads, items } = tables
  // Without a listener, `pg` ends the process when the server drops an idle connection.
  if (pool.listenerCount('error') === 0) pool.on('error', () => undefined)
  const query = async <Row>(text: string, ...values: unknown[]) =>
    (await inStore(() => pool.query(text, values))).rows as Row[]
  await setUp(query, tables)

  return {
    async read({ userId, threadId }, ranges) {
      type Row = { version: string; head: string; leaseExpired: boolean } & Partial<Item>
      // The thread's own row comes first, so that its head is not sent again with each item.
      const [thread, ...found] = await query<Row>(
        `with thread as (select * from ${threads} where user_id = $1 and thread_id = $2)
        select version, head, coalesce(lease_until <= clock_timestamp(), false) as "leaseExpired",
          null collate "C" as name, null as body
        from thread
        union all
        select null, null, null, item.name, item.body
        from thread, unnest($3::text[], $4::text[]) as span (first, past), lateral (
          select name, body from ${items}
          where thread = thread.id and name >= span.first and name < span.past offset 0
        ) as item
        order by name nulls first`,
        ...[userId, threadId, ...columnsOf(ranges)],
      )
      if (!thread) return undefined
      const { version, head, leaseExpired } = thread
      const bodies = new Map(found.map(({ name = '', body = '' }) => [name, body]))
      return {
        version,
        head,
        leaseExpired,
        items: [...bodies].map(([name, body]) => ({ name, body })),
      }
    },

    async write({ userId, threadId }, { expected, version, head, remove, put, lease, notify }) {
      const save =
        expected === undefined
          ? `insert into ${threads}
              (user_id, thread_id, version, head, updated_at, lease_owner, lease_group, lease_until)
            select $1, $2, $4, $5, clock_timestamp(), $7, $8, ${after('$9')}
            where $3::text is null and $6::boolean is not null
            on conflict do nothing`
          : `update ${threads} set version = $4, head = $5, updated_at = clock_timestamp(),
              lease_owner = case when $6 then $7 else lease_owner end,
              lease_group = case when $6 then $8 else lease_group end,
              lease_until = case when $6 then ${after('$9')} else lease_until end
            where user_id = $1 and thread_id = $2 and version = $3`
      const saved = await query(
        `with saved as (${save} returning id),
        removed as (
          delete from ${items} where ctid = any (array(
            select item.ctid
            from saved, unnest($10::text[], $11::text[]) as span (first, past), lateral (
              select ctid, name from ${items}
              where thread = saved.id and name >= span.first and name < span.past offset 0
            ) as item
            where item.name <> all ($12::text[])
          ))
        ),
        written as (
          insert into ${items} select id, name, body
          from saved, unnest($12::text[], $13::text[]) as item (name, body)
          on conflict (thread, name) do update set body = excluded.body
        )
        select case when $14::text is not null then pg_notify('${threads}', $14) end from saved`,
        ...[userId, threadId, expected, version, head],
        ...[lease !== undefined, lease?.owner, lease?.group, lease?.ms],
        ...columnsOf(remove),
        put.map(({ name }) => name),
        put.map(({ body }) => body),
        notify ? JSON.stringify([userId, threadId, version]) : null,
      )
      return saved.length > 0
    },

    async delete({ userId, threadId }) {
      await query(
        `with gone as (delete from ${threads} where user_id = $1 and thread_id = $2 returning id)
        select pg_notify('${threads}', $3) from gone`,
        ...[userId, threadId, JSON.stringify([userId, threadId])],
      )
    },

    list: (userId, { limit, offset }) =>
      query(
        `select thread_id as "threadId", head,
          floor(extract(epoch from updated_at) * 1000)::float8 as "updatedAt"
        from ${threads} where user_id = $1 order by updated_at desc limit $2 offset $3`,
        ...[userId, limit, offset],
      ),

    async versions(keys) {
      const rows = await query<{ version: string | null }>(
        `select (select version from ${threads} where (user_id, thread_id) = (key.a, key.b))
        from unnest($1::text[], $2::text[]) with ordinality as key (a, b, place) order by place`,
        ...idsOf(keys),
      )
      return rows.map(({ version }) => version ?? undefined)
    },

    async renew(keys, { owner, ms }) {
      await query(
        `update ${threads} set lease_until = ${after('$4')}
        from unnest($1::text[], $2::text[]) as key (a, b)
        where user_id = key.a and thread_id = key.b and lease_owner = $3`,
        ...[...idsOf(keys), owner, ms],
      )
    },

    expired: (group, limit) =>
      query(
        `select user_id as "userId", thread_id as "threadId" from ${threads}
        where lease_until <= now() and lease_group = $1 limit $2`,
        ...[group, limit],
      ),

    subscribe: (onChange) => listen(pool, threads, onChange),
  }
}

async function setUp(
  query: <Row>(text: string, ...values: unknown[]) => Promise<Row[]>,
  { threads, items, meta }: Tables,
): Promise<void> {
  // Looked up first, so that a role which may not make tables can use those that are there.
  const [table] = await query<{ found: string | null }>(
    'select to_regclass($1)::text as found',
    meta,
  )
  if (!table?.found) {
    // The lock lets processes that start at once take turns.
    await query(`do $$ begin
      perform pg_advisory_xact_lock(hashtext('${meta}'));
      create table if not exists ${meta} (version integer not null);
      if not exists (select from ${meta}) then
        create table ${threads} (
          id bigint generated always as identity primary key,
          user_id text not null,
          thread_id text not null,
          version text not null,
          head text not null,
          updated_at timestamptz not null,
          lease_owner text,
          lease_group text,
          lease_until timestamptz,
          unique (user_id, thread_id)
        );
        create index on ${threads} (lease_until) where lease_until is not null;
        create table ${items} (
          thread bigint not null references ${threads} on delete cascade,
          name text collate "C" not null,
          body text not null,
          primary key (thread, name)
        );
        insert into ${meta} values (${TABLES_VERSION});
      end if;
    end $$`)
  }
  const [stored] = await query<{ version: number }>(`select version from ${meta}`)
  checkTablesVersion(meta, stored?.version)
}

function columnsOf(ranges: readonly ItemRange[]): string[][] {
  return [ranges.map(({ from }) => from), ranges.map(({ to }) => to)]
}

function idsOf(keys: readonly ThreadKey[]): string[][] {
  return [keys.map(({ userId }) => userId), keys.map(({ threadId }) => threadId)]
}
