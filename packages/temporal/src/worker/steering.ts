import type { JournalEntry, RunStream, UserMessage } from '@forerun/runner'
import { sleep } from '@forerun/tool-context'
import { log } from '@temporalio/activity'
import type { News } from '../protocol.js'
import type { Link } from './link.js'

/** An attempt that ends sooner than this is spared the update that listening costs. */
const LISTEN_AFTER_MS = 250

/**
 * Brings steering messages from the workflow to the run. The workflow keeps each until the update
 * that stores the entry which holds it, so a crash can neither lose nor double one.
 */
export class Steering {
  /** The number of the last message that the run was offered. */
  offered = 0
  #fetched = 0
  #fetching = Promise.resolve()
  readonly #ready: [number, UserMessage][] = []
  /** The messages that the run has, and no entry holds yet. */
  readonly #taken: number[] = []
  #steer: RunStream['steer'] | undefined
  readonly #link: Link

  constructor(link: Link) {
    this.#link = link
  }

  /** Resolves when the run has been offered these messages, or will be at its start. */
  fetch({ waiting }: News): Promise<void> {
    const fetchNew = async () => {
      for (const number of waiting) {
        if (number <= this.#fetched) continue
        this.#ready.push([number, await this.#link.readMessage(number)])
        this.#fetched = number
      }
      this.#offer()
    }
    return (this.#fetching = this.#fetching.then(fetchNew, fetchNew))
  }

  /** Offers the run what has been fetched, and what comes later until the attempt is over. */
  async follow({ steer }: Pick<RunStream, 'steer'>): Promise<void> {
    const { signal } = this.#link
    this.#steer = steer
    this.#offer()
    await sleep(LISTEN_AFTER_MS, signal)
    for (let news; (news = await this.#link.listen(this.#fetched));) {
      // The next notice or record names the message again.
      await this.fetch(news).catch(() => sleep(LISTEN_AFTER_MS, signal))
    }
  }

  /** The numbers of the messages that this entry holds. */
  deliveredBy({ steered = 0 }: JournalEntry): number[] {
    return this.#taken.splice(0, steered)
  }

  #offer(): void {
    if (!this.#steer) return
    for (const [number, message] of this.#ready.splice(0)) {
      try {
        if (!this.#steer(message)) return
        this.#taken.push(number)
      } catch (error) {
        log.warn('A steering message is not valid, and stays undelivered.', { error })
      }
      this.offered = number
    }
  }
}
