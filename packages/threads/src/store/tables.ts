import { ForerunError } from '@forerun/tool-context'

/** The version of the tables, and of all that is stored in them. */
export const TABLES_VERSION = 1

/** The options of a store in a database. */
export interface TableOptions {
  /** Begins the names of the three tables. The default is `forerun`. Give each agent its own. */
  prefix?: string | undefined
}

/** The names of the tables. They go into SQL as they are, so the prefix is checked. */
export function tableNames({ prefix = 'forerun' }: TableOptions) {
  if (typeof prefix !== 'string' || !/^[a-z_][a-z0-9_]{0,39}$/.test(prefix)) {
    const message = `prefix must be 1 to 40 small letters, digits or _, not ${JSON.stringify(prefix)}.`
    throw new ForerunError('invalid_input', message)
  }
  return { threads: `${prefix}_threads`, items: `${prefix}_items`, meta: `${prefix}_meta` }
}

/** Throws unless this release can read tables of that version. */
export function checkTablesVersion(table: string, version: unknown): void {
  if (version === TABLES_VERSION) return
  const message =
    Number(version) > TABLES_VERSION
      ? `The thread tables have version ${String(version)}, and this release reads up to ${TABLES_VERSION}. Upgrade @forerun/threads.`
      : `The table ${table} does not hold the version of the thread tables.`
  throw new ForerunError('invalid_state', message)
}
