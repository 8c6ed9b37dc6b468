import type { RunCall } from './run-call.js'

interface Entry {
  call: RunCall
  state: 'held' | 'released' | 'done'
}

/** Decides when each call of one turn may start. */
export class Schedule {
  #open: Entry[] = []
  #earlyAllowed = true
  readonly #mayGoEarly = new Set<RunCall>()
  readonly #limit: number

  constructor(maxConcurrent = Infinity) {
    this.#limit = maxConcurrent
  }

  add(call: RunCall): void {
    const entry: Entry = { call, state: 'held' }
    // Promise 2: nothing starts early behind a call that cannot, so no read overtakes a write.
    this.#earlyAllowed &&= call.startsEarly
    if (this.#earlyAllowed) this.#mayGoEarly.add(call)
    this.#open.push(entry)
    void call.done.then(() => {
      entry.state = 'done'
      this.update()
    })
    this.update()
  }

  /** Releases every call whose time has come. */
  update(): void {
    this.#open = this.#open.filter(({ state }) => state !== 'done')
    let running = this.#open.filter(({ state }) => state === 'released').length
    for (const [position, entry] of this.#open.entries()) {
      const { call } = entry
      if (running >= this.#limit || (call.tool.sequential && position > 0)) return
      if (entry.state === 'held' && (call.confirmed || this.#mayGoEarly.has(call))) {
        entry.state = 'released'
        running++
        call.handle.release()
      }
      if (call.tool.sequential) return
    }
  }

  /** Resolves when nothing more can happen without a decision. */
  async idle(): Promise<void> {
    const isBusy = ({ call, state }: Entry) => state === 'released' || call.handle.ended
    for (let busy; (busy = this.#open.find(isBusy));) await busy.call.done
  }
}
