import { startTimeout } from '../timers.js'
import type { ThreadKey } from './store.js'

/** What the store uses of a `Pool` of the package `pg`. */
export interface PostgresPool {
  readonly options: object
  query(text: string, values: unknown[]): Promise<{ rows: unknown[] }>
  on(event: 'error', listener: () => void): unknown
  listenerCount(event: 'error'): number
}

interface Client {
  connect(): Promise<unknown>
  query(text: string): Promise<unknown>
  end(): Promise<void>
  unref(): void
  ref(): void
  on(event: 'notification', listener: (notice: { payload?: string }) => void): unknown
  on(event: 'error' | 'end', listener: () => void): unknown
}

const RECONNECT_MS = 1000

/**
 * Passes on the notices of a channel, until the returned function is called. It has a connection
 * of its own, since one from the pool would starve a small pool and keep `pool.end()` waiting.
 */
export function listen(
  pool: PostgresPool,
  channel: string,
  onChange: (key?: ThreadKey, version?: string) => void,
): () => Promise<void> {
  const { Client } = pool as PostgresPool & { Client: new (options: object) => Client }
  let client: Client | undefined
  let stopTimer: (() => void) | undefined

  async function connect(): Promise<void> {
    const own = (client = new Client(pool.options))
    const reconnect = () => {
      if (client !== own) return
      client = undefined
      own.end().catch(() => undefined)
      stopTimer = startTimeout(() => void connect(), RECONNECT_MS)
    }
    own.on('error', reconnect)
    own.on('end', reconnect)
    own.on('notification', ({ payload = '' }) => onChange(...readNotice(payload)))
    try {
      await own.connect()
      await own.query(`listen ${channel}`)
      if (client !== own) return
      own.unref()
      // Whatever was written while nobody listened.
      onChange()
    } catch {
      reconnect()
    }
  }

  void connect()
  return async () => {
    const last = client
    client = undefined
    stopTimer?.()
    last?.ref()
    await last?.end().catch(() => undefined)
  }
}

/** Anybody may send to a channel, so a notice that is not ours stands for any change. */
function readNotice(payload: string): [key?: ThreadKey, version?: string] {
  try {
    const [userId, threadId, version] = JSON.parse(payload) as [string, string, string?]
    return [{ userId, threadId }, version]
  } catch {
    return []
  }
}
