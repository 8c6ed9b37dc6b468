// A turn for hosts that have a loop of their own. They name calls by id, run some tools
// themselves, and may leave a call that needs approval unmentioned. The runner needs none of this.

import { denial, waitForPreview } from '../approval/decide.js'
import type { ContextOption } from '../call/call-types.js'
import { ForerunError } from '../errors.js'
import { executeCall } from '../turn/execute-call.js'
import { ScheduledCall } from '../turn/scheduled-call.js'
import { awaitsHost } from '../turn/stage.js'
import type { CallEnd, CallWaiting, TurnCall } from '../turn/turn-types.js'
import { Turn } from '../turn/turn.js'
import { onAbort } from '../util/abort.js'
import { Places } from '../util/places.js'
import { ForeignCall } from './foreign-call.js'
import { hold } from './hold.js'
import type { ExecuteOptions, OpenOptions, ToolTurn, ToolTurnOptions } from './host-types.js'
import { confirmOnce } from './once.js'

type AnyCall = ScheduledCall | ForeignCall

/** Providers' words for how a turn ended, in Forerun's. */
const FINISH_REASONS = new Map([
  ['tool_calls', 'tool-calls'],
  ['tool_use', 'tool-calls'],
  ['function_call', 'tool-calls'],
  ['end_turn', 'stop'],
  ['stop_sequence', 'stop'],
  ['completed', 'stop'],
  ['max_tokens', 'length'],
  ['max_output_tokens', 'length'],
  ['content_filter', 'filtered'],
  ['content-filter', 'filtered'],
])

/** Why a call that may not wait did not run. */
const NOT_RUN = {
  pending: 'it was not approved',
  blocked: 'it has to follow a call that awaits approval. Call it again once that is decided',
}

const sequentialLocks = new WeakMap<object, Places>()

/** Begins the calls of one turn of a model. */
export function startToolTurn<Context = unknown>(
  options: ToolTurnOptions<Context> & ContextOption<NoInfer<Context>>,
): ToolTurn {
  return new HostedTurn(options as ToolTurnOptions)
}

class HostedTurn implements ToolTurn {
  readonly #turn: Turn
  readonly #signal: AbortSignal | undefined
  readonly #release: (() => void) | undefined
  /** In the order in which they were named. A model may use one id twice. */
  readonly #byId = new Map<string, AnyCall[]>()
  readonly #executions = new Map<ScheduledCall, Promise<CallEnd | CallWaiting>>()
  readonly #approved = new Set<ScheduledCall>()
  /** Calls that the host has not mentioned since it opened them. */
  readonly #unmentioned = new Set<ScheduledCall>()
  readonly #pauseIds = new Map<ScheduledCall, string>()
  readonly #unwatch = new Map<ScheduledCall, () => void>()

