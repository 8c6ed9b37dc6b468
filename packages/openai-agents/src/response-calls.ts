import {
  ForerunError,
  messageOf,
  startToolTurn,
  type Message,
  type ToolTurn,
} from '@forerun/tool-context'
import type { AgentOutputItem, FunctionCallItem, ModelResponse, RunContext } from '@openai/agents'
import { isGuarded, mayAsk, ORIGIN, toolOf, type BridgedTool, type Origin } from './bridged-tool.js'
import { parseArguments, refuses, toHistory } from './messages.js'
import { outsideRun } from './run-storage.js'
import { withPauseId } from './pause-id.js'
import { SdkCall } from './sdk-call.js'
import { withDefaults } from './shown-arguments.js'
import { turnEvents, type Audience, type TurnOwner } from './turn-events.js'

/** What all responses of a run have in common. */
export interface RunLimits {
  maxConcurrent: number | undefined
  maxResultLength: number | undefined
  signal: AbortSignal | undefined
  /** Shared by a run and the runs inside it, so that their `sequential` calls never overlap. */
  run: object
}

export interface ResponseOptions extends TurnOwner, RunLimits {
  /** The names of the function tools on offer. The SDK tells when a call of one has ended. */
  functionNames: readonly string[]
  messages: Message[]
  early: boolean
  held: boolean
  /** Whether the calls come from a paused run, which has reported their fields. */
  resumed?: boolean
  /** The id that the paused run gave their response. */
  pauseId?: string | undefined
}

/** What the SDK says of a call. It gives the text only when it invokes the tool. */
export interface WantedCall {
  origin: Origin
  callId: string
  text?: string
}

interface Entry {
  callId: string
  name: string
  /** Set for a call of a Forerun tool. */
  bridged?: { call: SdkCall; origin: Origin } | undefined
}

/** One response of the model and its calls: a turn, in the SDK's terms. */
export class ResponseCalls {
  finished = false
  /** Set if the run may pause for one of these calls. */
  pauseId: string | undefined
  readonly #options: ResponseOptions
  readonly #turn: ToolTurn
  readonly #early: string[]
  readonly #id = `turn_${crypto.randomUUID()}`
  #entries: Entry[] = []
  #output: readonly AgentOutputItem[] = []

