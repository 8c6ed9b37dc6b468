import type { Message } from '@forerun/tool-context'
import type { ModelRequest, ModelResponse, RunContext, RunState } from '@openai/agents'
import { AgentLoans } from './agent-loans.js'
import { isBridged, type AnyAgent, type Origin } from './bridged-tool.js'
import type { ListeningRun } from './listening-run.js'
import { InputChecks } from './input-checks.js'
import { runsBesideModel } from './input-guardrails.js'
import { toHistory } from './messages.js'
import { outsideRun, runStorage } from './run-storage.js'
import { pauseIdsOf, restorePauseId, type InnerPausedCall, type PauseIds } from './pause-id.js'
import { dropStaleQuestions, pausedTurn, type PausedTurn } from './paused-turn.js'
import { ResponseCalls, type RunLimits, type WantedCall } from './response-calls.js'
import type { SdkCall } from './sdk-call.js'
import type { Audience } from './turn-events.js'

/** What a run and the runs inside it share. */
export interface RunSettings {
  early: boolean
  earlyInAgentTools: boolean
  limits: RunLimits
}

/** How a run begins. A saved state does not expose its context, so that is learnt from a tool. */
export type RunStart =
  | { agent: AnyAgent; runContext: RunContext }
  | { state: RunState<unknown, AnyAgent> }
  | { parent: BridgedRun; callId: string; isAgentTool: boolean }

interface NextRequest {
  agent: AnyAgent
  runContext: RunContext
  /** The history that the server has stored, and that the request therefore leaves out. */
  earlier?: Message[]
  /** The latest try. If it has not finished, the SDK may make another. */
  tried?: { response: ResponseCalls; kind: string }
}

/** The run of a `ForerunRunner` that the calling code is part of. */
export function currentRun(): BridgedRun | undefined {
  return runStorage.getStore() as BridgedRun | undefined
}

/** The responses of one run, or of all runs within one call of the app's own tools. */
export class BridgedRun implements ListeningRun {
  readonly inputChecks = new InputChecks()
  readonly audience: Audience
  readonly settings: RunSettings
  readonly parent: BridgedRun | undefined
  closed = false
  /** The result of a streamed run, which exists while the run goes on. */
  streamed: { rawResponses: ModelResponse[] } | undefined
  readonly #loans = new AgentLoans()
  readonly #children = new Set<BridgedRun>()
  readonly #responses = new Set<ResponseCalls>()
  readonly #closing: Promise<void>[] = []
  /** Every `context` seen. With more than one, a request's own is not certain, so nothing starts early. */
  readonly #contexts = new Set<unknown>()
  /** Set inside one of the app's tools that is not an `asTool` agent. Runs in there are not followed. */
  readonly #isPlainToolCall: boolean
  #runContext: RunContext | undefined
  /** The state that the run was resumed from, which the SDK goes on changing. */
  readonly #state: RunState<unknown, AnyAgent> | undefined
  #paused: PausedTurn | undefined
  #pauseIds: PauseIds | undefined
  /** The calls that were waiting inside the call that this run serves. */
  #innerPaused: InnerPausedCall[] = []
  #resumed: ResponseCalls | undefined
  /** The agent whose input guardrails report to `inputChecks`. */
  #checkedAgent: AnyAgent | undefined
  #next: NextRequest | undefined
  /** Whether the SDK has called `concurrencyForCalls`, and so obeys it. */
  #sdkReadsConcurrency = false

