import type { FinalArguments } from '../arguments/argument-reader.js'
import type { CallOutcome } from '../call/call-types.js'
import { Call, type CallSetup } from '../call/call.js'
import { timeoutError } from '../call/deadline.js'
import type { Earliness } from '../call/early-gate.js'
import { observerQueue } from '../call/observers.js'
import { ForerunError } from '../errors.js'
import type { ToolCall, ToolMessage } from '../messages.js'
import type { ToolContext } from '../tool/context.js'
import { earlyRuleOf } from '../tool/early.js'
import { toModelContent } from '../tool/model-content.js'
import type { Tool } from '../tool/tool.js'
import { validateArguments } from '../schema/tool-schema.js'
import { now, startTimer } from '../util/clock.js'
import { copy, isPlainObject, sameJson, type JsonObject } from '../util/json.js'
import type { OrderedQueue } from '../util/ordered-queue.js'
import { deferred, type Deferred } from '../util/promises.js'
import { abandonment, callEnd } from './call-end.js'
import { Places } from './places.js'
import type { Schedule, Scheduled } from './schedule.js'
import { awaitsHost, type Stage } from './stage.js'
import type { CallEnd, ToolTurnEvent, TurnCall, TurnOptions } from './turn-types.js'

/** The options of any host, and those that only Forerun's own set. */
interface TurnSetup extends TurnOptions<unknown, ScheduledCall> {
  context?: unknown
  /** Limits how many calls are under way. Turns whose calls may overlap share it. */
  places?: Places | undefined
  /** Lets one `sequential` call run at a time. Turns whose calls may overlap share it. */
  sequentialLock?: Places | undefined
  /** Picks the tools that only control other calls, and so must never wait for them. */
  overtakes?: ((tool: Tool) => boolean) | undefined
  /** Gets each attempt's context, right before the tool does. */
  onAttempt?: ((call: ScheduledCall, ctx: ToolContext) => void) | undefined
}

/** What a call needs of its turn. */
export interface CallsTurn {
  readonly options: TurnSetup
  readonly schedule: Schedule
  readonly sequentialLock: Places
  readonly isAbandoned: boolean
  /** Runs `work` once the turn has finished, and the same work of earlier calls has. */
  inOrder<T>(work: () => T | Promise<T>): Promise<T>
}

/**
 * One call within a turn: its stage, its events and its end. A failure is reported only when the
 * host executes or ends the call, because until then a host may still repair its arguments.
 */
export class ScheduledCall implements TurnCall, Scheduled {
  readonly turn: CallsTurn
  readonly callId: string
  readonly tool: Tool
  readonly idempotencyKey: string
  readonly openedAt = now()
  /** The error to report in place of any other, since the call could not have run anyway. */
  overrulingError: ForerunError | undefined
  /** A line for the model, to stand before the result. */
  preface: string | undefined

  #stage: Stage = 'open'
  /** The call on the arguments that the model wrote. */
  readonly #streamed: Call
  /** The same, unless its arguments have been replaced. */
  #call: Call
  readonly #ended = deferred<CallEnd>()
  #confirmed: Deferred<void> | undefined
  #reported: Promise<CallEnd> | undefined
  #stoppedBy: ForerunError | undefined
  #onStop: (() => void) | undefined
  #events: OrderedQueue | undefined
  #innerLock: Places | undefined

  constructor(
    turn: CallsTurn,
    callId: string,
    tool: Tool,
    mayStartEarly: boolean,
    idempotencyKey: string,
  ) {
    this.turn = turn
    this.callId = callId
    this.tool = tool
    this.idempotencyKey = idempotencyKey
    this.#streamed = this.#newCall({ early: mayStartEarly && earlyRuleOf(tool, tool.early) })
    this.#call = this.#streamed
  }

  get stage(): Stage {
    return this.#stage
  }

  get ended(): Promise<CallEnd> {
    return this.#ended.promise
  }

  /** Whether the tool has returned or the call has failed, reported or not. */
  get hasOutcome(): boolean {
    return this.#call.ended
  }

  get streaming(): boolean {
    return this.#call.rawArgs === undefined
  }

  get sequential(): boolean {
    return this.tool.sequential ?? false
  }

  get overtakes(): boolean {
    return this.turn.options.overtakes?.(this.tool) ?? false
  }

