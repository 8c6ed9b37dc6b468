import type { Decision, PendingCall } from '@forerun/runner'
import { CancellationScope, condition, isCancellation, patched } from '@temporalio/workflow'
import type { DurablePendingCall } from './definitions.js'
import { failure } from './failure.js'
import type { DurableRunOptions } from './options.js'

/** An `approve` callback whose answer never settles its call would otherwise be asked for ever. */
const MAX_ANSWERS = 5

/** The pending calls of one run, and the decisions that no worker has finished with. */
export class Approvals {
  readonly #calls = new Map<string, DurablePendingCall>()
  readonly #decisions = new Map<string, Decision>()
  /** The decisions that the latest attempt was given. */
  #handed: [string, Decision][] = []
  /** Whether the journal has grown since the calls were listed. */
  #hasMovedOn = false
  /** The `approve` callbacks that have been started, by call id. */
  readonly #asking = new Map<string, CancellationScope>()
  /** How often `approve` has decided, by call id. */
  readonly #answers = new Map<string, number>()
  #thrown: { error: unknown } | undefined
  #isWaitOver = false
  readonly #runId: string
  readonly #approve: DurableRunOptions['approve']

  constructor(runId: string, approve: DurableRunOptions['approve']) {
    this.#runId = runId
    this.#approve = approve
  }

  get pending(): DurablePendingCall[] {
    return [...this.#calls.values()].filter(({ callId }) => !this.#decisions.has(callId))
  }

  decide(callId: string, decision: Decision): void {
    this.#decisions.set(callId, decision)
    this.#stopAsking(callId)
  }

  noteEntry(): void {
    this.#hasMovedOn = true
  }

  /**
   * The decisions for the next attempt. If the journal has grown since the pause, a call may by now
   * have other arguments than were shown. Its decision then waits until a worker lists it again.
   */
  handOut(): [string, Decision][] {
    const holdsBack = this.#decisions.size > 0 && this.#hasMovedOn && usesCurrentRules()
    this.#isWaitOver = false
    return (this.#handed = holdsBack ? [] : [...this.#decisions])
  }

  /** Takes the calls of the pause that the latest attempt has reached. */
  pause(calls: PendingCall[]): void {
    for (const [callId] of this.#handed) this.#decisions.delete(callId)
    const before = new Map(this.#calls)
    this.#calls.clear()
    for (const call of calls) {
      const shown = before.get(call.callId)
      const isNew = !shown || (!hasSameArgs(shown, call) && usesCurrentRules())
      if (isNew && shown) this.#drop(call.callId)
      this.#calls.set(call.callId, isNew ? { ...call, runId: this.#runId } : shown)
    }
    for (const callId of before.keys()) {
      if (this.#calls.has(callId)) continue
      this.#stopAsking(callId)
      if (this.#decisions.has(callId) && usesCurrentRules()) this.#decisions.delete(callId)
    }
    this.#hasMovedOn = false
  }

  /** Makes a call pending again if `problem` is about its edit. Gives `false` if it is about none. */
  handBackEdits(problem: string): boolean {
    const edited = this.#handed
      .filter(([, decision]) => typeof decision === 'object' && 'args' in decision)
      .map(([callId]) => callId)
    const named = edited.filter((callId) => problem.includes(`decision on call "${callId}"`))
    const refused = named.length < edited.length && usesCurrentRules() ? named : edited
    for (const callId of refused) {
      this.#decisions.delete(callId)
      const call = this.#calls.get(callId)
      if (call) call.problem = problem
    }
    return refused.length > 0
  }

  /** Drops a pause that the run is known to be past, and ends the wait for it. */
  forget(): void {
    for (const callId of this.#calls.keys()) this.#drop(callId)
    this.#calls.clear()
    this.endWait()
  }

  /** Has `wait` resolve without a decision. */
  endWait(): void {
    this.#isWaitOver = true
  }

  /** Resolves when there is something for a worker to act on. */
  async wait(): Promise<void> {
    for (const call of this.pending) this.#ask(call)
    await condition(
      () => this.#decisions.size > 0 || this.#isWaitOver || this.#thrown !== undefined,
    )
    if (this.#thrown) throw this.#thrown.error
  }

  close(): void {
    for (const callId of this.#asking.keys()) this.#stopAsking(callId)
  }

  #ask(call: DurablePendingCall): void {
    const { callId } = call
    const approve = this.#approve
    if (!approve || this.#asking.has(callId)) return
    const answers = this.#answers.get(callId) ?? 0
    if (answers >= MAX_ANSWERS && usesCurrentRules()) {
      const why = call.problem ?? 'Its arguments change each time that they are validated.'
      const message = `Call "${callId}" is still pending after ${answers} decisions by approve. ${why}`
      throw failure('invalid_input', message)
    }
    const scope = new CancellationScope()
    this.#asking.set(callId, scope)
    const ask = async () => {
      const decision = await approve({ ...call })
      if (decision === undefined || scope.consideredCancelled) return
      checkDecision(decision, callId)
      this.#answers.set(callId, answers + 1)
      this.decide(callId, decision)
    }
    scope.run(ask).catch((error: unknown) => {
      if (!(scope.consideredCancelled && isCancellation(error))) this.#thrown ??= { error }
    })
  }

  #drop(callId: string): void {
    this.#decisions.delete(callId)
    this.#stopAsking(callId)
  }

  #stopAsking(callId: string): void {
    this.#asking.get(callId)?.cancel()
    this.#asking.delete(callId)
  }
}

/**
 * False only while replaying a history from before these rules. It leaves a marker in the history,
 * so it is asked only where the rules make a difference.
 */
function usesCurrentRules(): boolean {
  return patched('forerun.approvals')
}

function hasSameArgs(one: PendingCall, other: PendingCall): boolean {
  return JSON.stringify(one.args) === JSON.stringify(other.args)
}

/** Throws for anything but a decision, so that no stray value is stored or taken for a yes. */
export function checkDecision(value: unknown, callId: string): void {
  if (typeof value === 'boolean') return
  const { reason, args, ...rest } = (isObject(value) ? value : {}) as Record<string, unknown>
  const fits =
    args === undefined ? typeof reason === 'string' : isObject(args) && reason === undefined
  if (fits && Object.keys(rest).length === 0) return
  const message = `The decision on call "${callId}" must be true, false, { reason } or { args }.`
  throw failure('invalid_input', message)
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
