// When each call of a turn may start:
//
// - A `sequential` call follows every call before it, and every call after it follows it.
// - No call starts early behind one that cannot, so a read never overtakes a write.
// - A call needs one of the places that limit how many run at once. A `sequential` call also needs
//   the lock that keeps it apart from those of other turns and of inner agents.

import type { Earliness } from '../call/early-gate.js'
import type { Places } from '../util/places.js'
import { Waiters } from '../util/promises.js'
import { awaitsDecision, type Stage } from './stage.js'

/** What the schedule reads of a call. */
export interface Scheduled {
  readonly stage: Stage
  readonly sequential: boolean
  readonly earliness: Earliness
  /** Set for a call that only controls other calls. It waits for nothing, and takes no place. */
  readonly overtakes?: boolean
  /** Lets the call start unconfirmed, as far as its own `early` allows. */
  startEarly?(): void
}

/** Which later calls have to follow some of the calls so far. */
type Followers = 'none' | 'sequential' | 'all'

/** What the calls before a call mean for it. */
interface Earlier {
  /** Who follows one that has not ended. */
  waiting: Followers
  /** Who follows one that awaits a decision. */
  blocked: Followers
  areAllEarly: boolean
}

interface Slot {
  readonly call: Scheduled
  readonly changes: Waiters
  earlier: Earlier
  next: Slot | undefined
}

const NO_CALLS: Earlier = { waiting: 'none', blocked: 'none', areAllEarly: true }

/** Orders the calls of one turn. Tell it of each change to a call with `update`. */
export class Schedule {
  readonly #slots = new Map<Scheduled, Slot>()
  readonly #toWake = new Set<Slot>()
  readonly #places: Places | undefined
  readonly #sequentialLock: Places
  #last: Slot | undefined
  #isWaking = false

  constructor(places: Places | undefined, sequentialLock: Places) {
    this.#places = places
    this.#sequentialLock = sequentialLock
  }

  /** Adds a call at the end, or right `behind` another. */
  add(call: Scheduled, behind?: Scheduled): void {
    const previous = behind ? this.#slotOf(behind) : this.#last
    const earlier = previous ? earlierThanNext(previous) : NO_CALLS
    const slot = { call, changes: new Waiters(), earlier, next: previous?.next }
    if (previous) previous.next = slot
    if (!slot.next) this.#last = slot
    this.#slots.set(call, slot)
    this.update(call)
  }

  /** Passes a change on to the later calls, as far as it means something to them. */
  update(call: Scheduled): void {
    let slot = this.#slotOf(call)
    this.#toWake.add(slot)
    for (; slot.next; slot = slot.next) {
      const earlier = earlierThanNext(slot)
      if (isSame(earlier, slot.next.earlier)) break
      slot.next.earlier = earlier
      this.#toWake.add(slot.next)
    }
    if (!needsPlace(call)) {
      this.#sequentialLock.giveBack(call)
      this.#places?.giveBack(call)
    }
    this.#wake()
  }

  /** The calls that `call` may have to wait for, or for whose places it may. */
  *mayWaitFor(call: Scheduled): Generator<Scheduled> {
    if (!this.#places && !isAmong(call, this.#slotOf(call).earlier.waiting)) return
    let [slot] = this.#slots.values()
    for (; slot && slot.call !== call; slot = slot.next) yield slot.call
  }

  /** Resolves when something changes for this call. */
  nextChange(call: Scheduled): Promise<void> {
    return this.#slotOf(call).changes.wait()
  }

  /** Waits for the calls that `call` follows. Gives `false` if one of them awaits a decision. */
  async waitForOrder(call: Scheduled): Promise<boolean> {
    while (!call.overtakes && (call.stage === 'queued' || call.stage === 'open')) {
      const { waiting, blocked } = this.#slotOf(call).earlier
      if (!isAmong(call, waiting)) break
      if (isAmong(call, blocked)) return false
      await this.nextChange(call)
    }
    return true
  }

  /** Waits until a queued call has its place, or no longer needs one. */
  async waitForPlace(call: Scheduled): Promise<void> {
    while (call.stage === 'queued' && !this.#takePlace(call)) await this.nextChange(call)
  }

  /** Lets each noted call go on. A tool that this starts may call back in. */
  #wake(): void {
    if (this.#isWaking) return
    this.#isWaking = true
    for (const slot of this.#toWake) {
      this.#toWake.delete(slot)
      slot.changes.wake()
      if (mayStartEarly(slot) && this.#takePlace(slot.call)) slot.call.startEarly?.()
    }
    this.#isWaking = false
  }

  /** The place comes first: a call that held the lock while it waited for one could deadlock. */
  #takePlace(call: Scheduled): boolean {
    if (call.overtakes) return true
    const onTaken = () => this.update(call)
    if (this.#places && !this.#places.take(call, onTaken)) return false
    return !call.sequential || this.#sequentialLock.take(call, onTaken)
  }

  #slotOf(call: Scheduled): Slot {
    return this.#slots.get(call) as Slot
  }
}

function earlierThanNext({ call, earlier }: Slot): Earlier {
  return {
    waiting: followersWith(call, earlier.waiting, call.stage !== 'ended'),
    blocked: followersWith(call, earlier.blocked, awaitsDecision(call.stage)),
    areAllEarly: earlier.areAllEarly && call.earliness === 'early',
  }
}

/** Every call follows a `sequential` one, and so follows whatever that one does. */
function followersWith(call: Scheduled, before: Followers, counts: boolean): Followers {
  const followers = before === 'none' && counts ? 'sequential' : before
  return isAmong(call, followers) ? 'all' : followers
}

function isAmong({ sequential, stage }: Scheduled, followers: Followers): boolean {
  return followers === 'all' || (followers === 'sequential' && sequential && stage !== 'ended')
}

function isSame(a: Earlier, b: Earlier): boolean {
  return a.waiting === b.waiting && a.blocked === b.blocked && a.areAllEarly === b.areAllEarly
}

function mayStartEarly({ call, earlier }: Slot): boolean {
  if (!call.startEarly || (call.stage !== 'open' && call.stage !== 'asking')) return false
  return earlier.areAllEarly && !isAmong(call, earlier.waiting) && call.earliness !== 'waits'
}

function needsPlace({ stage, sequential, earliness }: Scheduled): boolean {
  // A `sequential` call keeps the lock, so that what its question was about still holds.
  if (stage === 'asking') return sequential || earliness !== 'waits'
  if (stage === 'open') return earliness !== 'waits'
  return stage === 'queued' || stage === 'running' || stage === 'ending'
}
