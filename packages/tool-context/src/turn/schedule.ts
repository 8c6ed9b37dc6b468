// When each call of a turn may start:
//
// - A `sequential` call follows every call before it, and every call after it follows it.
// - No call starts early behind one that cannot, so a read never overtakes a write.
// - A call needs one of the places that limit how many run at once. A `sequential` call also needs
//   the lock that keeps it apart from those of other turns and of inner agents.

import type { Earliness } from '../call/early-gate.js'
import { deferred, type Deferred } from '../util/promises.js'
import type { Places } from './places.js'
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

/** Orders the calls of one turn. Tell it of each change to a call with `update`. */
export class Schedule {
  readonly #calls: Scheduled[] = []
  readonly #positions = new Map<Scheduled, number>()
  readonly #places: Places | undefined
  readonly #sequentialLock: Places
  readonly #changes = new Map<Scheduled, Deferred<void>>()
  readonly #toWake = new Set<Scheduled>()
  #isWaking = false
  #hasHadQuestion = false

  // Positions in the turn. Each search goes on from the last, so a long turn takes linear time.
  #firstUnended = 0
  #firstSequential = 0
  #firstNotEarly = 0
  /** From here on, calls have to follow one that has not ended. */
  #waitingFrom = 0
  /** From here on, calls have to follow one that awaits a decision. */
  #blockedFrom = Infinity

  constructor(places: Places | undefined, sequentialLock: Places) {
    this.#places = places
    this.#sequentialLock = sequentialLock
  }

  /** Adds a call at the end, or right `behind` another. */
  add(call: Scheduled, behind?: Scheduled): void {
    const position = behind ? this.#positionOf(behind) + 1 : this.#calls.length
    this.#calls.splice(position, 0, call)
    for (const [offset, moved] of this.#calls.slice(position).entries()) {
      this.#positions.set(moved, position + offset)
    }
    this.#firstUnended = Math.min(this.#firstUnended, position)
    this.#firstSequential = Math.min(this.#firstSequential, position)
    this.#waitingFrom = Math.min(this.#waitingFrom, position)
  }

  /** Takes note of a call that is new, or whose stage or earliness has changed. */
  update(call: Scheduled): void {
    this.#hasHadQuestion ||= awaitsDecision(call.stage)
    this.#toWake.add(call)
    if (call.earliness !== 'early') {
      this.#firstNotEarly = Math.min(this.#firstNotEarly, this.#positionOf(call))
    }
    this.#findLimits()
    if (!needsPlace(call)) {
      this.#sequentialLock.giveBack(call)
      this.#places?.giveBack(call)
    }
    this.#wake()
  }

  /** Whether a call may have to wait, for an earlier call or for a place. */
  mayHoldUp(call: Scheduled): boolean {
    return this.#places !== undefined || this.#positionOf(call) >= this.#waitingFrom
  }

  isBefore(call: Scheduled, other: Scheduled): boolean {
    return this.#positionOf(call) < this.#positionOf(other)
  }

  /** Whether `call` cannot start until `earlier` has ended. */
  follows(call: Scheduled, earlier: Scheduled): boolean {
    const between = this.#calls.slice(this.#positionOf(earlier), this.#positionOf(call) + 1)
    return between.length > 1 && between.some(({ sequential }) => sequential)
  }

  /** Waits for the calls that `call` follows. Gives `false` if one of them awaits a decision. */
  async waitForOrder(call: Scheduled): Promise<boolean> {
    while (!call.overtakes && (call.stage === 'queued' || call.stage === 'open')) {
      const position = this.#positionOf(call)
      if (position < this.#waitingFrom) break
      if (position >= this.#blockedFrom) return false
      await this.#nextChange(call)
    }
    return true
  }

  /** Waits until a queued call has its place, or no longer needs one. */
  async waitForPlace(call: Scheduled): Promise<void> {
    while (call.stage === 'queued' && !this.#takePlace(call)) await this.#nextChange(call)
  }

  /** Moves the positions on, and notes the calls for which that changes something. */
  #findLimits(): void {
    const [waitingFrom, notEarly, blockedFrom] = [
      this.#waitingFrom,
      this.#firstNotEarly,
      this.#blockedFrom,
    ]
    this.#firstUnended = this.#find(this.#firstUnended, ({ stage }) => stage !== 'ended')
    this.#firstSequential = this.#find(this.#firstSequential, isBarrier)
    this.#firstNotEarly = this.#find(notEarly, ({ earliness }) => earliness !== 'early')
    this.#waitingFrom = firstToFollow(this.#firstUnended, this.#firstSequential)
    this.#blockedFrom = Infinity
    if (this.#hasHadQuestion && this.#waitingFrom < this.#calls.length) {
      const question = this.#find(this.#firstUnended, ({ stage }) => awaitsDecision(stage))
      this.#blockedFrom = firstToFollow(question, this.#find(question, isBarrier))
    }
    this.#noteRange(waitingFrom, this.#waitingFrom)
    this.#noteRange(notEarly + 1, this.#firstNotEarly + 1)
    this.#noteRange(this.#blockedFrom, blockedFrom)
  }

  /** Lets each noted call go on. A tool that this starts may call back in. */
  #wake(): void {
    if (this.#isWaking) return
    this.#isWaking = true
    for (const call of this.#toWake) {
      this.#toWake.delete(call)
      this.#changes.get(call)?.resolve()
      this.#changes.delete(call)
      if (this.#mayStartEarly(call) && this.#takePlace(call)) call.startEarly?.()
    }
    this.#isWaking = false
  }

  #mayStartEarly(call: Scheduled): boolean {
    if (!call.startEarly || (call.stage !== 'open' && call.stage !== 'asking')) return false
    const position = this.#positionOf(call)
    const isNext = position < this.#waitingFrom && position <= this.#firstNotEarly
    return isNext && call.earliness !== 'waits'
  }

  /** The place comes first: a call that held the lock while it waited for one could deadlock. */
  #takePlace(call: Scheduled): boolean {
    if (call.overtakes) return true
    const onTaken = () => {
      this.#toWake.add(call)
      this.#wake()
    }
    if (this.#places && !this.#places.take(call, onTaken)) return false
    return !call.sequential || this.#sequentialLock.take(call, onTaken)
  }

  #nextChange(call: Scheduled): Promise<void> {
    const change = this.#changes.get(call) ?? deferred()
    this.#changes.set(call, change)
    return change.promise
  }

  #positionOf(call: Scheduled): number {
    return this.#positions.get(call) ?? -1
  }

  /** The first position at or after `from` whose call matches, or the number of calls. */
  #find(from: number, matches: (call: Scheduled) => boolean): number {
    let position = from
    for (let call; (call = this.#calls[position]) && !matches(call);) position++
    return position
  }

  #noteRange(from: number, to: number): void {
    if (from < to) for (const call of this.#calls.slice(from, to)) this.#toWake.add(call)
  }
}

function isBarrier({ sequential, stage }: Scheduled): boolean {
  return sequential && stage !== 'ended'
}

/** The first call that has to follow the one at `position`, given the next `sequential` one. */
function firstToFollow(position: number, barrier: number): number {
  return barrier === position ? barrier + 1 : barrier
}

function needsPlace({ stage, sequential, earliness }: Scheduled): boolean {
  // A `sequential` call keeps the lock, so that what its question was about still holds.
  if (stage === 'asking') return sequential || earliness !== 'waits'
  if (stage === 'open') return earliness !== 'waits'
  return stage === 'queued' || stage === 'running' || stage === 'ending'
}
