import { idOf, type Item, type ItemRange, type ThreadKey, type ThreadStore } from './store.js'

interface Row extends ThreadKey {
  version: string
  head: string
  updatedAt: number
  lease: { owner: string; group: string; until: number } | undefined
  /** Sorted by name. */
  items: Item[]
}

/** Keeps threads in this process's memory, for tests. Several `createThreads` may share one. */
export function memoryStore(): ThreadStore {
  /** In the order of their last writes. */
  const rows = new Map<string, Row>()
  const listeners = new Set<(key: ThreadKey, version?: string) => void>()
  const isExpired = ({ lease }: Row) => lease !== undefined && lease.until <= Date.now()
  const notify = (key: ThreadKey, version?: string) => {
    for (const listener of listeners) listener(key, version)
  }

  return {
    read(key, ranges) {
      const row = rows.get(idOf(key))
      if (!row) return Promise.resolve(undefined)
      const found = new Set(ranges.flatMap((range) => row.items.slice(...span(row.items, range))))
      const items = [...found].sort((a, b) => (a.name < b.name ? -1 : 1))
      const { version, head } = row
      return Promise.resolve({ version, head, leaseExpired: isExpired(row), items })
    },

    write(key, { expected, version, head, remove, put, lease, notify: notifies }) {
      const before = rows.get(idOf(key))
      if (before?.version !== expected) return Promise.resolve(false)
      const items = before?.items ?? []
      for (const range of remove) {
        const [start, end] = span(items, range)
        items.splice(start, end - start)
      }
      for (const item of put) {
        const at = positionOf(items, item.name)
        items.splice(at, items[at]?.name === item.name ? 1 : 0, item)
      }
      const given = lease ? { ...lease, until: Date.now() + lease.ms } : undefined
      const kept = lease === undefined ? before?.lease : given
      rows.delete(idOf(key))
      rows.set(idOf(key), { ...key, version, head, updatedAt: Date.now(), lease: kept, items })
      if (notifies) notify(key, version)
      return Promise.resolve(true)
    },

    delete(key) {
      if (rows.delete(idOf(key))) notify(key)
      return Promise.resolve()
    },

    list(userId, { limit, offset }) {
      const own = [...rows.values()].filter((row) => row.userId === userId).reverse()
      const page = own.slice(offset, offset + limit)
      return Promise.resolve(
        page.map(({ threadId, head, updatedAt }) => ({ threadId, head, updatedAt })),
      )
    },

    versions: (keys) => Promise.resolve(keys.map((key) => rows.get(idOf(key))?.version)),

    renew(keys, { owner, ms }) {
      for (const key of keys) {
        const lease = rows.get(idOf(key))?.lease
        if (lease?.owner === owner) lease.until = Date.now() + ms
      }
      return Promise.resolve()
    },

    expired(group, limit) {
      const found = [...rows.values()].filter((row) => isExpired(row) && row.lease?.group === group)
      return Promise.resolve(
        found.slice(0, limit).map(({ userId, threadId }) => ({ userId, threadId })),
      )
    },

    subscribe(onChange) {
      listeners.add(onChange)
      return () => void listeners.delete(onChange)
    },
  }
}

function span(items: readonly Item[], { from, to }: ItemRange): [number, number] {
  return [positionOf(items, from), positionOf(items, to)]
}

/** The position of the first item whose name is not before `name`. */
function positionOf(items: readonly Item[], name: string): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((items[middle]?.name ?? '') < name) low = middle + 1
    else high = middle
  }
  return low
}