  constructor(options: ToolTurnOptions) {
    const { maxConcurrent = Infinity } = options
    if (!(maxConcurrent >= 1)) {
      const message = `maxConcurrent must be 1 or more, not ${maxConcurrent}.`
      throw new ForerunError('invalid_input', message)
    }
    const places = maxConcurrent < Infinity ? new Places(maxConcurrent) : undefined
    this.#turn = new Turn({
      ...options,
      places,
      sequentialLock: sequentialLockOf(options.run ?? this),
      beforeConfirm: (call) => {
        const ready = options.beforeConfirm?.(call)
        const pauseId = this.#pauseIds.get(call)
        if (pauseId === undefined) return ready
        return Promise.resolve(ready).then(() => confirmOnce(call, pauseId))
      },
    })
    this.#signal = options.signal
    if (options.held) this.#release = hold(this.#turn.schedule)
  }

  open(callId: string, toolName: string, { replace, pauseId }: OpenOptions = {}): ScheduledCall {
    const replacement = replace ? { of: this.#latest(callId) } : undefined
    return this.#open(callId, toolName, replacement, pauseId)
  }

  push(callId: string, delta: string): void {
    const call = this.#latest(callId)
    if (call instanceof ScheduledCall) call.current.push(delta)
  }

  close(callId: string): void {
    const call = this.#latest(callId)
    if (call instanceof ScheduledCall) call.current.endText()
  }

  foreign(callId: string, { ordered = false, replace = false } = {}): ForeignCall {
    const replaced = replace ? this.#latest(callId) : undefined
    const call = new ForeignCall(this.#turn.schedule, ordered, replaced)
    this.#add(callId, call, replaced)
    return call
  }

  async admit(callId: string): Promise<(() => void) | undefined> {
    if (this.#turn.isAbandoned) return undefined
    const call = this.#next(callId, ForeignCall) ?? this.foreign(callId, { ordered: true })
    this.#findQuestionsBefore(call)
    return call.admit(this.#signal)
  }

  release(): void {
    this.#release?.()
  }

  finish(reason: string): void {
    const word = typeof reason === 'string' ? reason.toLowerCase() : String(reason)
    this.#turn.finish(FINISH_REASONS.get(word) ?? word)
  }

  execute(which: string | TurnCall, given: ExecuteOptions & { mayWait: false }): Promise<CallEnd>
  execute(which: string | TurnCall, given?: ExecuteOptions): Promise<CallEnd | CallWaiting>
  async execute(
    which: string | TurnCall,
    given: ExecuteOptions = {},
  ): Promise<CallEnd | CallWaiting> {
    const call = this.#callToExecute(which, given)
    const underWay = this.#executions.get(call)
    if (underWay) return underWay
    const execution = this.#execute(call, given)
    this.#executions.set(call, execution)
    return execution.finally(() => this.#executions.delete(call))
  }

  approve(which: string | TurnCall): void {
    const call = this.#next(which, ScheduledCall)
    if (call) this.#approved.add(call)
  }

  async postpone(which: string | TurnCall, why?: string): Promise<void> {
    this.#next(which, ForeignCall)?.moveTo('pending')
    const call = this.#next(which, ScheduledCall)
    if (call?.current.staged()) await waitForPreview(call)
    if (call && awaitsHost(call.stage)) call.moveTo('pending', why)
  }

  deny(which: string | TurnCall, reason?: string): Promise<void> {
    return this.fail(which, denial(reason))
  }

  async fail(which: string | TurnCall, error: ForerunError): Promise<void> {
    this.#next(which, ForeignCall)?.moveTo('ended')
    await this.#next(which, ScheduledCall)?.fail(error)
  }

  abandon(why: string, cause?: unknown): Promise<void> {
    const reported = this.#turn.abandon(why, cause)
    for (const call of [...this.#byId.values()].flat()) {
      if (call instanceof ForeignCall) call.moveTo('ended')
    }
    return reported
  }

  async setAside(): Promise<void> {
    await this.#turn.setAside()
    for (const [call, unwatch] of this.#unwatch) if (call.stage === 'set-aside') unwatch()
  }

  #open(
    callId: string,
    toolName: string,
    replacement?: { of: AnyCall | undefined },
    pauseId?: string,
  ) {
    const signal = this.#signal
    const stop = () => void this.#turn.abandon('the run was stopped', signal?.reason)
    if (signal?.aborted) stop()
    const key = `${pauseId ?? this.#turn.idempotencyScope}:${callId}`
    // Two payments under one key would be taken for one, also if the model gave them one id.
    const number = this.#named(callId, ScheduledCall).length + 1
    const call = this.#turn.open(
      callId,
      toolName,
      replacement,
      number > 1 ? `${key}:${number}` : key,
    )
    if (pauseId !== undefined) this.#pauseIds.set(call, pauseId)
    this.#add(callId, call, replacement?.of)
    this.#unmentioned.add(call)
    if (signal) {
      // A signal may outlive many turns, so it is followed only while a call needs it.
      const unwatch = onAbort(signal, stop)
      this.#unwatch.set(call, unwatch)
      void call.ended.then(unwatch)
    }
    return call
  }

  #add(callId: string, call: AnyCall, replaced: AnyCall | undefined): void {
    this.#byId.set(callId, [...(this.#byId.get(callId) ?? []), call])
    if (replaced instanceof ForeignCall) replaced.moveTo('ended')
    else if (replaced && awaitsHost(replaced.stage)) {
      void replaced.abandon('it was replaced by a call of another tool')
    }
  }

  async #execute(call: ScheduledCall, options: ExecuteOptions): Promise<CallEnd | CallWaiting> {
    const { signal, mayWait = true } = options
    const approved = options.approved ?? (this.#approved.has(call) || undefined)
    const unwatch = onAbort(signal, () => void call.abandon('it was aborted', signal?.reason))
    const execution = executeCall(call, { ...options, approved })
    this.#findQuestionsBefore(call)
    const result = await execution.finally(unwatch)
    if (mayWait || 'message' in result) return result
    if (call.stage === 'set-aside') {
      const message = `Call "${call.callId}" was set aside, so it has no end.`
      throw new ForerunError('invalid_input', message)
    }
    await call.abandon(NOT_RUN[result.status])
    return call.ended
  }

  /**
   * Some hosts never execute a call that needs approval, and `call` would wait for it for ever. So
   * the tools of the earlier calls are asked, and those that need approval become pending.
   */
  #findQuestionsBefore(call: AnyCall): void {
    for (const earlier of this.#turn.schedule.mayWaitFor(call)) {
      if (!(earlier instanceof ScheduledCall) || !this.#unmentioned.delete(earlier)) continue
      if (earlier.tool.needsApproval) void this.#postponeIfAsking(earlier)
    }
  }

  async #postponeIfAsking(call: ScheduledCall): Promise<void> {
    const isUnmentioned = () => call.stage === 'open' && !this.#approved.has(call)
    await call.current.validated
    const isDue = call.tool.needsApproval === true || (await this.#turn.schedule.waitForOrder(call))
    if (!isDue || !isUnmentioned()) return
    if ((await call.current.check())?.needsApproval && isUnmentioned()) call.moveTo('pending')
  }

  #latest(callId: string): AnyCall | undefined {
    return this.#byId.get(callId)?.at(-1)
  }

  /** The calls of one kind that `which` may mean. */
  #named<Kind extends AnyCall>(which: string | TurnCall, kind: Class<Kind>): Kind[] {
    const calls = this.#byId.get(typeof which === 'string' ? which : which.callId) ?? []
    return calls.filter(
      (call): call is Kind => call instanceof kind && (typeof which === 'string' || call === which),
    )
  }

  /** Where calls share an id, the host means the first that it has yet to execute or end. */
  #next<Kind extends AnyCall>(which: string | TurnCall, kind: Class<Kind>): Kind | undefined {
    const left = this.#named(which, kind).filter(({ stage }) => awaitsHost(stage))
    return left.find(({ stage }) => stage === 'open') ?? left[0]
  }

  #callToExecute(which: string | TurnCall, { toolName }: ExecuteOptions): ScheduledCall {
    const callId = typeof which === 'string' ? which : which.callId
    const next = this.#next(which, ScheduledCall)
    const call = next ?? this.#named(which, ScheduledCall).at(-1)
    if (call && (toolName ?? call.tool.name) === call.tool.name) return call
    if (toolName === undefined) {
      const message = `Call "${callId}" was never opened, so execute needs its toolName.`
      throw new ForerunError('invalid_input', message)
    }
    // The host has repaired it into a call of this tool, unless the id is only being used again.
    const isNew = call && !next
    return this.#open(callId, toolName, isNew ? undefined : { of: next ?? this.#latest(callId) })
  }
}

function sequentialLockOf(run: object): Places {
  const lock = sequentialLocks.get(run) ?? new Places(1)
  sequentialLocks.set(run, lock)
  return lock
}

type Class<Instance> = abstract new (...args: never[]) => Instance
