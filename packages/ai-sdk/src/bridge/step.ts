import { ForerunError, type Message, type Tool, type ToolCallHandle } from '@forerun/tool-context'
import { abortError, messageOf, onAbort } from '@forerun/tool-context/internal'
import type { ContentPart, ModelMessage, ToolSet } from 'ai'
import { BridgedCall, type CallScope } from './call.js'
import { toHistory } from './history.js'
import type { ForerunOptions } from './options.js'
import type { StreamPart, StreamParams } from './watch-model.js'

/** What all steps of one `withForerun` share. */
export interface Bridge {
  readonly forerun: ForerunOptions
  readonly tools: ReadonlyMap<string, Tool>
  /** The tools that the SDK's options allow to start early. */
  readonly early: ReadonlySet<string>
  readonly maxConcurrent: number
}

/** The Forerun calls of one step of `streamText`. */
export class Step implements CallScope {
  runId: string
  readonly forerun: ForerunOptions
  readonly #bridge: Bridge
  readonly #sdkMessages: readonly ModelMessage[]
  readonly #calls: BridgedCall[] = []
  #history: Message[] | undefined
  #unwatch: (() => void) | undefined

  constructor(bridge: Bridge, runId: string, messages: readonly ModelMessage[]) {
    this.#bridge = bridge
    this.forerun = bridge.forerun
    this.runId = runId
    this.#sdkMessages = messages
  }

  get messages(): readonly Message[] {
    return (this.#history ??= toHistory(this.#sdkMessages))
  }

  /** Begins one request to the model, and gives the function that takes its stream's parts. */
  watch({ tools = [], toolChoice, abortSignal }: StreamParams): (part: StreamPart) => void {
    void this.abandon('the request was made again')
    this.#unwatch = onAbort(abortSignal, () => {
      void this.#close(() => abortError('The call', abortSignal?.reason))
    })
    // A model may name a tool that it was not offered, and the SDK does not run that.
    const offered = (name: string) =>
      toolChoice?.type !== 'none' && tools.some((tool) => tool.name === name)
    const streaming = new Map<string, { handle?: ToolCallHandle; blank: boolean }>()
    let earlyLeft = this.#bridge.maxConcurrent

    const start = (callId: string, name: string, providerExecuted: boolean | undefined) => {
      const tool = !providerExecuted && offered(name) ? this.#bridge.tools.get(name) : undefined
      const early = tool && earlyLeft > 0 && this.#mayGoEarly(tool)
      // Promise 2: nothing starts early behind a call that cannot, such as one of the app's own.
      earlyLeft = early && !tool.sequential ? earlyLeft - 1 : 0
      const handle = tool && this.#add(tool, callId).open(early ? (tool.early ?? false) : false)
      const entry = { handle, blank: true }
      streaming.set(callId, entry)
      return entry
    }

    return (part) => {
      if (abortSignal?.aborted) return
      if (part.type === 'tool-input-delta') {
        const entry = streaming.get(part.id)
        entry?.handle?.push(part.delta)
        if (entry && part.delta) entry.blank = false
      } else if (part.type === 'tool-input-start') {
        start(part.id, part.toolName, part.providerExecuted)
      } else if (part.type === 'tool-call') {
        const { toolCallId: id, toolName, providerExecuted } = part
        const { handle, blank } = streaming.get(id) ?? start(id, toolName, providerExecuted)
        streaming.delete(id)
        if (blank) handle?.push(part.input)
        void handle?.close()
      } else if (part.type === 'finish') {
        const reason = part.finishReason.unified
        if (reason === 'stop' || reason === 'tool-calls') return
        for (const call of this.#calls) call.discard(didNotRun(`the turn ended with "${reason}"`))
      }
    }
  }

  /** The call that the SDK is about to execute. One that never streamed is made now. */
  claim(tool: Tool, callId: string): BridgedCall {
    const streamed = this.#calls.find(
      (call) => call.state === 'open' && call.callId === callId && call.tool === tool,
    )
    return streamed ?? this.#add(tool, callId)
  }

  /** Gives up the calls that the SDK has not executed, and resolves when the hooks know. */
  abandon(why: string, cause?: unknown): Promise<void> {
    return this.#close(() => didNotRun(why, cause))
  }

  /** Ends the calls that the SDK did not execute, each for the reason that the step shows. */
  end(content: readonly ContentPart<ToolSet>[]): Promise<void> {
    return this.#close(({ callId }) => {
      const verdict = content.findLast((part) =>
        part.type === 'tool-error'
          ? part.toolCallId === callId
          : 'toolCall' in part && part.toolCall.toolCallId === callId,
      )
      if (verdict?.type === 'tool-approval-request') return undefined
      if (verdict?.type === 'tool-error') {
        return new ForerunError('invalid_arguments', messageOf(verdict.error))
      }
      const denied = verdict?.type === 'tool-approval-response' && !verdict.approved
      return denied ? denial(verdict.reason) : didNotRun('the AI SDK did not execute it')
    })
  }

  #mayGoEarly(tool: Tool): boolean {
    if (!this.#bridge.early.has(tool.name)) return false
    const earlier = this.#calls.filter((call) => call.state === 'open')
    // A repair may turn a failed call into a call of any tool.
    return tool.sequential ? earlier.length === 0 : !earlier.some((call) => call.failed)
  }

  #add(tool: Tool, callId: string): BridgedCall {
    const call = new BridgedCall(this, tool, callId)
    this.#calls.push(call)
    return call
  }

  async #close(errorOf: (call: BridgedCall) => ForerunError | undefined): Promise<void> {
    this.#unwatch?.()
    const calls = this.#calls.filter((call) => call.state !== 'executing')
    await Promise.all(calls.map((call) => call.close(errorOf(call))))
  }
}

/** The error of a call that was turned down. */
export function denial(reason: string | undefined): ForerunError {
  return new ForerunError('denied', `The call was denied${reason ? `: ${reason}` : '.'}`)
}

function didNotRun(why: string, cause?: unknown): ForerunError {
  return new ForerunError('aborted', `The call did not run: ${why}.`, { cause })
}
