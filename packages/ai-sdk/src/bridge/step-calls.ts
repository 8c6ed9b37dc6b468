// The SDK says nothing of a call that it will not execute until its step is over, and by then the
// calls behind that one would have waited for ever. So this follows each call through the SDK's
// checks, all of which are done before it executes any, and tells the engine what they found.

import { ForerunError, type ToolTurn, type TurnCall } from '@forerun/tool-context'
import type { Answer } from './answers.js'

/** A Forerun tool, one of the app's that waits for `sequential` calls, or any other. */
export type ToolKind = 'forerun' | 'ordered' | 'foreign'

/** One call, and how far the SDK has got with it. */
export interface StepCall {
  readonly callId: string
  toolName: string
  kind: ToolKind
  /** Only a call of a Forerun tool has one. */
  call?: TurnCall | undefined
  /** `asked` waits for a person, and `over` was denied or invalid. */
  stage: 'named' | 'valid' | 'approved' | 'asked' | 'over' | 'executed'
  /** Its place in the SDK's queue. */
  rank?: number
  /** Set if `needsApproval` said no before earlier calls had run, and so has to be asked again. */
  asksAgain?: boolean
}

interface Setup {
  kindOf: (toolName: string) => ToolKind
  /** How many calls the SDK executes at once. */
  poolSize: number | undefined
  answers: readonly Answer[]
}

/** What the SDK's approval settings make of a call. `approved` overrules the tool's own rule. */
export type Verdict = 'run' | 'approved' | 'ask' | { denied: string | undefined }

/** After the SDK has been idle for this long, its reader is taken to have left. */
const IDLE_MS = 60_000

/** The calls of one request to the model. */
export class StepCalls {
  readonly turn: ToolTurn
  readonly #calls: StepCall[] = []
  readonly #rejected = new Set<TurnCall | undefined>()
  /** The calls of `early` tools that have not ended. */
  readonly #early = new Set<TurnCall>()
  readonly #kindOf: (toolName: string) => ToolKind
  readonly #poolSize: number
  readonly #answers: readonly Answer[]
  #ranked = 0
  #idleTimer: ReturnType<typeof setTimeout> | undefined

  constructor(turn: ToolTurn, { kindOf, poolSize = Infinity, answers }: Setup) {
    this.#answers = answers
    this.turn = turn
    this.#kindOf = kindOf
    this.#poolSize = poolSize
  }

  has(callId: string): boolean {
    return this.#calls.some((call) => call.callId === callId)
  }

  get hasSequential(): boolean {
    return this.#calls.some(({ call }) => call?.tool.sequential)
  }

  isAsked(call: TurnCall): boolean {
    return this.#calls.some((each) => each.call === call && each.stage === 'asked')
  }

