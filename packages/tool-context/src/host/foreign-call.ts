import type { Schedule, Scheduled } from '../turn/schedule.js'
import { awaitsHost, type Stage } from '../turn/stage.js'
import { onAbort } from '../util/abort.js'

/** A call that the host runs itself. It only holds a position in the schedule. */
export class ForeignCall implements Scheduled {
  readonly sequential = false
  readonly earliness = 'waits'
  readonly #schedule: Schedule
  #stage: Stage

  /** Unless it is `ordered`, no call waits for it, though none starts early behind it either. */
  constructor(schedule: Schedule, ordered: boolean, behind: Scheduled | undefined) {
    this.#schedule = schedule
    this.#stage = ordered ? 'open' : 'ended'
    schedule.add(this, behind)
  }

  get stage(): Stage {
    return this.#stage
  }

  /** Waits until the call may run. Gives a function to call at its end, or nothing if it may not. */
  async admit(signal: AbortSignal | undefined): Promise<(() => void) | undefined> {
    const end = () => this.moveTo('ended')
    this.moveTo('queued')
    const unwatch = onAbort(signal, end)
    if (await this.#schedule.waitForOrder(this)) await this.#schedule.waitForPlace(this)
    else this.moveTo('blocked')
    unwatch()
    if (awaitsHost(this.#stage) || this.#stage === 'ended') return undefined
    this.moveTo('running')
    return end
  }

  moveTo(stage: Stage): void {
    if (this.#stage === 'ended') return
    this.#stage = stage
    this.#schedule.update(this)
  }
}
