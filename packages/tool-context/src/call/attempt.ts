import { ArgumentReader, type FinalArguments } from '../arguments/argument-reader.js'
import type { StreamedArguments } from '../arguments/streamed-arguments.js'
import { ForerunError } from '../errors.js'
import {
  ATTEMPT,
  type ApprovalContext,
  type AttemptLink,
  type ToolContext,
} from '../tool/context.js'
import { resultOf } from '../tool/generators.js'
import type { ProgressCheck } from '../tool/progress.js'
import { LazyAbort } from '../util/abort.js'
import { now } from '../util/clock.js'
import { handled, Waiters, WatchedPromise } from '../util/promises.js'
import { snapshot } from '../util/snapshot.js'
import type { Deadline } from './deadline.js'
import type { SendEvent } from './observers.js'

/** What the tool's function returned or threw. */
export type Ending = { ok: true; value: unknown } | { ok: false; thrown: unknown }

/** The times of one attempt, in epoch milliseconds. */
export interface AttemptRecord {
  startedAt: number
  /** When the tool returned or threw, or was given up. */
  endedAt: number
  /** Why the attempt was thrown away, if it was. */
  discarded?: string
}

interface Options<Context> {
  call: ApprovalContext<Context>
  idempotencyKey: string
  number: number
  from: StreamedArguments | FinalArguments
  deadline?: Deadline | undefined
  owner?: object | undefined
  send: SendEvent
  checkProgress?: ProgressCheck | undefined
  /** Gets the verdict of each `revalidate` check. Without it, none is called. */
  onChecked?: ((holds: boolean) => void) | undefined
  onReject?: ((error: ForerunError) => void) | undefined
}

const ABORT = Symbol('abort')

interface Links {
  [ATTEMPT]: AttemptLink
  [ABORT]: LazyAbort
}

/** One getter for all contexts. With one of its own, each would be a slow kind of object. */
const LAZY_SIGNAL = {
  enumerable: true,
  configurable: true,
  get(this: Links): AbortSignal {
    return this[ABORT].signal
  },
}

/** One run of a tool's function, with its own context, signal and copies of the arguments. */
export class Attempt<Context> {
  readonly number: number
  readonly reader: ArgumentReader
  readonly ctx: ToolContext<Context>
  readonly deadline: Deadline | undefined
  readonly beganPartial: boolean
  /** Set by the call, once it has decided that this ending counts. */
  ending: Ending | undefined
  readonly #startedAt = now()
  readonly #abort = new LazyAbort()
  readonly #changes = new Waiters()
  readonly #progressWaits = new Set<() => void>()
  readonly #checks: (() => unknown)[] = []
  readonly #onChecked: Options<Context>['onChecked']
  #checksRunning = 0
  #endedAt: number | undefined
  #confirmed = false
  #askedForConfirmation = false
  #final = false
  #readResultSoFar: (() => string) | undefined

