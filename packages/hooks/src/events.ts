import type {
  AssistantMessage,
  CallVerdict,
  ForerunError,
  Message,
  ModelUsage,
  Usage,
  UserMessage,
} from '@forerun/tool-context'

export type { Usage }

/** Why the model's turn ended. */
export type FinishReason = 'stop' | 'tool-calls' | 'length' | 'refusal' | 'filtered'

/** How a run ended, if it did not fail. */
export type RunStatus = 'completed' | 'truncated' | 'refused' | 'paused'

/** How a call ended. `aborted` is a call that the run gave up, through no fault of the call. */
export type CallStatus = 'ok' | 'error' | 'denied' | 'aborted'

/** An agent or a tool, as far as hooks need to know it. */
export interface Named {
  readonly name: string
  readonly description?: string | undefined
}

/** Labels of a model, for logs and traces. */
export interface ModelInfo {
  /** Such as `openai` or `anthropic`. */
  readonly provider?: string | undefined
  /** The provider's name for the model. */
  readonly modelId?: string | undefined
}

/** What every event has. */
export interface HookEvent<Context = unknown> {
  context: Context
  agent: Named
  /** Tells apart runs that share hooks. A run keeps it when it is resumed. An inner agent has its own. */
  runId: string
  /** When it happened, in epoch milliseconds. A slow hook gets later events late. */
  time: number
  /** From an agent that runs as a tool: the call that it serves. */
  parentCallId?: string
  /** With `parentCallId`: the run that made that call. */
  parentRunId?: string
  /** With `parentCallId`: the attempt of that call. */
  parentAttempt?: number
}

/** What every event of a call has. For an unknown tool, `tool` holds only the name. */
export interface ToolEvent<Context = unknown> extends HookEvent<Context> {
  tool: Named
  callId: string
}

/** The event of each hook, by the hook's name. */
export interface HookEvents<Context = unknown> {
  /** An agent takes charge: at the start of a run, on resuming, or after a handoff. */
  onAgentStart: HookEvent<Context>
  /** The last agent is done. It is the last event of a run that did not fail. */
  onAgentEnd: HookEvent<Context> & {
    output: unknown
    status: RunStatus
    /** The whole history, as the result has it. */
    messages: Message[]
    usage: Usage
    usageByModel: ModelUsage[]
    /** Why the run was refused, if it was. */
    refusal?: { reason: string }
  }
  /** The run failed or was aborted. It is the last event of such a run. */
  onAgentError: HookEvent<Context> & { error: ForerunError }
  /** `from` is done, and `to` starts next. Of the two agents' hooks, those of `from` get it. */
  onHandoff: HookEvent<Context> & { from: Named; to: Named }
  /** A message from `steer` has entered the history. */
  onSteer: HookEvent<Context> & { message: UserMessage }
  /** The older history is about to be summarised. One `onCompactEnd` follows, and no model event. */
  onCompactStart: HookEvent<Context> & { reason: 'atTokens' | 'overflow'; model: ModelInfo }
  /** The summary has replaced the older history, unless there is an `error`. Then nothing has changed. */
  onCompactEnd: HookEvent<Context> & {
    /** What the summary's requests spent. */
    usage: Usage
    /** The estimated size of the next request, without the summary and with it. */
    tokensBefore: number
    tokensAfter: number
    error?: ForerunError
  }
  /** A request is about to go out. One `onModelEnd` or `onModelError` follows. */
  onModelStart: HookEvent<Context> & { messages: readonly Message[]; model: ModelInfo }
  /** The model's turn has ended, and its text has been through any output checks. Its tools may still run. */
  onModelEnd: HookEvent<Context> & {
    message: AssistantMessage
    usage: Usage
    reason: FinishReason
    /** The model that answered, which a fallback may have chosen. */
    model: ModelInfo
    /** Set if the runner stopped the stream for a call that its tool had rejected. */
    cut?: true
    /** How long before `onModelStart` the request went out, on results that were guessed right. */
    headStartMs?: number
    /** What a request on guessed results spent before this one, in vain. */
    wrongGuess?: { usage: Usage }
  }
  /** The request failed or was aborted. With `willRetry`, the turn starts afresh. */
  onModelError: HookEvent<Context> & {
    error: ForerunError
    willRetry: boolean
    /** What the request is known or estimated to have spent, unless the server turned it away. */
    usage?: Usage
  }
  /** A top-level argument is complete. It is the model's raw value, not yet validated. */
  onToolField: ToolEvent<Context> & { field: string; value: unknown }
  /** An attempt has started. Attempts count from 1, and `early` means before confirmation. */
  onToolStart: ToolEvent<Context> & { attempt: number; early: boolean }
  /** The tool called `sendProgress`, or yielded. */
  onToolProgress: ToolEvent<Context> & { attempt: number; data: unknown }
  /** An attempt was thrown away, with its progress. `field` is set if it saw that field wrong. */
  onToolDiscard: ToolEvent<Context> & { attempt: number; reason: string; field?: string }
  /** The call no longer holds its turn. Its progress and its end come during later turns. */
  onToolBackground: ToolEvent<Context>
  /** A call's last event, also when its tool never started. A paused call ends after resuming. */
  onToolEnd: ToolEvent<Context> & {
    /** How long before confirmation the attempt that counts had started. */
    headStartMs: number
  } & CallVerdict
}

/** The name of a hook. */
export type HookName = keyof HookEvents

/**
 * Observers of a run. A call's events come one at a time, in order; different calls do not wait
 * for each other. What a hook throws goes to `onHookError`, and what it returns is only awaited.
 */
export type RunHooks<Context = unknown> = {
  [Name in keyof HookEvents<Context>]?: (event: HookEvents<Context>[Name]) => unknown
}

/** The same hooks as `RunHooks`, put on one agent. */
export type AgentHooks<Context = unknown> = RunHooks<Context>
