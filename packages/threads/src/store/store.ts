// What threads need of a database. A store knows nothing of agents: it keeps a small head and named
// items for each thread, changes them together or not at all, and keeps time for the leases.

/** Names a thread. Each id is well-formed text of at most 512 bytes, without NUL. */
export interface ThreadKey {
  userId: string
  threadId: string
}

/** The items whose names are at or after `from` and before `to`, in the order of their bytes. */
export interface ItemRange {
  from: string
  to: string
}

/** A piece of a thread. Its body is text without NUL, and has to come back exactly as it was. */
export interface Item {
  name: string
  body: string
}

/** A thread as it stood at one moment. */
export interface StoredThread {
  version: string
  head: string
  /** Whether it has a lease that has run out, by the store's own clock. */
  leaseExpired: boolean
  /** Those of the ranges that were asked for, in order. */
  items: Item[]
}

/** Says who runs a thread, and for how long from now. */
export interface Lease {
  owner: string
  ms: number
  /** Only a process of the same group takes up the thread when the lease has run out. */
  group: string
}

/** One change of a thread. */
export interface ThreadWrite {
  /** The version that the thread must have. Without one, the thread must not exist. */
  expected: string | undefined
  version: string
  head: string
  /** These are removed before `put` is written. */
  remove: ItemRange[]
  /** Each replaces any item of its name. No name comes twice. */
  put: Item[]
  /** `null` ends the lease, and `undefined` leaves it as it is. */
  lease: Lease | null | undefined
  /** Whether another process may want to hear of this write at once. */
  notify: boolean
}

/** Where threads are kept. `checkStore` from `@forerun/threads/testing` tests one of your own. */
export interface ThreadStore {
  /** Reads the head and the items as they stood at one moment. */
  read(key: ThreadKey, ranges: readonly ItemRange[]): Promise<StoredThread | undefined>
  /** Stores all of a change durably and gives `true`, or none of it if the version is another. */
  write(key: ThreadKey, change: ThreadWrite): Promise<boolean>
  /** Removes a thread with all its items. */
  delete(key: ThreadKey): Promise<void>
  /** A user's threads, the last written first. `updatedAt` is in epoch milliseconds. */
  list(
    userId: string,
    page: { limit: number; offset: number },
  ): Promise<{ threadId: string; head: string; updatedAt: number }[]>
  /** The version of each of these threads, in their order, or `undefined` where there is none. */
  versions(keys: readonly ThreadKey[]): Promise<(string | undefined)[]>
  /** Extends the leases on those of these threads that `owner` still has. No version changes. */
  renew(keys: readonly ThreadKey[], lease: Pick<Lease, 'owner' | 'ms'>): Promise<void>
  /** Up to `limit` threads of a group whose lease has run out. */
  expired(group: string, limit: number): Promise<ThreadKey[]>
  /**
   * Tells of writes and deletions, until the returned function is called. Without a key, any thread
   * may have changed. A notice only hastens what polling would find, so one may be lost.
   */
  subscribe?(onChange: (key?: ThreadKey, version?: string) => void): () => void | Promise<void>
}

/** One text for a key, for use in a map. */
export function idOf({ userId, threadId }: ThreadKey): string {
  return `${userId}\0${threadId}`
}
