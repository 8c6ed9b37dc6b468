import {
  onAbort,
  type CallEnd,
  type CallWaiting,
  type ExecuteOptions,
  type ToolTurn,
  type TurnCall,
} from '@forerun/tool-context'
import { parseArguments } from './messages.js'
import { outsideRun } from './run-storage.js'

const ASK_AGAIN = 'it turned out to need approval. Call it again, and the user will be asked'

/**
 * One call of a Forerun tool. The SDK first asks whether it needs approval, and then invokes it. One
 * `execute` of the turn serves both: it begins at the question, and is confirmed at the invocation.
 */
export class SdkCall {
  /** The arguments that the SDK means to run, once the model has finished. */
  text: string | undefined
  readonly #turn: ToolTurn
  readonly #call: TurnCall
  #execution: Promise<CallEnd | CallWaiting> | undefined
  #invoked = false
  #settled = false
  #onReady: (() => void) | undefined
  #goAhead: (() => void) | undefined

  constructor(turn: ToolTurn, callId: string, toolName: string, pauseId: string | undefined) {
    this.#turn = turn
    this.#call = turn.open(callId, toolName, { pauseId })
  }

  get invoked(): boolean {
    return this.#invoked
  }

  /** Whether the SDK has begun to deal with the call. */
  get claimed(): boolean {
    return this.#execution !== undefined
  }

  get underWay(): boolean {
    return this.claimed && !this.#settled
  }

  is(call: TurnCall): boolean {
    return call === this.#call
  }

  /** Whether the SDK has to interrupt the run. That is also its only way to delay a blocked call. */
  mustWait(): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#onReady = () => resolve(false)
      this.#execution = this.#execute({})
      this.#execution.then((end) => resolve(!('message' in end)), reject)
    })
  }

  /** The turn's `beforeConfirm`. Tool guardrails run in this wait. */
  untilInvoked(): Promise<void> | undefined {
    if (this.#invoked) return undefined
    this.#onReady?.()
    return new Promise((resolve) => (this.#goAhead = resolve))
  }

  /** Confirms the call. The SDK skips its question only for a call that has been approved. */
  async invoke(signal: AbortSignal | undefined, approved: true | undefined): Promise<CallEnd> {
    this.#invoked = true
    const unwatch = onAbort(signal, () => void this.abandon('the run was stopped', signal?.reason))
    try {
      this.#goAhead?.()
      const end = await (this.#execution ??= this.#execute({ approved }))
      // The SDK can no longer pause, so a call that would have to wait ends instead.
      if (end.status === 'pending') await this.abandon(ASK_AGAIN)
      else if (end.status === 'blocked') await this.#execute({ approved, mayWait: false })
      return await this.#call.ended
    } finally {
      unwatch()
    }
  }

  abandon(why: string, cause?: unknown): Promise<void> {
    return this.#call.abandon(why, cause)
  }

  #execute(options: ExecuteOptions): Promise<CallEnd | CallWaiting> {
    const input = parseArguments(this.text) ?? this.text
    const execution = outsideRun(() => this.#turn.execute(this.#call, { ...options, input }))
    return execution.finally(() => (this.#settled = true))
  }
}
