import type { Message } from '@forerun/tool-context'
import type { ModelRequest, ModelResponse, RunContext, RunState } from '@openai/agents'
import { AgentLoans } from './agent-loans.js'
import { isBridged, type AnyAgent, type Origin } from './bridged-tool.js'
import type { ListeningRun } from './listening-run.js'
import { InputChecks } from './input-checks.js'
import { runsBesideModel } from './input-guardrails.js'
import { toHistory } from './messages.js'
import { outsideRun, runStorage } from './run-storage.js'
import { pausedCallsIn, restorePauseId, type InnerPausedCall } from './pause-id.js'
import { innerPausedTurn, pausedTurn, type PausedTurn } from './paused-turn.js'
import { ResponseCalls, type RunLimits, type WantedCall } from './response-calls.js'
import { statesIn, type Saved } from './saved-state.js'
import type { SdkCall } from './sdk-call.js'
import { dropStaleInnerQuestions, dropStaleQuestions } from './stale-questions.js'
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
  /** The states of its paused `asTool` calls, by the SDK's key, which ends with the call's id. */
  readonly #pausedCalls = new Map<string, string>()
  /** The states of the agents that were paused inside the call that this run serves, until each is met. */
  #innerStates: Saved[] = []
  /** The paused turns whose calls have yet to be opened. */
  readonly #paused = new Set<PausedTurn>()
  /** The calls that were waiting inside the call that this run serves. */
  #innerPaused: InnerPausedCall[] = []
  readonly #resumed = new Set<ResponseCalls>()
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
      this.#innerStates = this.parent.#takeInnerStates(start.callId)
      this.#innerPaused = this.#innerStates.flatMap(pausedCallsIn)
      return
    }
    if ('state' in start) {
      this.#state = start.state
      dropStaleInnerQuestions(start.state)
      this.#pausedCalls = new Map(start.state._pendingAgentToolRuns)
      const paused = pausedTurn(start.state)
      if (paused) this.#paused.add(paused)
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
    for (const paused of this.#paused) this.#resume(paused, runContext)
    return true
  }

  /** Gets ready for a request of an agent that has a Forerun tool. */
  prepare(agent: AnyAgent, runContext: RunContext): void {
    this.#contexts.add(runContext.context)
    this.#next = { agent, runContext }
    this.#loans.watchTurns(agent)
    // The SDK also lists an agent's tools when it reads its state, before any paused call goes on.
    const own = this.#innerStates.filter(({ currentAgent }) => currentAgent.name === agent.name)
    this.#innerStates = this.#innerStates.filter((saved) => !own.includes(saved))
    for (const paused of own.flatMap((saved) => innerPausedTurn(saved, agent) ?? []))
      this.#paused.add(paused)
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
    const isLaterTurn = answered.some((response) => !this.#resumed.has(response))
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
    return this.#resumeFor(wanted.callId, runContext)?.take(wanted, this.#sdkReadsConcurrency)
  }

  /**
   * Called right before the SDK runs a response's calls. It gives 1 if one of them is `sequential`,
   * since that limit is the only way to make the app's own tools wait for it.
   */
  concurrencyForCalls(): number | undefined {
    this.#sdkReadsConcurrency = true
    const latest = [...this.#responses].at(-1)
    restorePauseId(this.streamed?.rawResponses.at(-1), latest?.pauseId)
    const sequential = latest?.hasSequentialCall ?? this.#pausedInOrder()
    return sequential ? 1 : undefined
  }

  /** Whether a call of this tool may have to follow one that waits for approval. */
  mayBeBlocked(origin: Origin): boolean {
    return [...this.#responses].at(-1)?.mayBeBlocked(origin) ?? this.#pausedInOrder()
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
    const isOwn = (each: ResponseCalls) =>
      each.belongsTo({ agent, runContext }) && each.hasCall(callId)
    if (![...this.#responses].some(isOwn)) this.#resumeFor(callId, runContext)
    for (const response of [...this.#responses].filter(isOwn))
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

  #takeInnerStates(callId: string): Saved[] {
    const [key = '', text] =
      [...this.#pausedCalls].find(([each]) => each.endsWith(`:${callId}`)) ?? []
    this.#pausedCalls.delete(key)
    return text ? statesIn(text) : []
  }

  #pausedInOrder(): boolean {
    return [...this.#paused].some(({ sequential }) => sequential)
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

  /** Only one of its calls shows which context a resumed `asTool` agent runs with. */
  #resumeFor(callId: string, runContext: RunContext): ResponseCalls | undefined {
    const paused = [...this.#paused].find(({ calls }) =>
      calls.some((call) => call.callId === callId),
    )
    return paused && this.#resume(paused, runContext)
  }

  /** Opens the calls that wait for approval in the saved state. */
  #resume(paused: PausedTurn, runContext: RunContext): ResponseCalls {
    this.#paused.delete(paused)
    const { agent, tools, calls, messages, pauseId } = paused
    const functionNames = calls.map(({ name }) => name)
    const options = { agent, runContext, tools, functionNames, messages, early: false, held: false }
    const response = new ResponseCalls(
      { ...options, ...this.settings.limits, resumed: true, pauseId },
      this.audience,
    )
    this.#resumed.add(response)
    this.#responses.add(response)
    this.#loans.watchTurns(agent)
    outsideRun(() => response.finish(calls, undefined))
    return response
  }
}
