import { deferred, type Deferred, type ScheduledCall } from '@forerun/tool-context/internal'

/** The confirmed calls of background tools in one run, whichever turn made them. */
export class BackgroundCalls {
  /** Each with the moment at which it has ended or been set aside, and its hooks know. */
  readonly #calls = new Map<ScheduledCall, Deferred<void>>()
  readonly #onAdded = new Map<ScheduledCall, () => void>()
  readonly #onChange: () => void

  /** `onChange` is told whenever a call stops running. */
  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  get running(): ScheduledCall[] {
    return [...this.#calls.keys()].filter(({ stage }) => stage !== 'ended' && stage !== 'set-aside')
  }

  /** The calls whose inner agent has paused for a decision. */
  get paused(): ScheduledCall[] {
    return [...this.#calls.keys()].filter(({ stage }) => stage === 'set-aside')
  }

  get awaitsDecision(): boolean {
    return this.#calls.size > 0 && this.paused.length > 0
  }

  add(call: ScheduledCall): void {
    if (this.#calls.has(call) || call.hasOutcome) return
    this.#calls.set(call, deferred())
    this.#onAdded.get(call)?.()
    this.#onAdded.delete(call)
    void call.ended.then(this.#onChange)
  }

  /** Calls back when `call` is added, unless it ends first. */
  whenAdded(call: ScheduledCall, callback: () => void): void {
    this.#onAdded.set(call, callback)
  }

  /** Says that a call's execution is over. One that was set aside stays, for the run to pause on. */
  remove(call: ScheduledCall): void {
    this.#onAdded.delete(call)
    this.#calls.get(call)?.resolve()
    if (call.stage !== 'set-aside') this.#calls.delete(call)
    if (call.tool.background) this.#onChange()
  }

  /** Resolves when no call runs any more, and the hooks know. Gives nothing if there is none. */
  allReported(): Promise<unknown> | undefined {
    if (this.#calls.size === 0) return undefined
    return Promise.all(
      [...this.#calls].map(([call, { promise }]) => promise.then(() => call.afterEvents())),
    )
  }
}
