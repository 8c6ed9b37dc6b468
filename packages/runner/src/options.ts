import type { HookErrorHandler, Named, RunHooks, Usage } from '@forerun/hooks'
import {
  ForerunError,
  type ArgumentLimits,
  type ContextOption,
  type Message,
  type ResultLimit,
  type Tool,
} from '@forerun/tool-context'
import type { Approve } from './approval/approval.js'
import type { Model } from './model/model.js'
import type { CallRecord } from './result.js'
import type { Journal } from './state/journal-entry.js'

/** Bounds on what a model may send, be shown and spend. The defaults lie far above real use. */
export interface Limits extends ArgumentLimits, ResultLimit {
  /** Input and output tokens of the run and its inner agents. The default is no limit. */
  maxTokens?: number | undefined
  /** The default is 1,000. */
  maxCallsPerTurn?: number | undefined
  /** Characters of text, reasoning and arguments together. The default is 64 Mi. */
  maxTurnLength?: number | undefined
}

/** Where a run stands between two turns. */
export interface TurnInfo<Context = unknown> {
  context: Context
  agent: Named
  /** For `prepareTurn` the coming turn, and for `stopWhen` the one just finished. The first is 1. */
  turn: number
  messages: readonly Message[]
  calls: readonly CallRecord[]
  usage: Usage
}

/** What `prepareTurn` may replace. All but `history` hold for one turn. */
export interface TurnChanges<Context = unknown> {
  /** Replaces the run's history for good, as after a summary. A result keeps its whole turn. */
  history?: readonly Message[] | undefined
  instructions?: string | undefined
  /** What is sent; the run keeps its whole history. Results whose call was trimmed off are left out. */
  messages?: readonly Message[] | undefined
  /** Replaces the agent's tools, but not its handoffs. */
  tools?: readonly Tool<Context>[] | undefined
  model?: Model | undefined
}

/** The options of a run, apart from `context`. */
export interface RunSettings<Context = unknown> {
  hooks?: RunHooks<Context> | undefined
  /** Gets what a hook throws. The default is `console.error`. */
  onHookError?: HookErrorHandler | undefined
  signal?: AbortSignal | undefined
  /** Model turns allowed, those before a pause included. The default is 20. */
  maxTurns?: number | undefined
  /** `false` turns every early start off, to compare or to debug. */
  early?: boolean | undefined
  /** How many calls may be under way at once, those in the background included. The default is all. */
  maxConcurrentTools?: number | undefined
  /** How long the model's stream may stay silent. The default is 5 minutes. */
  idleTimeoutMs?: number | undefined
  /** Retries of a turn whose stream failed before a reader took any text. The default is 2. */
  maxRetries?: number | undefined
  /** Retries also after that. It is for a reader that drops a turn's text at `model-error`. */
  retryAfterText?: boolean | undefined
  limits?: Limits | undefined
  /** Names the run in events and idempotency keys, across pauses and recoveries. */
  runId?: string | undefined
  /** Records each step, so that `stateFromJournal` can recover the run after a crash. */
  journal?: Journal | undefined
  /** Decides on calls that need approval. Without a decision, the run pauses. */
  approve?: Approve<Context> | undefined
  /** Asked between turns. `true` pauses the run. */
  stopWhen?: ((info: TurnInfo<Context>) => boolean | Promise<boolean>) | undefined
  /** Called before each turn, to choose its history, instructions, tools or model. */
  prepareTurn?:
    | ((
        info: TurnInfo<Context>,
      ) => TurnChanges<Context> | undefined | Promise<TurnChanges<Context> | undefined>)
    | undefined
}

/** The options of a run. `context` is required if the agent's tools or hooks ask for one. */
export type RunOptions<Context = unknown> = RunSettings<Context> & ContextOption<Context>

/** The options as a last argument, which is optional unless a context is needed. */
export type OptionsArgument<Context> = undefined extends Context
  ? [options?: RunOptions<Context>]
  : [options: RunOptions<Context>]

/** Throws for an option that makes no sense. `Infinity` lifts a bound. */
export function checkSettings(settings: RunSettings<never>): void {
  const { maxTurns, maxConcurrentTools, idleTimeoutMs, maxRetries, limits } = settings
  if (settings.signal && !('aborted' in settings.signal)) {
    throw new ForerunError('invalid_input', 'signal must be an AbortSignal, not its controller.')
  }
  if (Array.isArray(settings.hooks)) {
    throw new ForerunError(
      'invalid_input',
      'hooks must be one set. Join several with combineHooks.',
    )
  }
  if (settings.journal !== undefined && typeof settings.journal !== 'function') {
    throw new ForerunError('invalid_input', 'journal must be a function that stores one entry.')
  }
  if (settings.runId !== undefined && (typeof settings.runId !== 'string' || !settings.runId)) {
    throw new ForerunError('invalid_input', 'runId must be text, and not empty.')
  }
  const numbers = { maxTurns, maxConcurrentTools, idleTimeoutMs, maxRetries, ...limits }
  for (const [name, value] of Object.entries(numbers)) {
    const least = name === 'maxRetries' || name === 'maxTokens' ? 0 : 1
    if (value === undefined || (typeof value === 'number' && value >= least)) continue
    const message = `${name} must be a number, ${least} or more, not ${String(value)}.`
    throw new ForerunError('invalid_input', message)
  }
}
