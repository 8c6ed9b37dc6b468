import { turnHooks } from '@forerun/hooks'
import {
  ForerunError,
  messageOf,
  startToolTurn,
  type Message,
  type Tool,
  type ToolTurn,
  type TurnCall,
} from '@forerun/tool-context'
import { generateId, type ContentPart, type ModelMessage, type ToolSet } from 'ai'
import type { Answer } from './answers.js'
import { toHistory } from './history.js'
import type { ForerunOptions } from './options.js'
import { StepProgress } from './progress.js'
import { StepCalls, type ToolKind } from './step-calls.js'

/** What the steps of one `withForerun` share. */
export interface StepOwner {
  readonly forerun: ForerunOptions
  /** The SDK's view of the Forerun tools. */
  readonly sdkTools: ToolSet
  /** Whether an approval setting was added after the wrapping. No tool can start early past one. */
  readonly hasLateSetting: boolean
  noteLateSetting(setting: string): void
  kindOf(name: string, tool: ToolSet[string] | undefined): ToolKind
}

interface StepSetup {
  messages: readonly ModelMessage[]
  runId?: string | undefined
  answers?: Answer[]
  tools?: ToolSet | undefined
  mayStartEarly?: (tool: Tool) => boolean
  maxConcurrent?: number | undefined
  /** The step of the tool that makes these calls, if the model does not. */
  outer?: Step
}

/** One step of the SDK, as a turn of the engine. A retried request begins another turn. */
export class Step {
  readonly origin: { context: unknown; agent: { name: string }; runId: string }
  readonly answers: readonly Answer[]
  readonly progress: StepProgress
  /** The tools that the SDK runs this step with. */
  tools: ToolSet
  readonly #bridge: StepOwner
  readonly #setup: StepSetup
  #calls: StepCalls | undefined
  #watched = false
  #history: Message[] | undefined

  constructor(bridge: StepOwner, setup: StepSetup) {
    this.#bridge = bridge
    this.#setup = setup
    const { runId = generateId(), answers = [], tools = bridge.sdkTools } = setup
    this.origin = { context: bridge.forerun.context, agent: { name: 'streamText' }, runId }
    this.answers = answers
    this.tools = tools
    this.progress = new StepProgress(bridge.forerun.writer)
  }

  /** The calls of the latest request, or of none: the SDK runs approved calls before any request. */
  get calls(): StepCalls {
    if (this.#calls) return this.#calls
    const calls = this.#newCalls(undefined, false)
    calls.turn.finish('tool-calls')
    return calls
  }

  /** Begins one request to the model. */
  begin(signal: AbortSignal | undefined, { early = true } = {}): StepCalls {
    void this.#calls?.abandon('the request was made again')
    this.#watched = true
    return this.#newCalls(signal, early)
  }

  /** This step, or a new one for a call that a tool has made, and so is no part of the model's turn. */
  forCall(callId: string): Step {
    if (!this.#watched || this.calls.has(callId)) return this
    const { messages } = this.#setup
    return new Step(this.#bridge, { messages, runId: this.origin.runId, outer: this })
  }

  /** Ends the calls that the SDK did not execute, each for the reason that the step shows. */
  async end(content: readonly ContentPart<ToolSet>[]): Promise<void> {
    const { turn } = this.calls
    this.calls.sdkIsActive()
    for (const { call, stage } of this.calls.unexecuted()) {
      const wasPutToApproval = call && (await reportVerdict(turn, call, content))
      if (wasPutToApproval && stage === 'valid') this.#bridge.noteLateSetting('toolApproval')
    }
    await turn.setAside()
    await turn.abandon('the AI SDK did not execute it')
  }

  #newCalls(signal: AbortSignal | undefined, early: boolean): StepCalls {
    const bridge = this.#bridge
    const { tools, context, hooks, onHookError, maxResultLength } = bridge.forerun
    const { messages, mayStartEarly, maxConcurrent, outer = this } = this.#setup
    const observers = turnHooks(hooks, this.origin, onHookError)
    const turn = startToolTurn({
      tools,
      context,
      signal,
      maxConcurrent,
      maxResultLength,
      run: outer,
      messages: (this.#history ??= toHistory(messages)),
      mayStartEarly: (tool) => early && !bridge.hasLateSetting && (mayStartEarly?.(tool) ?? false),
      beforeConfirm: (call): undefined => {
        this.progress.confirmed(call)
      },
      onFailure: (call, { code }) => {
        if (code === 'rejected') calls.rejected(call)
      },
      wants: (type) => StepProgress.wants(type) || observers.wants(type),
      onEvent: (event, call) => {
        this.progress.read(event, call, () => calls.isAsked(call))
        return observers.wants(event.type) && observers.onEvent(event, call)
      },
    })
    const kindOf = (name: string) => bridge.kindOf(name, this.tools[name])
    const calls = new StepCalls(turn, { kindOf, poolSize: maxConcurrent, answers: this.answers })
    return (this.#calls = calls)
  }
}

/** Tells the turn why the SDK did not execute a call. It returns true unless the call is absent or failed. */
async function reportVerdict(
  turn: ToolTurn,
  call: TurnCall,
  content: readonly ContentPart<ToolSet>[],
) {
  const verdict = content.findLast((part) =>
    part.type === 'tool-error'
      ? part.toolCallId === call.callId
      : 'toolCall' in part && part.toolCall.toolCallId === call.callId,
  )
  if (verdict?.type === 'tool-error') {
    const { error } = verdict
    const isOwn = error instanceof ForerunError
    void turn.fail(call, isOwn ? error : new ForerunError('invalid_arguments', messageOf(error)))
    return false
  }
  if (verdict?.type === 'tool-approval-request') await turn.postpone(call)
  else if (verdict?.type === 'tool-approval-response' && !verdict.approved) {
    void turn.deny(call, verdict.reason)
  }
  return verdict !== undefined
}
