// The calls of one turn of a model. The runner drives this directly, and every other host through
// `startToolTurn`. A host only says what its model streamed, and what it decided.

import { standIn, unknownTool } from '../tool/unknown-tool.js'
import { deferred } from '../util/promises.js'
import { randomId } from '../util/random-id.js'
import { abandonment } from './call-end.js'
import { Schedule, type Scheduled } from './schedule.js'
import { ScheduledCall, type OwningTurn } from './scheduled-call.js'
import { awaitsHost } from './stage.js'

/** How a turn can end so that its calls may run. `cut` is a stream that the host has stopped. */
const GOOD_ENDINGS: readonly string[] = ['stop', 'tool-calls', 'length', 'cut']

/** The calls of one turn, and what they share. */
export class Turn implements OwningTurn {
  readonly calls: ScheduledCall[] = []
  readonly options: OwningTurn['options']
  readonly schedule: Schedule
  readonly idempotencyScope: string
  readonly #finished = deferred()
  #lastInOrder: Promise<unknown> = this.#finished.promise
  #isFinished = false
  #abandoned: { why: string; cause: unknown } | undefined

  constructor(options: OwningTurn['options']) {
    this.options = options
    this.schedule = new Schedule(options.places, options.sequentialLock)
    this.idempotencyScope = options.idempotencyScope ?? randomId('turn')
  }

  get isAbandoned(): boolean {
    return this.#abandoned !== undefined
  }

  /** Opens a call that the model has named, or one that a host puts in the place of another. */
  open(
    callId: string,
    toolName: string,
    replacement?: { of: Scheduled | undefined },
    idempotencyKey = `${this.idempotencyScope}:${callId}`,
  ) {
    const { tools, mayStartEarly = true } = this.options
    const tool = tools.find(({ name }) => name === toolName)
    const streams = tool !== undefined && !replacement && !this.#isFinished && !this.#abandoned
    const early =
      streams && (typeof mayStartEarly === 'function' ? mayStartEarly(tool) : mayStartEarly)
    const call = new ScheduledCall(this, callId, tool ?? standIn(toolName), early, idempotencyKey)
    if (!tool) call.overrulingError = unknownTool(toolName, tools)
    this.calls.push(call)
    this.schedule.add(call, replacement?.of)
    if (this.#abandoned) void call.abandon(this.#abandoned.why, this.#abandoned.cause)
    return call
  }

  /** Says why the model stopped. After anything but a good ending, every call is given up. */
  finish(reason: string): void {
    if (this.#isFinished) return
    this.#isFinished = true
    if (!GOOD_ENDINGS.includes(reason)) this.#refuse(reason)
    for (const call of this.calls) {
      if (reason === 'cut' && call.current.streaming) void call.abandon('the turn was cut short')
      call.current.endText(reason === 'length')
    }
    this.#finished.resolve()
  }

  afterFinishInOrder<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this.#lastInOrder.then(work)
    this.#lastInOrder = done.catch(() => undefined)
    return done
  }

  /** Gives up every call that has not ended, and resolves when the observers know. */
  async abandon(why: string, cause?: unknown): Promise<void> {
    this.#abandoned ??= { why, cause }
    await Promise.all(this.calls.map((call) => call.abandon(why, cause)))
  }

  /** Lets go of every call that waits for a decision, or behind one, without ending it. */
  async setAside(): Promise<void> {
    const waiting = this.calls.filter(({ stage }) => stage === 'pending' || stage === 'blocked')
    await Promise.all(waiting.map((call) => call.setAside()))
  }

  #refuse(reason: string): void {
    const named = reason === 'filtered' ? '' : ` (${reason})`
    const why = reason === 'refusal' ? 'the model refused' : `the provider stopped the turn${named}`
    // A call that failed while it streamed is reported as not run, as it would be without streaming.
    for (const call of this.calls) {
      if (awaitsHost(call.stage) && call.hasOutcome)
        call.overrulingError ??= abandonment(why, false)
    }
    void this.abandon(why)
  }
}
