import { ForerunError, type Tool } from '@forerun/tool-context'
import type { ModelMessage, ToolSet } from 'ai'
import { answersIn } from './answers.js'
import type { ForerunOptions } from './options.js'
import type { ToolKind } from './step-calls.js'
import { Step, type StepOwner } from './step.js'

/** What the SDK tells a tool's callbacks about a call. */
export interface SdkCall {
  toolCallId: string
  messages: ModelMessage[]
  context?: unknown
}

type SdkTool = ToolSet[string]

/** What all requests of one `withForerun` share. All state of a call belongs to its step. */
export class Bridge implements StepOwner {
  readonly forerun: ForerunOptions
  readonly sdkTools: ToolSet
  /** The app's own tools, as wrapped to wait for `sequential` calls. */
  readonly orderedTools = new WeakSet<SdkTool>()
  hasLateSetting = false
  readonly #tools = new Map<string, Tool>()
  /** The keys are objects that the SDK passes from a step to its tools and callbacks. */
  readonly #steps = new WeakMap<object, Step>()

  constructor(
    forerun: ForerunOptions,
    appTools: ToolSet | undefined,
    toSdkTool: (tool: Tool, bridge: Bridge) => SdkTool,
  ) {
    this.forerun = forerun
    for (const tool of forerun.tools) {
      if (this.#tools.has(tool.name) || Object.hasOwn(appTools ?? {}, tool.name)) {
        throw new ForerunError('invalid_definition', `There are two tools named "${tool.name}".`)
      }
      this.#tools.set(tool.name, tool)
    }
    this.sdkTools = Object.fromEntries(forerun.tools.map((t) => [t.name, toSdkTool(t, this)]))
  }

  toolNamed(name: string): Tool | undefined {
    return this.#tools.get(name)
  }

  kindOf(name: string, tool: SdkTool | undefined): ToolKind {
    if (this.#tools.has(name) && tool === this.sdkTools[name]) return 'forerun'
    return tool && this.orderedTools.has(tool) ? 'ordered' : 'foreign'
  }

  remember(step: Step, key: object): void {
    this.#steps.set(key, step)
  }

  find(...keys: unknown[]): Step | undefined {
    return keys.map((key) => this.#steps.get(key as object)).find(Boolean)
  }

  /** The step that holds the calls which an earlier request put up for approval. */
  resume(messages: ModelMessage[], runId?: string): Step {
    const step = new Step(this, { messages, runId, answers: answersIn(messages) })
    this.remember(step, messages)
    return step
  }

  stepOf({ toolCallId, context, messages }: SdkCall): Step {
    return (this.find(context, messages) ?? this.resume(messages)).forCall(toolCallId)
  }

  noteLateSetting(setting: string): void {
    if (
      !this.hasLateSetting &&
      this.forerun.tools.some((tool) => tool.early || tool.needsApproval)
    ) {
      console.warn(
        `Forerun: "${setting}" was set after withForerun, so no tool starts early any more, and a call that needs approval may fail without asking. Put it inside the options that you give to withForerun.`,
      )
    }
    this.hasLateSetting = true
  }
}
