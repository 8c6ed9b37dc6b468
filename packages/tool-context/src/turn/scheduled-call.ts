import { Call, type CallSetup } from '../call/call.js'
import type { Earliness } from '../call/early-gate.js'
import { EventLine } from '../call/event-line.js'
import { shownResult } from '../call/shown-result.js'
import { ForerunError } from '../errors.js'
import type { ToolCall } from '../messages.js'
import { earlyRuleOf } from '../tool/early.js'
import type { Tool } from '../tool/tool.js'
import { LazyAbort } from '../util/abort.js'
import { now } from '../util/clock.js'
import { copy } from '../util/json.js'
import { deferred } from '../util/promises.js'
import { abandonment, callEnd } from './call-end.js'
import type { Schedule, Scheduled } from './schedule.js'
import { awaitsHost, type Stage } from './stage.js'
import type { CallEnd, ToolTurnEvent, TurnCall, TurnSetup } from './turn-types.js'

/** What a call needs of its turn. */
export interface OwningTurn {
  readonly options: TurnSetup<ScheduledCall>
  readonly schedule: Schedule
  readonly isAbandoned: boolean
  /** Runs `work` once the turn has finished, and the same work of earlier calls has. */
  afterFinishInOrder<T>(work: () => T | Promise<T>): Promise<T>
}

/**
 * One call within a turn: its stage, its events and its end. A failure is reported only when the
 * host executes or ends the call, because until then a host may still repair its arguments.
 */
export class ScheduledCall implements TurnCall, Scheduled {
  readonly turn: OwningTurn
  readonly callId: string
  readonly tool: Tool
  readonly idempotencyKey: string
  readonly sequential: boolean
  readonly overtakes: boolean
  readonly openedAt = now()
  /** Its arguments and the tool's attempts on them. Other arguments get another. */
  current: Call
  /** The error to report in place of any other, since the call could not have run anyway. */
  overrulingError: ForerunError | undefined
  /** A line for the model, to stand before the result. */
  preface: string | undefined

  #stage: Stage = 'open'
  /** The call on the arguments that the model wrote. */
  readonly #streamed: Call
  readonly #ended = deferred<CallEnd>()
  readonly #stop = new LazyAbort()
  #reported: Promise<CallEnd> | undefined
  #events: EventLine | undefined

  constructor(
    turn: OwningTurn,
    callId: string,
    tool: Tool,
    early: boolean,
    idempotencyKey: string,
  ) {
    this.turn = turn
    this.callId = callId
    this.tool = tool
    this.idempotencyKey = idempotencyKey
    this.sequential = tool.sequential ?? false
    this.overtakes = turn.options.overtakes?.(tool) ?? false
    this.current = this.#streamed = this.newCurrent({
      early: early && earlyRuleOf(tool, tool.early),
    })
  }

  get stage(): Stage {
    return this.#stage
  }

  get ended(): Promise<CallEnd> {
    return this.#ended.promise
  }

  /** Whether the tool has returned or the call has failed, reported or not. */
  get hasOutcome(): boolean {
    return this.current.hasOutcome
  }

  get earliness(): Earliness {
    // A repair may turn a failed call into any other.
    return this.current.error && !this.#reported ? 'undecided' : this.current.earliness
  }

  /** Begins a call on new arguments, which becomes `current`. */
  newCurrent({
    early = false,
    discarded,
    final,
  }: Partial<Pick<CallSetup, 'early' | 'discarded' | 'final'>>): Call {
    const { turn, callId, tool } = this
    const { messages = [], context, onFailure } = turn.options
    const call: Call = new Call(tool, {
      identity: { callId, toolName: tool.name, messages, context },
      idempotencyKey: this.idempotencyKey,
      early,
      discarded,
      final,
      limits: turn.options,
      owner: this,
      // Only the fields that the model wrote are reported.
      send: (type, details) =>
        type === 'tool-field' && call !== this.#streamed ? undefined : this.#send(type, details),
      onChange: () => {
        if (call.error && awaitsHost(this.#stage)) onFailure?.(this, call.error)
        turn.schedule.update(this)
      },
    })
    return (this.current = call)
  }

  /** Moves on to a stage before the call's end. */
  moveTo(
    stage: 'queued' | 'asking' | 'running' | 'pending' | 'blocked',
    why = 'the call waits for approval',
  ): void {
    const isWaiting = stage === 'pending' || stage === 'blocked'
    if (isWaiting ? this.hold(why) : this.#mayChangeCourse()) this.#setStage(stage)
  }

  /** Throws any early attempt away. It gives `false` if it is too late to change the call's course. */
  hold(why: string): boolean {
    if (this.#mayChangeCourse()) this.current.hold(why)
    // The attempt's abort listeners may have ended the call.
    return this.#mayChangeCourse()
  }

  startEarly(): void {
    if (!this.turn.isAbandoned) this.current.release()
  }

  /** Waits for `work`, but gives nothing as soon as the call has an outcome. */
  unlessOutcome<T>(work: T | Promise<T>): Promise<T | undefined> {
    return Promise.race([work, this.current.outcome.then(() => undefined)])
  }

  toToolCall(): ToolCall {
    return { callId: this.callId, toolName: this.tool.name, args: this.#streamed.recordedArgs }
  }

  /** Resolves when its events so far have been delivered, and then `deliver` has. */
  afterEvents(deliver?: () => unknown): Promise<void> {
    if (!deliver && !this.#events) return Promise.resolve()
    this.#events ??= new EventLine(this.callId, this.turn.options.onHookError)
    return this.#events.add(deliver)
  }

  abandon(why: string, cause?: unknown): Promise<void> {
    return this.fail(abandonment(why, this.current.confirmed, cause))
  }

  /** Ends the call with this error, unless it has an outcome already or was set aside. */
  async fail(error: ForerunError): Promise<void> {
    if (this.#stage === 'set-aside') return this.afterEvents()
    const reported = this.report()
    this.current.fail(error)
    this.#stop.abort(error)
    await reported
  }

  /** Lets go of the call without an end, for a resumed run to take up. */
  async setAside(): Promise<void> {
    if (!this.hasOutcome) {
      this.#stage = 'set-aside'
      this.current.fail(new ForerunError('discarded', 'The call was set aside.'))
    }
    await (this.#stage === 'set-aside' ? this.afterEvents() : this.report())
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
    const { options } = this.turn
    const outcome = await this.current.outcome
    const contentOrError = outcome.ok
      ? await shownResult(this.tool, outcome.result, options, this.#stop)
      : (this.overrulingError ?? outcome.error)
    const end = callEnd(this, outcome, contentOrError, options)
    this.#ended.resolve(end)
    const told = this.#send('tool-end', () => {
      const { message, attempts, confirmedAt, endedAt: time, ...verdict } = end
      return { ...verdict, content: copy(end.content), time }
    })
    this.#setStage('ended')
    await (told ?? this.afterEvents())
    return end
  }

  #mayChangeCourse(): boolean {
    return !this.#reported && this.#stage !== 'set-aside' && !this.current.confirmed
  }

  #setStage(stage: Stage): void {
    this.#stage = stage
    this.turn.schedule.update(this)
  }

  #send(type: ToolTurnEvent['type'], details: () => object): Promise<void> | undefined {
    const { onEvent, wants } = this.turn.options
    if (!onEvent || wants?.(type, this) === false) return undefined
    const event: unknown = { type, callId: this.callId, tool: this.tool, time: now(), ...details() }
    return this.afterEvents(() => onEvent(event as ToolTurnEvent, this))
  }
}
