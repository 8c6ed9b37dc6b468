// The life of a call. Its arguments go through these phases, and any of them can lead to `ended`:
//
//   streaming ─(the object closes)→ validating ─→ valid ─(confirm)→ confirmed ─→ ended
//
// Beside that, it has at most one live attempt. Each input changes the state and then calls
// `#advance`, which is the one place that starts an attempt or takes its result.

import type { FinalArguments } from '../arguments/argument-reader.js'
import { StreamedArguments, type ArgumentLimits } from '../arguments/streamed-arguments.js'
import { ForerunError, messageOf } from '../errors.js'
import { schemaOf } from '../schema/tool-schema.js'
import { asksForApproval } from '../approval/needs-approval.js'
import type { ApprovalContext } from '../tool/context.js'
import type { Early } from '../tool/early.js'
import { progressCheckOf } from '../tool/progress.js'
import type { Tool } from '../tool/tool.js'
import { now } from '../util/clock.js'
import { copy, type JsonObject } from '../util/json.js'
import { deferred, whenReady } from '../util/promises.js'
import { Attempt, type AttemptRecord, type Ending } from './attempt.js'
import type { CallOutcome, CheckedCall } from './call-types.js'
import { Deadline, timeoutError } from './deadline.js'
import { EarlyGate, type Earliness } from './early-gate.js'
import type { SendEvent } from './observers.js'

type Phase = 'streaming' | 'validating' | 'valid' | 'confirmed' | 'ended'
type Verdict = { ok: true; result: unknown } | { ok: false; error: ForerunError }

/** What a call needs from whoever drives it. */
export interface CallSetup {
  identity: ApprovalContext
  idempotencyKey: string
  early: Early | 'first-field'
  limits: ArgumentLimits
  send: SendEvent
  /** The call in its turn, if it has one. An attempt's context leads back to it. */
  owner?: object | undefined
  /** With `false`, the first attempt counts whatever it saw. */
  rerun?: boolean | undefined
  /** The attempts of a call that this one replaces. */
  discarded?: AttemptRecord[] | undefined
  /** Arguments that are already validated, in place of text. */
  final?: FinalArguments | undefined
  /** Says that `earliness`, `confirmed` or `error` may have changed. */
  onChange?: (() => void) | undefined
}

/** One call of a tool. It is held at first: nothing runs until `release`. */
export class Call {
  /** Why the call failed, if it has. */
  error: ForerunError | undefined
  #phase: Phase = 'streaming'
  #held = true
  #attempt: Attempt<unknown> | undefined
  #final: FinalArguments | undefined
  #confirmedAt: number | undefined
  #checked: Promise<CheckedCall | undefined> | undefined
  #textEnded = false

  readonly #tool: Tool
  readonly #setup: CallSetup
  readonly #gate: EarlyGate
  readonly #arguments: StreamedArguments
  readonly #discarded: AttemptRecord[]
  readonly #validated = deferred<FinalArguments | undefined>()
  readonly #ended = deferred<CallOutcome>()

