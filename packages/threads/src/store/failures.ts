import { ForerunError, messageOf } from '@forerun/tool-context'

/** Does some work on the database, and names the database as the cause if that fails. */
export async function inStore<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (cause) {
    if (cause instanceof ForerunError) throw cause
    // A connection that was refused at each of a host's addresses has no message of its own.
    const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause
    const message = `The database of the threads failed: ${messageOf(first)}`
    throw new ForerunError('store_failed', message, { cause })
  }
}

/** Whether the same work may succeed when the database is back. */
export function isStoreFailure(error: unknown): boolean {
  return error instanceof ForerunError && error.code === 'store_failed'
}
