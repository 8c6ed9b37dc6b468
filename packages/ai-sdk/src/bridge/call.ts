import { dispatchHook, type HookEvent, type HookEvents } from '@forerun/hooks'
import {
  ForerunError,
  startToolCall,
  toModelContent,
  type Early,
  type Message,
  type Schema,
  type Tool,
  type ToolCallHandle,
  type ToolMessage,
} from '@forerun/tool-context'
import { abortError, copy, deferred, now, onAbort, sameJson } from '@forerun/tool-context/internal'
import type { ForerunOptions } from './options.js'
import type { ToolProgress } from './progress.js'

/** What the calls of one step share. */
export interface CallScope {
  readonly forerun: ForerunOptions
  readonly runId: string
  readonly messages: readonly Message[]
}

type ToolHook = Extract<keyof HookEvents, `onTool${string}`>
type Details<Event> = Event extends unknown
  ? Omit<Event, keyof HookEvent | 'tool' | 'callId'> & { time?: number }
  : never

const AGENT = { name: 'streamText' }

/**
 * One call of a Forerun tool inside the AI SDK. The model's stream feeds it, and the SDK confirms
 * it by calling `execute`, which it does only for a valid, approved call of a turn that ended well.
 */
export class BridgedCall {
  readonly callId: string
  readonly tool: Tool
  /** `open` until the SDK executes the call or gives it up. */
  state: 'open' | 'executing' | 'closed' = 'open'
  readonly #scope: CallScope
  #handle: ToolCallHandle | undefined
  #attempts = 0
  #done: Promise<unknown> | undefined
  #progress: ToolProgress[] = []
  #wake: (() => void) | undefined

  constructor(scope: CallScope, tool: Tool, callId: string) {
    this.#scope = scope
    this.tool = tool
    this.callId = callId
  }

  /** Whether the streamed arguments have turned out to be unusable. */
  get failed(): boolean {
    return this.#handle?.ended ?? false
  }

  /** Begins to take argument text. */
  open(early: Early, schema = this.tool.schema): ToolCallHandle {
    const { tool, callId } = this
    const { forerun, messages } = this.#scope
    // Attempts go on counting when the SDK's input replaces the streamed one.
    const before = this.#attempts
    const numbered = <Event extends { attempt: number }>(event: Event) => ({
      ...event,
      attempt: before + event.attempt,
    })
    const driven: Tool = {
      ...tool,
      schema,
      // The SDK asks for the approval.
      needsApproval: false,
      execute: (args, ctx) => {
        this.#attempts = before + ctx.attempt
        this.#progress = []
        return tool.execute(args, numbered(ctx))
      },
    }
    return (this.#handle = startToolCall(driven, {
      callId,
      messages,
      early,
      context: forerun.context,
      onField: (event) => this.#emit('onToolField', event),
      onStart: (event) => this.#emit('onToolStart', numbered(event)),
      onDiscard: (event) => this.#emit('onToolDiscard', numbered(event)),
      onProgress: (event) => {
        if (before + event.attempt === this.#attempts) {
          this.#progress.push({ type: 'tool-progress', data: copy(event.data) })
          this.#wake?.()
        }
        return this.#emit('onToolProgress', numbered(event))
      },
    }))
  }

  /** Confirms the call with the SDK's `input`. It yields progress, and returns how the call ended. */
  async *execute(
    input: unknown,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<ToolProgress, { result: unknown; content: ToolMessage['content'] }> {
    this.state = 'executing'
    const ending = this.#run(input, signal)
    let over = false
    const finish = () => {
      over = true
      this.#wake?.()
    }
    this.#done = ending.then(finish, finish)
    const busy = () => !over || this.#progress.length > 0
    while (busy()) {
      const next = deferred()
      this.#wake = next.resolve
      if (this.#progress.length === 0) await next.promise
      else yield* this.#progress.splice(0)
    }
    return await ending
  }

  /** Stops the attempt of a call that the SDK will not execute. Its end is reported later. */
  discard(error: ForerunError): void {
    if (this.state === 'open') this.#handle?.discard(error)
  }

  /**
   * Ends a call that the SDK did not execute, and resolves when the hooks know. Without an `error`
   * the call waits for approval, and a later request ends it.
   */
  async close(error?: ForerunError): Promise<void> {
    if (this.state === 'open') {
      this.#handle?.discard(error)
      this.state = 'closed'
      this.#done = error && this.#reportUnexecuted(error)
    }
    await this.#done
  }

  async #reportUnexecuted(fallback: ForerunError): Promise<void> {
    const own: unknown = await this.#handle?.result.catch((error: unknown) => error)
    await this.#reportFailure(own instanceof ForerunError ? own : fallback, 0)
  }

  async #run(input: unknown, signal: AbortSignal | undefined) {
    const abort = () => this.#handle?.discard(abortError('The call', signal?.reason))
    const unwatch = onAbort(signal, abort)
    const handle = await this.#handleFor(input)
    if (signal?.aborted) abort()
    await handle.confirm()
    const { headStartMs, endedAt: time } = await handle.outcome
    unwatch()
    try {
      const result = await handle.result
      const content = await toModelContent(this.tool, result)
      await this.#emit('onToolEnd', {
        status: 'ok',
        result,
        content: copy(content),
        headStartMs,
        time,
      })
      return { result, content }
    } catch (error) {
      await this.#reportFailure(error as ForerunError, headStartMs)
      throw error
    }
  }

  /** Promise 1: the streamed arguments count only if they are what the SDK means to run. */
  async #handleFor(input: unknown): Promise<ToolCallHandle> {
    const streamed = this.#handle
    const checked = await streamed?.close()
    if (streamed && !streamed.ended && sameJson(checked?.args, input)) return streamed
    streamed?.discard('the AI SDK gave the call other arguments than the model streamed')
    await streamed?.result.catch(() => undefined)
    return this.open(false, giving(input))
  }

  #reportFailure(error: ForerunError, headStartMs: number): Promise<void> | undefined {
    const status = error.code === 'denied' || error.code === 'aborted' ? error.code : 'error'
    return this.#emit('onToolEnd', { status, error, headStartMs })
  }

  #emit<Name extends ToolHook>(name: Name, details: Details<HookEvents[Name]>) {
    const { runId, forerun } = this.#scope
    const { hooks, context, onHookError } = forerun
    if (!hooks?.[name]) return undefined
    const { tool, callId } = this
    const origin = { context, agent: AGENT, runId, time: now(), tool, callId }
    const event = Object.assign(origin, details) as HookEvent as HookEvents[Name]
    return dispatchHook([hooks], name, event, onHookError)
  }
}

/** A schema that gives `value`. The SDK has validated it, and a transform must not run twice. */
function giving(value: unknown): Schema {
  const json = () => ({ type: 'object' })
  return {
    '~standard': {
      version: 1,
      vendor: 'forerun',
      validate: () => ({ value }),
      jsonSchema: { input: json, output: json },
    },
  }
}