  /** A call that the SDK executed has turned out to need approval. */
  askedLate(call: TurnCall): void {
    for (const each of this.#calls) if (each.call === call) each.stage = 'asked'
  }

  unexecuted(): StepCall[] {
    return this.#calls.filter(({ stage }) => stage !== 'executed')
  }

  /**
   * The SDK goes only as fast as its stream is read, and does not say when a reader has left. So if
   * it stays idle, early attempts are thrown away, and can clean up. Should it go on, they run anew.
   */
  waitForSdk(): void {
    this.sdkIsActive()
    if (this.#early.size === 0) return
    this.#idleTimer = setTimeout(() => {
      for (const call of this.#early) void this.turn.postpone(call, 'nobody reads the stream')
    }, IDLE_MS)
    // Where timers are objects, this one should not keep the process alive.
    ;(this.#idleTimer as { unref?: () => void }).unref?.()
  }

  sdkIsActive(): void {
    clearTimeout(this.#idleTimer)
  }

  /** The model has named a call. */
  named(callId: string, toolName: string, kind = this.#kindOf(toolName)): StepCall {
    const named: StepCall = { callId, toolName, kind, stage: 'named' }
    this.#calls.push(named)
    this.#open(named, false)
    return named
  }

  /** The SDK has found a call's input valid, perhaps after a repair. */
  validated(callId: string, toolName: string): void {
    // The SDK may get to its approval settings first.
    const decided = this.#calls.find(
      (call) => call.callId === callId && call.stage !== 'named' && call.rank === undefined,
    )
    const found = decided ?? this.#find(callId, toolName, ['named'])
    if (!decided) found.stage = 'valid'
    found.rank = this.#ranked++
  }

  /** A call's tool has rejected it. */
  rejected(call: TurnCall): void {
    this.#rejected.add(call)
  }

  /** The SDK has put a call to its approval settings. It gives whether a person is to be asked. */
  async decided(callId: string, toolName: string, given: Verdict): Promise<boolean> {
    const found = this.#find(callId, toolName, ['valid', 'named'])
    const which = found.call ?? callId
    // A rejection is final, so executing the call only fetches its error.
    const verdict = given === 'ask' && this.#rejected.has(found.call) ? 'approved' : given
    found.stage = typeof verdict === 'object' ? 'over' : verdict === 'ask' ? 'asked' : 'approved'
    if (found.kind === 'foreign') return verdict === 'ask'
    found.asksAgain = verdict === 'run' && this.#ruleMayChange(found)
    if (typeof verdict === 'object') void this.turn.deny(which, verdict.denied)
    else if (verdict === 'ask') {
      await this.turn.postpone(which)
      // An early attempt may have rejected the call while it was staging.
      if (this.#rejected.has(found.call)) found.stage = 'approved'
    } else if (!found.asksAgain) this.turn.approve(which)
    return found.stage === 'asked'
  }

  /** The SDK is executing a call. It gives the call as it stood before. */
  executing(callId: string, toolName: string, kind: ToolKind): StepCall {
    const found = this.#find(callId, toolName, ['approved', 'valid', 'named'], kind)
    const before = { ...found }
    this.sdkIsActive()
    found.stage = 'executed'
    for (const earlier of this.#calls.slice(0, this.#calls.indexOf(found))) {
      if (earlier.kind !== 'foreign') this.#stopWaitingFor(earlier, found)
    }
    return before
  }

  /** Gives up the calls that the SDK has not executed, and resolves when the hooks know. */
  async abandon(why: string, cause?: unknown): Promise<void> {
    this.sdkIsActive()
    const left = this.unexecuted()
    if (left.length === this.#calls.length) return this.turn.abandon(why, cause)
    await Promise.all(left.map(async (call) => this.#abandon(call, why, cause)))
  }

  #ruleMayChange(found: StepCall): boolean {
    if (typeof found.call?.tool.needsApproval !== 'function') return false
    const upToIt = this.#calls.slice(0, this.#calls.indexOf(found) + 1)
    return upToIt.length > 1 && upToIt.some(({ call }) => call?.tool.sequential)
  }

  /** Keeps `next` from waiting for an earlier call that the SDK will not execute first. */
  #stopWaitingFor(earlier: StepCall, next: StepCall): void {
    const which = earlier.call ?? earlier.callId
    if (earlier.stage === 'named') {
      earlier.stage = 'over'
      const message = 'The AI SDK found the call invalid.'
      void this.turn.fail(which, new ForerunError('invalid_arguments', message))
    } else if (earlier.stage === 'valid') {
      // The app replaced the bridge's `toolApproval`, so the verdict is unknown. Unless the SDK
      // executes the call right now, it must be waiting for approval.
      setTimeout(() => {
        if (earlier.stage === 'valid') void this.turn.postpone(which)
      })
    } else if (earlier.stage === 'approved' && this.#calls.length > this.#poolSize) {
      if ((earlier.rank ?? -1) <= (next.rank ?? Infinity)) return
      void this.#abandon(earlier, 'the provider ended its calls out of order')
    }
  }

  async #abandon({ call, callId }: StepCall, why: string, cause?: unknown): Promise<void> {
    await (call?.abandon(why, cause) ?? this.turn.fail(callId, new ForerunError('aborted', why)))
  }

  #find(callId: string, toolName: string, stages: StepCall['stage'][], kind?: ToolKind): StepCall {
    const same = this.#calls.filter((call) => call.callId === callId)
    const candidates = stages.flatMap((stage) => same.filter((call) => call.stage === stage))
    const found = candidates.find((call) => call.toolName === toolName) ?? candidates[0]
    if (!found) return this.named(callId, toolName, kind)
    if (found.toolName !== toolName || (kind ?? found.kind) !== found.kind) {
      this.#open(Object.assign(found, { toolName, kind: kind ?? this.#kindOf(toolName) }), true)
    }
    return found
  }

  #open(named: StepCall, replace: boolean): void {
    const { callId, toolName, kind } = named
    const pauseId = this.#answers.find((answer) => answer.callId === callId)?.request.approvalId
    named.call =
      kind === 'forerun' ? this.turn.open(callId, toolName, { replace, pauseId }) : undefined
    if (!named.call) this.turn.foreign(callId, { ordered: kind === 'ordered', replace })
    else if (named.call.tool.early) void this.#noteEarly(named.call)
  }

  async #noteEarly(call: TurnCall): Promise<void> {
    this.#early.add(call)
    await call.ended
    this.#early.delete(call)
    if (this.#early.size === 0) clearTimeout(this.#idleTimer)
  }
}