  constructor(options: ResponseOptions, audience: Audience) {
    const { tools, runContext, messages, held, maxConcurrent, maxResultLength, signal, run } =
      options
    this.#options = options
    this.#early = tools
      .filter((tool) => options.early && tool[ORIGIN].tool.early && !isGuarded(tool))
      .map(({ name }) => name)
      .filter((name) => !isRejected(runContext, name, ''))
    const events = turnEvents(options, audience)
    this.#turn = startToolTurn({
      ...events,
      wants: (type) => events.wants(type) && !(options.resumed && type === 'tool-field'),
      tools: tools.map(toolOf),
      context: runContext.context,
      messages,
      held,
      maxConcurrent,
      maxResultLength,
      signal,
      run,
      idempotencyScope: this.#id,
      mayStartEarly: ({ name }) => this.#early.includes(name),
      beforeConfirm: (call) =>
        this.#entries.find(({ bridged }) => bridged?.call.is(call))?.bridged?.call.untilInvoked(),
    })
  }

  get mayStartEarly(): boolean {
    return this.#early.length > 0
  }

  /** The history with this response in it. */
  get history(): Message[] {
    return [...this.#options.messages, ...toHistory(this.#output)]
  }

  get hasSequentialCall(): boolean {
    return this.#entries.some(({ bridged }) => bridged?.origin.tool.sequential)
  }

  toolNamed(name: string): BridgedTool | undefined {
    return this.#options.tools.find((tool) => tool.name === name)
  }

  mayBeBlocked(origin: Origin): boolean {
    const calls = this.#entries.filter(({ bridged }) => bridged?.origin === origin)
    return (
      this.hasSequentialCall && calls.every(({ bridged }) => parseArguments(bridged?.call.text))
    )
  }

  release(): void {
    outsideRun(() => this.#turn.release())
  }

  open(callId: string, name: string, namespace?: string | null): Entry {
    const tool = namespace ? undefined : this.toolNamed(name)
    const bridged = tool && {
      call: new SdkCall(this.#turn, callId, name, this.#options.pauseId),
      origin: tool[ORIGIN],
    }
    if (!tool) this.#turn.foreign(callId, { ordered: this.#options.functionNames.includes(name) })
    const entry = { callId, name, bridged }
    this.#entries.push(entry)
    return entry
  }

  push(callId: string, delta: string): void {
    this.#turn.push(callId, delta)
  }

  /** Ends the model's turn. If the run may pause, the response gets its calls' defaults and a pause id. */
  accept<Response extends Pick<ModelResponse, 'output' | 'providerData'>>(
    response: Response,
    reason: string | undefined,
  ): Promise<Response> {
    return outsideRun(async () => {
      const output = await Promise.all(response.output.map((item) => this.#asShown(item)))
      this.finish(output, reason, response.output)
      const mayPause =
        this.hasSequentialCall || output.some((item) => this.#askingToolOf(item) !== undefined)
      if (!mayPause) return response
      this.pauseId = this.#id
      return withPauseId({ ...response, output }, this.#id)
    })
  }

  /**
   * Takes the calls that the SDK is going to run, which overrule those that streamed. `written` has
   * them without their defaults, since hooks hear only of the fields that the model wrote.
   */
  finish(output: readonly AgentOutputItem[], reason: string | undefined, written = output): void {
    this.finished = true
    this.#output = output
    const streamed = this.#entries.splice(0)
    const calls = output.filter((item) => item.type === 'function_call')
    const texts = written.flatMap((item) => (item.type === 'function_call' ? item.arguments : []))
    const take = ({ callId, name }: FunctionCallItem) => {
      const at = streamed.findIndex((entry) => entry.callId === callId && entry.name === name)
      return at < 0 ? undefined : streamed.splice(at, 1)[0]
    }
    const kept = calls.map(take)
    for (const entry of streamed) this.#drop(entry, 'the response did not include it')
    this.#entries = calls.map((call, at) => {
      const entry = kept[at] ?? this.open(call.callId, call.name, call.namespace)
      if (entry.bridged) entry.bridged.call.text = call.arguments
      if (!kept[at]) this.push(call.callId, texts[at] ?? '')
      return entry
    })
    // The SDK runs the calls whatever the reason, so a word that is not known must not stop them.
    const ending = reason === 'content_filter' || reason === 'length' ? reason : 'tool-calls'
    this.#turn.finish(refuses(output) ? 'refusal' : ending)
    for (const call of calls) this.#endIfSdkAnswers(call)
  }

  /**
   * Finds the call that the SDK asks about or invokes. If the SDK goes through the calls one by one,
   * those before it that have not ended must be waiting for approval.
   */
  take({ origin, callId, text }: WantedCall, oneByOne: boolean): SdkCall | undefined {
    const at = this.#entries.findIndex(({ callId: id, bridged }) => {
      if (id !== callId || bridged?.origin !== origin || bridged.call.invoked) return false
      return text === undefined ? !bridged.call.claimed : text === bridged.call.text
    })
    for (const earlier of this.#entries.slice(0, Math.max(at, 0))) {
      if (oneByOne && this.hasSequentialCall) void this.#turn.postpone(earlier.callId)
      else if (!earlier.bridged) this.#drop(earlier, 'the SDK runs it')
    }
    return this.#entries[at]?.bridged?.call
  }

  /** Gives up a call unless the SDK has invoked it. */
  dropUninvoked(callId: string, why: string): void {
    const entry = this.#entries.find((one) => one.callId === callId)
    if (entry && !entry.bridged?.call.invoked) this.#drop(entry, why)
  }

  belongsTo({ agent, runContext }: Partial<TurnOwner>): boolean {
    const own = this.#options
    return own.runContext === runContext && (!agent || own.agent === agent)
  }

  hasCall(callId: string): boolean {
    return this.#entries.some((entry) => entry.callId === callId)
  }

  /** Whether a call is between the SDK's first question and its result. */
  get busy(): boolean {
    return this.#entries.some(({ bridged }) => bridged?.call.underWay)
  }

  /** Ends what the SDK has left. A call that waits for approval is left for the resumed run. */
  async close(): Promise<void> {
    await this.#turn.setAside()
    await this.abandon('the run went on or ended without it')
  }

  abandon(why: string, cause?: unknown): Promise<void> {
    return this.#turn.abandon(why, cause)
  }

  #askingToolOf(item: AgentOutputItem): BridgedTool | undefined {
    const tool = item.type === 'function_call' ? this.toolNamed(item.name) : undefined
    return tool && mayAsk(tool) ? tool : undefined
  }

  async #asShown(item: AgentOutputItem): Promise<AgentOutputItem> {
    const tool = this.#askingToolOf(item)
    if (!tool || item.type !== 'function_call' || item.namespace) return item
    const text = await withDefaults(toolOf(tool), item.arguments)
    return text === item.arguments ? item : { ...item, arguments: text }
  }

  #drop({ callId, bridged }: Entry, why: string): void {
    void (bridged?.call.abandon(why) ?? this.#turn.fail(callId, new ForerunError('aborted', why)))
  }

  /** The SDK answers some calls itself, and tells neither the tool nor any listener. */
  #endIfSdkAnswers({ callId, name, arguments: text }: FunctionCallItem): void {
    const { runContext } = this.#options
    if (isRejected(runContext, name, callId)) {
      void this.#turn.deny(callId, runContext.getRejectionMessage(name, callId))
      // The decision may be about another agent's tool of this name. Then the call starts afresh.
      this.#entries = this.#entries.filter((entry) => entry.callId !== callId)
      return
    }
    try {
      JSON.parse(text)
    } catch (cause) {
      void this.#turn.fail(callId, new ForerunError('invalid_json', messageOf(cause), { cause }))
    }
  }
}

function isRejected(runContext: RunContext, toolName: string, callId: string): boolean {
  return runContext.isToolApproved({ toolName, callId }) === false
}