  get earliness(): Earliness {
    // A repair may turn a failed call into any other.
    return this.#call.error && !this.#reported ? 'undecided' : this.#call.earliness
  }

  /** The lock for the `sequential` calls of an agent that serves this call. */
  get innerLock(): Places {
    // This call already holds the turn's lock, and would wait for itself.
    return this.sequential ? (this.#innerLock ??= new Places(1)) : this.turn.sequentialLock
  }

  push(delta: string): void {
    this.#call.push(delta)
  }

  /** Says that no more argument text will come. */
  endText(hitOutputLimit = false): void {
    this.#call.endText(hitOutputLimit)
  }

  /** The arguments that the tool will run on, or nothing if they are not valid. */
  validated(): Promise<FinalArguments | undefined> {
    return this.#call.validated
  }

  /** Asks the tool, once, whether this call needs approval. */
  async needsApproval(): Promise<boolean> {
    return (await this.#call.check())?.needsApproval ?? false
  }

  /** Makes the call run on `input`. It gives `false` if that is what it had anyway. */
  async replaceArguments(input: unknown, isValidated: boolean): Promise<boolean> {
    const before = this.#call
    const final = await before.validated
    if (final && sameJson(final.value, input)) return false
    if (!isValidated && sameJson(before.rawArgs, input)) return false
    if (final && !isValidated && (await this.#validatesTo(input, final.value))) return false
    if (this.#isLetGo || before.error?.code === 'rejected') return false
    before.hold('the call was given other arguments than the model streamed')
    const { discarded } = before
    this.#call = this.#newCall({ discarded, ...(isValidated && { final: { value: input } }) })
    if (!isValidated) this.#call.push(typeof input === 'string' ? input : JSON.stringify(input))
    this.#call.endText()
    await this.#call.validated
    return true
  }

  /** Input that only spells out a default must not cost an early tool its attempt. */
  async #validatesTo(input: unknown, value: unknown): Promise<boolean> {
    if (!this.tool.early || !isPlainObject(input)) return false
    const verdict = await validateArguments(this.tool, copy(input) as JsonObject)
    return verdict.problem === undefined && sameJson(verdict.value, value)
  }

  /** Moves on to a stage before the call's end. */
  moveTo(
    stage: 'queued' | 'asking' | 'running' | 'pending' | 'blocked',
    why = 'the call waits for approval',
  ): void {
    if (this.#isLetGo || this.#call.confirmed) return
    if (stage === 'pending' || stage === 'blocked') this.#call.hold(why)
    this.#setStage(stage)
  }

  startEarly(): void {
    if (!this.turn.isAbandoned) this.#call.release()
  }

  /** Resolves when an early attempt has shown what it can, such as a diff. Nothing without one. */
  staged(): Promise<void> | undefined {
    return this.#call.staged()?.then(() => this.afterEvents())
  }

  /** Lets the call take effect, and waits for its outcome. */
  async confirm(): Promise<void> {
    this.#call.confirm()
    this.#confirmed?.resolve()
    this.#call.release()
    await this.#call.outcome
  }

  /** Resolves when the call is confirmed. */
  async confirmed(): Promise<void> {
    if (!this.#call.confirmed) await (this.#confirmed ??= deferred()).promise
  }

  /** Waits for `work`, but gives nothing as soon as the call has an outcome. */
  unlessOver<T>(work: T | Promise<T>): Promise<T | undefined> {
    return Promise.race([work, this.#call.outcome.then(() => undefined)])
  }

  toToolCall(): ToolCall {
    return { callId: this.callId, toolName: this.tool.name, args: this.#streamed.recordedArgs }
  }

  /** Resolves when its events so far have been delivered, and then `deliver` has. */
  afterEvents(deliver?: () => unknown): Promise<void> {
    if (!deliver && !this.#events) return Promise.resolve()
    this.#events ??= observerQueue(this.callId, this.turn.options.onHookError)
    return this.#events.add(deliver)
  }

  /** Leaves a wait out of its `timeoutMs`: one for a person wholly, one for a hook up to a cap. */
  pauseTimeoutFor(wait: Promise<unknown>, who: 'hook' | 'person'): void {
    this.#call.pauseTimeoutFor(wait, who)
  }

  abandon(why: string, cause?: unknown): Promise<void> {
    return this.fail(abandonment(why, this.#call.confirmed, cause))
  }

  /** Ends the call with this error, unless it has an outcome already or was set aside. */
  async fail(error: ForerunError): Promise<void> {
    if (this.#stage === 'set-aside') return this.afterEvents()
    this.#stoppedBy ??= error
    const reported = this.report()
    this.#call.fail(error)
    this.#onStop?.()
    await reported
  }

  /** Lets go of the call without an end, for a resumed run to take up. */
  async setAside(): Promise<void> {
    if (!this.hasOutcome) {
      this.#stage = 'set-aside'
      this.#call.fail(new ForerunError('discarded', 'The call was set aside.'))
    }
    await (this.#stage === 'set-aside' ? this.afterEvents() : this.report())
  }

  /** Ends a confirmed call that was set aside, when its run will not take it up after all. */
  endAfterAll(why: string, cause?: unknown): Promise<CallEnd> {
    this.overrulingError = abandonment(why, true, cause)
    return this.report()
  }

  /** Waits for the call's outcome, and resolves when the observers have had its end. */
  report(): Promise<CallEnd> {
    if (!this.#reported) {
      this.#reported = this.#report()
      this.#setStage('ending')
    }
    return this.#reported
  }

  async #report(): Promise<CallEnd> {
    const outcome = await this.#call.outcome
    const shown = outcome.ok
      ? await this.#contentOf(outcome)
      : (this.overrulingError ?? outcome.error)
    const end = callEnd(this, outcome, shown, this.turn.options)
    this.#ended.resolve(end)
    const { message, attempts, confirmedAt, endedAt: time, ...verdict } = end
    const told = this.#emit('tool-end', () => ({ ...verdict, content: copy(end.content), time }))
    this.#setStage('ended')
    await (told ?? this.afterEvents())
    return end
  }

  /** `toModelOutput` is the tool's code too, so a timeout or an abort ends the wait for it. */
  async #contentOf({
    result,
  }: CallOutcome & { ok: true }): Promise<ToolMessage['content'] | ForerunError> {
    const { tool } = this
    const content = toModelContent(tool, result, this.turn.options).catch(
      (error: unknown) => error as ForerunError,
    )
    if (!tool.toModelOutput) return content
    const interrupted = deferred<ForerunError>()
    let stopTimer: (() => void) | undefined
    const interruptIn = (ms: number, error: ForerunError) => {
      stopTimer?.()
      stopTimer = startTimer(() => interrupted.resolve(error), ms)
    }
    if (tool.timeoutMs !== undefined) interruptIn(tool.timeoutMs, timeoutError(tool))
    // Not at once, so that a result which is all but ready is kept.
    this.#onStop = () => this.#stoppedBy && interruptIn(0, this.#stoppedBy)
    this.#onStop()
    const shown = await Promise.race([content, interrupted.promise])
    this.#onStop = undefined
    stopTimer?.()
    return shown
  }

  get #isLetGo(): boolean {
    return this.#reported !== undefined || this.#stage === 'set-aside'
  }

  #setStage(stage: Stage): void {
    this.#stage = stage
    this.turn.schedule.update(this)
  }

  #newCall(setup: Partial<CallSetup>): Call {
    const { options, schedule } = this.turn
    const { callId, tool } = this
    const { messages = [], context, onAttempt, onFailure } = options
    const replacesArguments = setup.discarded !== undefined
    const call: Call = new Call(tool, {
      identity: { callId, toolName: tool.name, messages, context },
      idempotencyKey: this.idempotencyKey,
      early: false,
      limits: options,
      owner: this,
      // Only the fields that the model wrote are reported.
      send: (type, details) =>
        type === 'tool-field' && replacesArguments ? undefined : this.#emit(type, details),
      onAttempt: onAttempt && ((ctx) => onAttempt(this, ctx)),
      onChange: () => {
        if (call.error && awaitsHost(this.#stage)) onFailure?.(this, call.error)
        schedule.update(this)
      },
      ...setup,
    })
    return call
  }

  #emit(type: ToolTurnEvent['type'], details: () => object): Promise<void> | undefined {
    const { onEvent, wants } = this.turn.options
    if (!onEvent || wants?.(type, this) === false) return undefined
    const event: unknown = { type, callId: this.callId, tool: this.tool, time: now(), ...details() }
    return this.afterEvents(() => onEvent(event as ToolTurnEvent, this))
  }
}