  constructor(options: Options<Context>) {
    const { call, idempotencyKey, number, from, send, checkProgress } = options
    const abort = this.#abort
    const reader = new ArgumentReader(from, abort)
    this.number = number
    this.reader = reader
    this.deadline = options.deadline
    this.beganPartial = !('value' in from)
    this.#onChecked = options.onChecked
    const ctx: Omit<ToolContext<Context>, 'signal'> & Links = {
      callId: call.callId,
      toolName: call.toolName,
      messages: call.messages,
      context: call.context,
      idempotencyKey,
      attempt: number,
      sendProgress: (data) => {
        if (this.#endedAt !== undefined) return Promise.resolve()
        const update = checkProgress ? checkProgress(data) : { value: data }
        if (!update) return Promise.resolve()
        // A tool may go on changing the object while the update waits for a slow hook.
        const details = () => ({ attempt: number, data: snapshot(update.value) })
        return this.#waitFor(send('tool-progress', details))
      },
      field: (name) => handled(reader.field(name)),
      text: (name) => iterable(() => reader.text(name)),
      items: (name) => iterable(() => reader.items(name) as AsyncGenerator<never, void>),
      confirmed: () => handled(this.#confirmation()),
      revalidate: (check) => {
        if (this.#onChecked && !this.#final) this.#checks.push(check)
        if (this.#confirmed) this.#runChecks()
      },
      resultSoFar: (read) => void (this.#readResultSoFar = read),
      reject: (reason) => {
        const error = new ForerunError('rejected', `The call was rejected: ${reason}`)
        if (this.#endedAt === undefined) options.onReject?.(error)
        throw error
      },
      [ATTEMPT]: { owner: options.owner, reader },
      [ABORT]: abort,
    }
    this.ctx = Object.defineProperty(ctx, 'signal', LAZY_SIGNAL) as ToolContext<Context> & Links
  }

  /** Whether the tool has been told that it is confirmed, so that it may have taken effect. */
  get isFinal(): boolean {
    return this.#final
  }

  /** Whether the call is confirmed, and each `revalidate` check so far has held. */
  get counts(): boolean {
    return this.#confirmed && this.#checksRunning === 0
  }

  /** Calls the tool's function. It never rejects. */
  async run(execute: (args: unknown, ctx: ToolContext<Context>) => unknown): Promise<Ending> {
    try {
      this.#abort.throwIfAborted()
      const returned = await execute(this.reader.args, this.ctx)
      return { ok: true, value: await resultOf(returned, this.ctx) }
    } catch (thrown) {
      return { ok: false, thrown }
    } finally {
      this.#endedAt ??= now()
      this.#changed()
    }
  }

  confirm(): void {
    if (this.#confirmed) return
    this.#confirmed = true
    this.#runChecks()
  }

  /** Resolves when the tool has done what it can without confirmation. */
  async staged(): Promise<void> {
    while (!this.#askedForConfirmation && this.#endedAt === undefined) await this.#changes.wait()
  }

  /** Aborts the signal, and frees whatever the tool is waiting for. */
  abort(reason: unknown): void {
    this.#endedAt ??= now()
    this.#abort.abort(reason)
    this.#changed()
    this.reader.wake()
    for (const free of this.#progressWaits) free()
  }

  /** What the tool offers in place of a result. The call's own error matters more than a throw. */
  resultSoFar(): string | undefined {
    try {
      const text: unknown = this.#readResultSoFar?.()
      return typeof text === 'string' && text ? text : undefined
    } catch {
      return undefined
    }
  }

  record(): AttemptRecord {
    return { startedAt: this.#startedAt, endedAt: this.#endedAt ?? now() }
  }

  #runChecks(): void {
    for (const check of this.#checks.splice(0)) void this.#runCheck(check)
    this.#changed()
  }

  async #runCheck(check: () => unknown): Promise<void> {
    this.#checksRunning++
    // The executor turns a throw into a rejection, so the verdict never comes in this tick.
    const answer = await new Promise((resolve) => resolve(check())).catch(() => false)
    this.#checksRunning--
    this.#onChecked?.(answer !== false)
    this.#changed()
  }

  #changed(): void {
    this.deadline?.count(this.#confirmed && (this.#endedAt === undefined || !this.counts))
    this.#changes.wake()
  }

  async #confirmation(): Promise<Record<string, unknown>> {
    this.#askedForConfirmation = true
    this.#changed()
    while (!this.counts && !this.#abort.aborted) await this.#changes.wait()
    this.#abort.throwIfAborted()
    this.#final = true
    return this.reader.final() as Record<string, unknown>
  }

  #waitFor(delivery: Promise<void> | undefined): Promise<void> {
    if (!delivery || this.#abort.aborted) return Promise.resolve()
    const wait = new WatchedPromise((resolve) => {
      const free = () => {
        this.#progressWaits.delete(free)
        resolve(undefined)
      }
      this.#progressWaits.add(free)
      void delivery.then(free)
    })
    // Progress that nobody waits for does not stop the clock.
    wait.onWait = () => this.deadline?.pauseFor(delivery, 'hook')
    return wait
  }
}

/** Each loop over it starts afresh, and a `next` that nobody awaits cannot reject unhandled. */
function iterable<T>(open: () => AsyncGenerator<T, void>): AsyncIterable<T> {
  return {
    [Symbol.asyncIterator]() {
      const generator = open()
      return { next: () => handled(generator.next()) }
    },
  }
}