  constructor(tool: Tool, setup: CallSetup) {
    this.#tool = tool
    this.#setup = setup
    this.#discarded = [...(setup.discarded ?? [])]
    this.#gate = new EarlyGate(setup.early, setup.identity, () => this.#afterEarlyVerdict())
    this.#arguments = new StreamedArguments({
      schema: schemaOf(tool),
      maxArgumentDepth: setup.limits.maxArgumentDepth,
      maxArgumentLength: setup.limits.maxArgumentLength,
      live: this.#gate.readsLive,
      onValidField: (field, value) => {
        if (!this.#gate.guards(field)) this.#attempt?.reader.show(field, value)
      },
      onLateCheck: () => this.#advance(),
    })
    if (!setup.final) return
    this.#phase = 'valid'
    this.#validated.resolve((this.#final = setup.final))
  }

  /** Resolves the moment that the call ends. It never rejects. */
  get outcome(): Promise<CallOutcome> {
    return this.#ended.promise
  }

  /** Resolves with the validated arguments, or with nothing if the call fails without any. */
  get validated(): Promise<FinalArguments | undefined> {
    return this.#validated.promise
  }

  get rawArgs(): JsonObject | undefined {
    return this.#arguments.whole
  }

  /** Whether its text has yet to become a whole object. */
  get streaming(): boolean {
    return this.rawArgs === undefined
  }

  /** The arguments for the history. A rejected call keeps what it was rejected for. */
  get recordedArgs(): JsonObject {
    return copy(this.rawArgs ?? (this.error?.code === 'rejected' ? this.#arguments.complete : {}))
  }

  get hasOutcome(): boolean {
    return this.#phase === 'ended'
  }

  get confirmed(): boolean {
    return this.#confirmedAt !== undefined
  }

  get earliness(): Earliness {
    return this.#gate.earliness(this.#final)
  }

  get discarded(): AttemptRecord[] {
    return this.#discarded
  }

  push(delta: string): { field: string; value: unknown }[] {
    // Where the stream goes on after a rejection, the history gets the whole arguments.
    if (this.error?.code === 'rejected' && !this.#textEnded) this.#arguments.push(delta)
    if (this.#phase === 'ended') return []
    if (typeof delta !== 'string' || this.#textEnded) {
      const problem = this.#textEnded
        ? 'text after close or confirm'
        : 'something that is not text. Decode bytes first'
      const message = `Call ${this.#setup.identity.callId} was pushed ${problem}.`
      throw new ForerunError('invalid_input', message)
    }
    const fields = this.#arguments.push(delta)
    for (const { field } of fields) {
      if (this.#gate.shutsOn(field)) this.#dropAttempt({ reason: `"${field}" came twice`, field })
    }
    for (const field of fields)
      if (!this.hasOutcome) void this.#setup.send('tool-field', () => copy(field))
    this.#afterText()
    return fields
  }

  /** Says that no more text will come. */
  endText(hitOutputLimit = false): void {
    if (this.#textEnded) return
    this.#textEnded = true
    if (this.#phase !== 'streaming') return
    this.#arguments.close(hitOutputLimit)
    this.#afterText()
  }

  /** Asks the tool, once, whether the valid call needs approval. It never rejects. */
  check(): Promise<CheckedCall | undefined> {
    return (this.#checked ??= Promise.race([this.#check(), this.outcome.then(() => undefined)]))
  }

  /** Lets a valid call take effect. */
  confirm(): void {
    if (this.#phase !== 'valid') return
    this.#phase = 'confirmed'
    this.#confirmedAt = now()
    this.#advance()
    this.#setup.onChange?.()
  }

  release(): void {
    this.#held = false
    this.#advance()
  }

  /** Takes back the release of an unconfirmed call, and throws its attempt away. */
  hold(reason: string): void {
    this.#held = true
    this.#dropAttempt({ reason })
  }

  /** Resolves when an early attempt has done what it can unconfirmed. Gives nothing without one. */
  staged(): Promise<void> | undefined {
    return this.#attempt?.staged()
  }

  pauseTimeoutFor(wait: Promise<unknown>, who: 'hook' | 'person'): void {
    this.#attempt?.deadline?.pauseFor(wait, who)
  }

  /** However a call fails, its attempt is aborted and nothing waits for it. */
  fail(error: ForerunError): void {
    if (this.#phase === 'ended') return
    // First, because the tool's abort listeners may call back in.
    this.#phase = 'ended'
    this.error = error
    if (this.#confirmedAt === undefined) this.#dropAttempt({ reason: error.message }, error)
    const interrupted = error.code === 'tool_timeout' || error.code === 'aborted'
    const resultSoFar = interrupted ? this.#attempt?.resultSoFar() : undefined
    this.#attempt?.abort(error)
    this.#end({ ok: false, error, ...(resultSoFar && { resultSoFar }) })
    this.#setup.onChange?.()
  }

  #afterText(): void {
    const { error, whole, schema } = this.#arguments
    if (error) return this.fail(error)
    if (whole && this.#phase === 'streaming') {
      this.#phase = 'validating'
      void whenReady(schema.validate(whole), (validation) => {
        if (validation.problem === undefined) return this.#afterValidation(validation)
        const message = `The arguments do not fit the schema: ${validation.problem}`
        this.fail(new ForerunError('invalid_arguments', message, { cause: validation.cause }))
      })
    }
    this.#attempt?.reader.wake()
    this.#advance()
  }

  /** An attempt goes on only if all that it saw holds in the final arguments. */
  #afterValidation(final: FinalArguments): void {
    if (this.#phase !== 'validating') return
    this.#phase = 'valid'
    this.#final = final
    const contradiction = this.#reruns ? this.#attempt?.reader.contradiction(final) : undefined
    if (contradiction) this.#dropAttempt(contradiction)
    else if (this.#gate.covers(final)) this.#attempt?.reader.settle(final)
    else this.#dropAttempt({ reason: 'its trigger fields are not those that early.when accepted' })
    this.#validated.resolve(final)
    this.#afterEarlyVerdict()
  }

  #afterEarlyVerdict(): void {
    this.#advance()
    this.#setup.onChange?.()
  }

  #afterAttempt(attempt: Attempt<unknown>, ending: Ending): void {
    if (attempt !== this.#attempt) return
    if (!ending.ok && this.#reruns && attempt.beganPartial && !attempt.isFinal) {
      const reason = `it threw, having begun on partial arguments: ${messageOf(ending.thrown)}`
      this.#dropAttempt({ reason })
    } else {
      attempt.ending = ending
      if (!ending.ok) attempt.abort(this.#toolError(ending.thrown))
    }
    this.#advance()
  }

  #afterRevalidation(attempt: Attempt<unknown>, holds: boolean): void {
    if (attempt !== this.#attempt) return
    if (!holds) this.#dropAttempt({ reason: 'what it read early has changed' })
    this.#advance()
  }

  /** A rejection is final, unless a field that has yet to come could have changed the tool's mind. */
  #afterRejection(attempt: Attempt<unknown>, error: ForerunError): void {
    if (attempt !== this.#attempt) return
    if (!this.#reruns || !attempt.reader.sawAbsence) return this.fail(error)
    this.#dropAttempt({ reason: 'it rejected the call, having read a field before it came' })
  }

  #advance(): void {
    if (!this.#attempt && this.#mayStart()) this.#startAttempt()
    const attempt = this.#attempt
    if (!attempt || this.#phase !== 'confirmed') return
    attempt.confirm()
    const { ending, counts } = attempt
    if (!ending || !counts) return
    if (ending.ok) this.#end({ ok: true, result: ending.value })
    else this.fail(this.#toolError(ending.thrown))
  }

  /** Only `early` starts a tool unconfirmed, and only once on partial arguments. */
  #mayStart(): boolean {
    if (this.#held) return false
    if (this.#phase === 'confirmed') return true
    if (this.#phase === 'valid') return this.earliness === 'early'
    if (this.#phase !== 'streaming' || this.#discarded.length > 0) return false
    return this.#gate.opensOnPartial(this.#arguments)
  }

  #startAttempt(): void {
    const { identity, idempotencyKey, owner, send } = this.#setup
    const { timeoutMs } = this.#tool
    const number = this.#discarded.length + 1
    const early = this.#phase !== 'confirmed'
    const timeOut = () => this.fail(timeoutError(this.#tool))
    const attempt: Attempt<unknown> = new Attempt({
      call: identity,
      idempotencyKey,
      number,
      from: this.#final ?? this.#arguments,
      deadline: timeoutMs === undefined ? undefined : new Deadline(timeoutMs, timeOut),
      owner,
      send,
      checkProgress: progressCheckOf(this.#tool),
      onChecked:
        early && this.#reruns ? (holds) => this.#afterRevalidation(attempt, holds) : undefined,
      onReject: (error) => this.#afterRejection(attempt, error),
    })
    this.#attempt = attempt
    void send('tool-start', () => ({ attempt: number, early }))
    void attempt
      .run((args, ctx) => this.#tool.execute(args, ctx))
      .then((ending) => this.#afterAttempt(attempt, ending))
  }

  #dropAttempt(why: { reason: string; field?: string }, error?: ForerunError): void {
    const { reason } = why
    const attempt = this.#attempt
    if (!attempt) return
    this.#attempt = undefined
    this.#discarded.push({ ...attempt.record(), discarded: reason })
    attempt.deadline?.cancel()
    attempt.abort(error ?? new ForerunError('discarded', `The attempt was discarded: ${reason}.`))
    void this.#setup.send('tool-discard', () => ({ attempt: attempt.number, ...why }))
  }

  #end(verdict: Verdict): void {
    const last = this.#attempt?.record()
    const confirmedAt = this.#confirmedAt
    this.#phase = 'ended'
    this.#attempt?.deadline?.cancel()
    this.#attempt = undefined
    this.#validated.resolve(undefined)
    this.#ended.resolve({
      attempts: last ? [...this.#discarded, last] : this.#discarded,
      confirmedAt,
      endedAt: now(),
      headStartMs:
        last && confirmedAt !== undefined ? Math.max(0, confirmedAt - last.startedAt) : 0,
      ...verdict,
    })
  }

  async #check(): Promise<CheckedCall | undefined> {
    const final = await this.validated
    if (!final || this.hasOutcome) return undefined
    const { name } = this.#tool
    const args = copy(final.value)
    try {
      return { args, needsApproval: await asksForApproval(this.#tool, args, this.#setup.identity) }
    } catch (cause) {
      const message = `needsApproval of tool "${name}" threw, so it did not run: ${messageOf(cause)}`
      this.fail(new ForerunError('tool_failed', message, { cause }))
      return undefined
    }
  }

  get #reruns(): boolean {
    return this.#setup.rerun ?? true
  }

  #toolError(cause: unknown): ForerunError {
    const message = `Tool "${this.#tool.name}" failed: ${messageOf(cause)}`
    return new ForerunError('tool_failed', message, { cause })
  }
}
