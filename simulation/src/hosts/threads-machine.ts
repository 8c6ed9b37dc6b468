// The machines that serve a thread. Each has two processes, and may lose the store at any write.

import { createThreads, type Thread, type Threads, type ThreadStore } from '@forerun/threads'
import type { Crash } from '../scenario/types.js'
import type { ThreadLog } from '../world/records.js'
import type { World } from '../world/world.js'
import { agentsOf } from './runner-agents.js'
import { settingsOf } from './runner.js'

export const KEY = { userId: 'user', threadId: 'thread' }
const LEASE_MS = 600

interface Fate {
  crash?: Crash | undefined
  onCrash?: () => void
  /** Told when the machine takes a lease. */
  onClaim?: () => void
}

/**
 * One that is lost gets no answer from the store. Its tools and its model go on, which can only do
 * more harm than a process that has died.
 */
export class Machine {
  readonly world: World
  readonly #processes: Threads[]
  readonly #fate: Fate
  #writes = 0
  #uses = 0
  #outage: Promise<void> | undefined
  #endOutage: (() => void) | undefined

  constructor(world: World, log: ThreadLog, fate: Fate) {
    this.world = world
    this.#fate = fate
    this.#processes = [0, 1].map(() => {
      const { agent, tools } = agentsOf(world)
      return createThreads({
        ...settingsOf(world, tools),
        agent,
        store: this.#connect(log.store),
        leaseMs: LEASE_MS,
        onError: (error) => log.errors.push(error),
      })
    })
  }

  /** The thread in each process by turns, as behind a load balancer. */
  open(): Thread {
    return (this.#processes[this.#uses++ % 2] as Threads).open(KEY)
  }

  reconnect(): void {
    this.#endOutage?.()
    this.#outage = undefined
  }

  async close(): Promise<void> {
    const closed = Promise.all(this.#processes.map((threads) => threads.close()))
    if (!this.#outage) await closed
  }

  #connect(store: ThreadStore): ThreadStore {
    const { journalMs, seed } = this.world.scenario
    const ask = async <T>(query: () => Promise<T>) => {
      if (journalMs) await this.world.sleep(journalMs / 2)
      await this.#outage
      const answer = await query()
      if (journalMs > 1) await this.world.sleep(journalMs / 2)
      await this.#outage
      return answer
    }
    const notices: Pick<ThreadStore, 'subscribe'> = {
      subscribe: (onChange) =>
        store.subscribe?.((key, version) => {
          if (!this.#outage) onChange(key, version)
        }) ?? (() => {}),
    }
    return {
      read: (key, ranges) => ask(() => store.read(key, ranges)),
      write: (key, change) => ask(() => this.#write(store, key, change)),
      delete: (key) => ask(() => store.delete(key)),
      list: (userId, page) => ask(() => store.list(userId, page)),
      versions: (keys) => ask(() => store.versions(keys)),
      renew: (keys, lease) => ask(() => store.renew(keys, lease)),
      expired: (group, limit) => ask(() => store.expired(group, limit)),
      // Behind a pooler, no notice arrives.
      ...(seed % 4 > 0 && notices),
    }
  }

  async #write(store: ThreadStore, ...args: Parameters<ThreadStore['write']>): Promise<boolean> {
    const { crash, onCrash, onClaim } = this.#fate
    if (this.#writes++ === crash?.write && !this.world.thread?.state) {
      this.#outage = new Promise((resolve) => (this.#endOutage = resolve))
      onCrash?.()
      if (!crash.isStored) await this.#outage
    }
    const isStored = await store.write(...args)
    if (isStored && args[1].lease) onClaim?.()
    this.world.step()
    return isStored
  }
}
