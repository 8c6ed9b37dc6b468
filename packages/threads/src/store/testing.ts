import { wait } from '../timers.js'
import type { Item, ThreadKey, ThreadStore, ThreadWrite } from './store.js'

const EVERYTHING = [{ from: '', to: '\x7f' }]

/** A thread of its own for one check, with short ways to write and read it. */
class Sample {
  readonly key: ThreadKey
  readonly #store: ThreadStore
  #version: string | undefined

  constructor(store: ThreadStore, key: Partial<ThreadKey> = {}) {
    this.#store = store
    this.key = { userId: crypto.randomUUID(), threadId: crypto.randomUUID(), ...key }
  }

  get version(): string | undefined {
    return this.#version
  }

  async write(change: Partial<ThreadWrite> = {}): Promise<boolean> {
    const defaults = { head: '{}', put: [], remove: [], lease: undefined, notify: true }
    const write = { ...defaults, expected: this.#version, version: crypto.randomUUID(), ...change }
    const isWritten = await this.#store.write(this.key, write)
    if (isWritten) this.#version = write.version
    return isWritten
  }

  async names(ranges = EVERYTHING): Promise<string[] | undefined> {
    return (await this.#store.read(this.key, ranges))?.items.map(({ name }) => name)
  }
}

const items = (...names: string[]): Item[] => names.map((name) => ({ name, body: name }))

const CHECKS: Record<string, (store: ThreadStore) => Promise<void>> = {
  async 'gives back what was written, exactly'(store) {
    const thread = new Sample(store, {
      userId: `${crypto.randomUUID()} "Zoë"; --`,
      threadId: '线程 \\ %_ 😀',
    })
    same(await store.read(thread.key, EVERYTHING), undefined)
    const body = `{"z":1,  "a":"\\u0000 \\ud83d 😀 ' \\" \r\n${'x'.repeat(200_000)}"}`
    await thread.write({ head: body, put: [{ name: 'a', body }] })
    const { version, head, leaseExpired, items } = (await store.read(thread.key, EVERYTHING)) ?? {}
    same([version, head, leaseExpired], [thread.version, body, false])
    same(
      items?.map(({ name, body }) => [name, body]),
      [['a', body]],
    )
  },

  async 'reads ranges in the order of their bytes, each item once'(store) {
    const thread = new Sample(store)
    await thread.write({ put: items('b/2', 'B', 'b/10', 'b0', 'a', 'b', 'b%') })
    same(await thread.names(), ['B', 'a', 'b', 'b%', 'b/10', 'b/2', 'b0'])
    const ranges = [
      { from: 'b/', to: 'b0' },
      { from: 'b', to: 'b\x01' },
      { from: 'b/2', to: 'b/3' },
    ]
    same(await thread.names(ranges), ['b', 'b/10', 'b/2'])
    same(await thread.names([]), [])
  },

  async 'removes ranges, and then puts items'(store) {
    const thread = new Sample(store)
    await thread.write({ put: items('a', 'b', 'c', 'd') })
    const put = [
      { name: 'b', body: 'new' },
      { name: 'd', body: 'new' },
    ]
    await thread.write({ remove: [{ from: 'a', to: 'd' }], put })
    same(
      (await store.read(thread.key, EVERYTHING))?.items.map(({ name, body }) => ({ name, body })),
      put,
    )
  },

  async 'stores nothing of a write that expects another version'(store) {
    const thread = new Sample(store)
    same(await thread.write({ expected: 'none' }), false)
    await thread.write({ put: items('a') })
    for (const expected of [undefined, 'other']) {
      same(await thread.write({ expected, remove: EVERYTHING, put: items('b') }), false)
    }
    same([await thread.names(), await store.versions([thread.key])], [['a'], [thread.version]])
  },

  async 'lets exactly one of several racing writes count'(store) {
    const thread = new Sample(store)
    for (const round of ['make', 'change']) {
      const racers = Array.from({ length: 8 }, (_, n) =>
        thread.write({ put: items(`${round}${n}`) }),
      )
      same((await Promise.all(racers)).filter(Boolean).length, 1)
    }
    same((await thread.names())?.length, 2)
  },

  async "keeps users' threads apart, and lists them with the latest first"(store) {
    const userId = crypto.randomUUID()
    const [first, second] = ['1', '2'].map(
      (threadId) => new Sample(store, { userId, threadId }),
    ) as [Sample, Sample]
    const other = new Sample(store, { userId: userId.toUpperCase() + ' ', threadId: '1' })
    for (const thread of [first, second, other, first]) {
      await thread.write({ head: thread.key.threadId })
      await wait(3)
    }
    const listed = await store.list(userId, { limit: 10, offset: 0 })
    same(
      listed.map(({ threadId, head }) => threadId + head),
      ['11', '22'],
    )
    same(
      listed.map(({ updatedAt }) => Math.abs(Date.now() - updatedAt) < 3_600_000),
      [true, true],
    )
    same(
      (await store.list(userId, { limit: 1, offset: 1 })).map(({ threadId }) => threadId),
      ['2'],
    )
    const keys = [second.key, new Sample(store).key, first.key]
    same(await store.versions(keys), [second.version, undefined, first.version])
  },

  async 'deletes a thread with its items'(store) {
    const thread = new Sample(store)
    await thread.write({ put: items('a') })
    await store.delete(thread.key)
    await store.delete(thread.key)
    same([await thread.names(), await thread.write()], [undefined, false])
    same([await thread.write({ expected: undefined }), await thread.names()], [true, []])
  },

  async 'lets a lease run out, unless its owner renews it'(store) {
    const [thread, group] = [new Sample(store), crypto.randomUUID()]
    const isExpired = async () => {
      const isListed = (await store.expired(group, 10)).length > 0
      same((await store.read(thread.key, []))?.leaseExpired, isListed)
      return isListed
    }
    await thread.write({ lease: { owner: 'a', group, ms: 60_000 } })
    same(await isExpired(), false)
    await thread.write({ lease: { owner: 'a', group, ms: 1 } })
    await wait(20)
    await thread.write()
    await store.renew([thread.key], { owner: 'b', ms: 60_000 })
    same([await isExpired(), await store.expired(crypto.randomUUID(), 10)], [true, []])
    same(
      (await store.expired(group, 10)).map(({ threadId }) => threadId),
      [thread.key.threadId],
    )
    await store.renew([thread.key], { owner: 'a', ms: 60_000 })
    same([await isExpired(), await store.versions([thread.key])], [false, [thread.version]])
    await thread.write({ lease: { owner: 'a', group, ms: 0 } })
    await thread.write({ lease: null })
    await wait(20)
    same(await isExpired(), false)
  },
}

/**
 * Tests that a store keeps the promises of `ThreadStore`, and rejects with the first that it breaks.
 * It writes threads with random ids, so give it a database for tests.
 */
export async function checkStore(store: ThreadStore): Promise<void> {
  for (const [promise, check] of Object.entries(CHECKS)) {
    try {
      await check(store)
    } catch (cause) {
      throw new Error(`The store fails the check that it ${promise}: ${String(cause)}`, { cause })
    }
  }
}

function same(actual: unknown, expected: unknown): void {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify([value]).slice(1, -1))
  if (got !== wanted)
    throw new Error(`expected ${wanted?.slice(0, 200)}, and got ${got?.slice(0, 200)}`)
}
