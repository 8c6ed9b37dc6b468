import { setImmediate as drainMicrotasks } from 'node:timers/promises'
import { Random } from '../scenario/random.js'
import type { Moment } from './records.js'

/** No scenario needs a tenth of this, so a run that takes more is taken to be endless. */
const MOST_TIMERS = 50_000

interface Timer {
  at: number
  fire: () => void
  /** Whether the code under test set it. */
  global: boolean
}

/** A virtual clock, which jumps to the next timer whenever nothing else is left to do. */
export class Clock {
  now = 0
  /** When the last timer fired that the code under test had set. */
  lastGlobalAt = 0
  /** The next one to fire is last. */
  readonly #timers: Timer[] = []

  #moments = 0

  moment(): Moment {
    return this.now + ++this.#moments / 2 ** 22
  }

  after(ms: number, fire: () => void, global = false): Timer {
    const timer = { at: this.now + Math.max(0, Math.ceil(ms)), fire, global }
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer)
    return timer
  }

  cancel(timer: Timer): void {
    const index = this.#timers.indexOf(timer)
    if (index >= 0) this.#timers.splice(index, 1)
  }

  /**
   * Calls `begin` with this as the global clock, and returns when no timer is left. `fixesChance`
   * also makes `Math.random` repeat, and with it the jitter of a retry.
   */
  async run(begin: () => void, fixesChance: boolean): Promise<void> {
    const random = new Random(0)
    const undo = [
      replace(globalThis, 'setTimeout', (fire: () => void, ms = 0) => this.after(ms, fire, true)),
      replace(globalThis, 'clearTimeout', (timer: Timer) => this.cancel(timer)),
      replace(Date, 'now', () => this.now),
      replace(performance, 'now', () => this.now),
      replace(performance, 'timeOrigin', 0),
      ...(fixesChance ? [replace(Math, 'random', () => random.next())] : []),
    ]
    try {
      begin()
      for (let fired = 0; fired < MOST_TIMERS; fired++) {
        await drainMicrotasks()
        const timer = this.#timers.pop()
        if (!timer) return
        this.now = timer.at
        if (timer.global) this.lastGlobalAt = timer.at
        timer.fire()
      }
    } finally {
      for (const restore of undo) restore()
    }
  }
}

function replace(owner: object, key: string, value: unknown): () => void {
  const before: unknown = Reflect.get(owner, key)
  const set = (to: unknown) =>
    void Object.defineProperty(owner, key, { value: to, configurable: true, writable: true })
  set(value)
  return () => set(before)
}
