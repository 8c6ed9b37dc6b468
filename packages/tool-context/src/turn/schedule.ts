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
  /** `early` if it may run unconfirmed, `waits` if not, and `undecided` until its arguments tell. */
  readonly earliness: Earliness
  /** Set for a call that only controls other calls. It waits for nothing, and takes no place. */
  readonly overtakes?: boolean
  /** Lets the call start unconfirmed, as far as its own `early` allows. */
  startEarly?(): void
}

/** Which later calls have to wait for one of the calls so far. */
type WhoWaits = 'nobody' | 'sequential-calls' | 'everybody'

/** What the calls before a call mean for it. */
interface Earlier {
  /** Who waits for a call that has not ended. */
  forUnended: WhoWaits
  /** Who waits for a call that awaits a decision. */
  forDecision: WhoWaits
  areAllEarly: boolean
}

interface Slot {
  readonly call: Scheduled
  readonly changes: Waiters
  earlier: Earlier
  next: Slot | undefined
}

const NO_CALLS: Earlier = { forUnended: 'nobody', forDecision: 'nobody', areAllEarly: true }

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
    if (!this.#places && !mustWait(call, this.#slotOf(call).earlier.forUnended)) return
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
      const { forUnended, forDecision } = this.#slotOf(call).earlier
      if (!mustWait(call, forUnended)) break
      if (mustWait(call, forDecision)) return false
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
    try {
      for (const slot of this.#toWake) {
        this.#toWake.delete(slot)
        slot.changes.wake()
        if (mayStartEarly(slot) && this.#takePlace(slot.call)) slot.call.startEarly?.()
      }
    } finally {
      this.#isWaking = false
    }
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
    forUnended: whoWaitsAfter(call, earlier.forUnended, call.stage !== 'ended'),
    forDecision: whoWaitsAfter(call, earlier.forDecision, awaitsDecision(call.stage)),
    areAllEarly: earlier.areAllEarly && call.earliness === 'early',
  }
}

/** Who waits once `call` is among the calls so far. Behind a `sequential` call, everybody does. */
function whoWaitsAfter(call: Scheduled, before: WhoWaits, isWaitedFor: boolean): WhoWaits {
  const who = before === 'nobody' && isWaitedFor ? 'sequential-calls' : before
  return mustWait(call, who) ? 'everybody' : who
}

function mustWait({ sequential, stage }: Scheduled, who: WhoWaits): boolean {
  return who === 'everybody' || (who === 'sequential-calls' && sequential && stage !== 'ended')
}

function isSame(a: Earlier, b: Earlier): boolean {
  return (
    a.forUnended === b.forUnended &&
    a.forDecision === b.forDecision &&
    a.areAllEarly === b.areAllEarly
  )
}

function mayStartEarly({ call, earlier }: Slot): boolean {
  if (!call.startEarly || (call.stage !== 'open' && call.stage !== 'asking')) return false
  return earlier.areAllEarly && !mustWait(call, earlier.forUnended) && call.earliness !== 'waits'
}

function needsPlace({ stage, sequential, earliness }: Scheduled): boolean {
  // A `sequential` call keeps the lock, so that what its question was about still holds.
  if (stage === 'asking') return sequential || earliness !== 'waits'
  if (stage === 'open') return earliness !== 'waits'
  return stage === 'queued' || stage === 'running' || stage === 'ending'
}
