import type { AgentHooks } from '@forerun/hooks'
import type { Schema, Tool } from '@forerun/tool-context'
import type { CompactOptions } from '../compact/options.js'
import type { Model } from '../model/model.js'
import type { Guardrails } from '../guardrails/guardrails.js'

declare const outputType: unique symbol
declare const toolsType: unique symbol

/** A defined agent. It holds no state, so any number of runs can share it. */
export interface Agent<Context = unknown, Output = unknown, Tools = Tool<never>> {
  readonly name: string
  /** Tells other agents what this one is for, when they may hand off to it. */
  readonly description?: string | undefined
  /** The system prompt. A function is called before each turn. */
  readonly instructions?: string | ((context: Context) => string | Promise<string>) | undefined
  readonly model: Model
  readonly tools: readonly Tool<Context>[]
  readonly hooks?: AgentHooks<Context> | undefined
  readonly handoffs?: readonly Agent<Context>[] | (() => readonly Agent<Context>[]) | undefined
  /** The schema of the final answer. Without one, the answer is text. */
  readonly output?: Schema | undefined
  /** Gives the model one more turn, once in a run, if its answer does not fit `output`. */
  readonly repairOutput?: boolean | undefined
  readonly guardrails?: Guardrails<Context, never> | undefined
  /** Summarises the older history when it grows long, and when it overflows the model's context. */
  readonly compact?: boolean | CompactOptions | undefined
  /** Carries the type of a run's output. It is never set. */
  readonly [outputType]?: Output
  /** Carries the types of its tools, and of those of its handoffs. It is never set. */
  readonly [toolsType]?: Tools
}