  constructor(start: RunStart, settings: RunSettings, audience: Audience) {
    this.settings = settings
    this.audience = audience
    this.#isPlainToolCall = 'parent' in start && !start.isAgentTool
    if ('parent' in start) {
      this.parent = start.parent
      this.parent.#children.add(this)
      this.#innerPaused = this.parent.#takeInnerPaused(start.callId)
      return
    }
    if ('state' in start) {
      this.#state = start.state
      this.#paused = pausedTurn(start.state)
      this.#pauseIds = pauseIdsOf(start.state)
    } else this.#runContext = start.runContext
    const agent = 'state' in start ? start.state.currentAgent : start.agent
    if (this.#loans.watchGuardrails(agent)) this.#checkedAgent = agent
  }

  /** Whether a context is this run's. Callbacks of the app's may start other runs within it. */
  owns(runContext: RunContext): boolean {
    if (this.closed || this.#isPlainToolCall) return false
    // `asTool` picks its own context, and reads a saved state with yet another.
    if (this.parent) return true
    this.#runContext ??= runContext
    if (this.#runContext !== runContext) return false
    this.#resume(runContext)
    return true
  }

  /** Gets ready for a request of an agent that has a Forerun tool. */
  prepare(agent: AnyAgent, runContext: RunContext): void {
    this.#contexts.add(runContext.context)
    this.#next = { agent, runContext }
    this.#loans.watchTurns(agent)
  }

  awaitsRequestOf(agent: AnyAgent): boolean {
    return this.#next?.agent === agent && !this.#next.tried?.response.finished
  }

  beginResponse(request: ModelRequest, kind: 'whole' | 'streamed'): ResponseCalls | undefined {
    const next = this.#next
    if (!next || !this.awaitsRequestOf(next.agent)) return undefined
    // After an abort, the SDK may send a request of another kind to tidy a stored conversation.
    if (next.tried && next.tried.kind !== kind) return undefined
    const { agent, runContext } = next
    const offered = request.tools.filter((tool) => tool.type === 'function')
    const tools = agent.tools
      .filter(isBridged)
      .filter(({ parameters }) => offered.some((tool) => tool.parameters === parameters))
    if (tools.length === 0) return undefined

    const answered = this.#closeAnswered(request)
    const isLaterTurn = answered.some((response) => response !== this.#resumed)
    const isSafe = this.#contexts.size === 1 && (isLaterTurn || this.#knowsAllGuardrails(agent))
    const early = this.settings.early && isSafe
    const held = !this.inputChecks.passed
    const functionNames = offered.map(({ name }) => name)
    // A request to a server that stores the conversation holds only what is new.
    const isStored = Boolean(request.previousResponseId ?? request.conversationId)
    next.earlier ??= (isStored && answered.at(-1)?.history) || []
    const messages = [...next.earlier, ...toHistory(request.input)]
    const options = { agent, runContext, tools, functionNames, messages, early, held }
    const response = new ResponseCalls({ ...options, ...this.settings.limits }, this.audience)
    if (held) this.inputChecks.whenPassed(() => response.release())
    next.tried = { response, kind }
    this.#responses.add(response)
    return response
  }

  /** Finds the call that the SDK asks about or invokes, among the responses that were followed. */
  take(runContext: RunContext, wanted: WantedCall): SdkCall | undefined {
    for (const response of [...this.#responses].reverse()) {
      if (!response.finished || !response.belongsTo({ runContext })) continue
      const call = response.take(wanted, this.#sdkReadsConcurrency)
      if (call) return call
    }
    return undefined
  }

  /**
   * Called right before the SDK runs a response's calls. It gives 1 if one of them is `sequential`,
   * since that limit is the only way to make the app's own tools wait for it.
   */
  concurrencyForCalls(): number | undefined {
    this.#sdkReadsConcurrency = true
    const latest = [...this.#responses].at(-1)
    restorePauseId(this.streamed?.rawResponses.at(-1), latest?.pauseId)
    const sequential = latest?.hasSequentialCall ?? this.#paused?.sequential
    return sequential ? 1 : undefined
  }

  /** Whether a call of this tool may have to follow one that waits for approval. */
  mayBeBlocked(origin: Origin): boolean {
    return [...this.#responses].at(-1)?.mayBeBlocked(origin) ?? this.#paused?.sequential ?? false
  }

  /** For a call that an `asTool` agent resumes: the id of its pause. Each is given out once. */
  takePauseId(callId: string): string | undefined {
    const at = this.#innerPaused.findIndex((call) => call.callId === callId)
    return at < 0 ? undefined : this.#innerPaused.splice(at, 1)[0]?.pauseId
  }

  /** Gives up a call that the app's code has replaced, so that the new one does not wait for it. */
  dropReplaced(runContext: RunContext, callId: string): void {
    for (const response of this.#responses) {
      if (response.belongsTo({ runContext }))
        response.dropUninvoked(callId, 'it was given other arguments')
    }
  }

  /** The SDK has a result for a call. If it never invoked the tool, a guardrail gave that result. */
  toolEnded(agent: AnyAgent, runContext: RunContext, callId: string): void {
    for (const response of this.#responses)
      if (response.belongsTo({ agent, runContext }))
        response.dropUninvoked(callId, 'a guardrail rejected it')
  }

  async close(): Promise<void> {
    if (!this.closed) {
      this.closed = true
      this.#next = undefined
      this.#loans.giveBack()
      if (this.#state) dropStaleQuestions(this.#state)
      if (this.parent) this.parent.#children.delete(this)
      this.#closing.push(...[...this.#children, ...this.#responses].map((part) => part.close()))
    }
    await Promise.all(this.#closing)
  }

  #takeInnerPaused(callId: string): InnerPausedCall[] {
    const inner = this.#pauseIds?.inner ?? new Map<string, InnerPausedCall[]>()
    const [key = '', calls = []] = [...inner].find(([each]) => each.endsWith(`:${callId}`)) ?? []
    inner.delete(key)
    return calls
  }

  /** The SDK builds a runner of its own for `asTool`, whose guardrails nothing outside can see. */
  #knowsAllGuardrails(agent: AnyAgent): boolean {
    if (this.parent && !this.settings.earlyInAgentTools) return false
    return agent === this.#checkedAgent || !agent.inputGuardrails.some(runsBesideModel)
  }

  /** A new request shows that earlier responses are over. This closes them, and returns them. */
  #closeAnswered({ input }: ModelRequest): ResponseCalls[] {
    const answers = typeof input === 'string' ? [] : input
    // Runs within a call may go side by side, so there only a result shows that a response is over.
    const isAnswered = (response: ResponseCalls) =>
      !response.busy &&
      answers.some((item) => item.type === 'function_call_result' && response.hasCall(item.callId))
    const over = [...this.#responses].filter(
      (response) => response.finished && (!this.parent || isAnswered(response)),
    )
    for (const response of over) {
      this.#responses.delete(response)
      this.#closing.push(response.close())
    }
    return over
  }

  /** Opens the calls that wait for approval in the saved state. */
  #resume(runContext: RunContext): void {
    const paused = this.#paused
    if (!paused || this.#resumed) return
    const { agent, tools, calls, messages } = paused
    const functionNames = calls.map(({ name }) => name)
    const options = { agent, runContext, tools, functionNames, messages, early: false, held: false }
    const response = new ResponseCalls(
      { ...options, ...this.settings.limits, resumed: true, pauseId: this.#pauseIds?.own },
      this.audience,
    )
    this.#resumed = response
    this.#responses.add(response)
    this.#loans.watchTurns(agent)
    outsideRun(() => response.finish(calls, undefined))
  }
}
