import type { HookErrorHandler, RunHooks } from '@forerun/hooks'
import type { ResultLimit } from '@forerun/tool-context'
import {
  RunContext,
  Runner,
  RunState,
  StreamedRunResult,
  type AgentInputItem,
  type IndividualRunOptions,
  type ModelResponse,
  type NonStreamRunOptions,
  type RunConfig,
  type RunResult,
  type StreamRunOptions,
  type ToolExecutionConfig,
} from '@openai/agents'
import { BridgedRun, currentRun } from './bridged-run.js'
import { isBridged, type AnyAgent } from './bridged-tool.js'
import { watchGuardrail } from './input-guardrails.js'
import { runStorage } from './run-storage.js'
import type { Emitter, ForerunRunEvents } from './progress-event.js'
import { watchModel, watchProvider } from './watch-model.js'

/** An agent of any context and output, as the SDK's `run` takes it. */
type SomeAgent = Parameters<Runner['run']>[0]

/** What a `Runner` takes, and Forerun's own options. */
export interface ForerunRunConfig<Context = unknown> extends Partial<RunConfig>, ResultLimit {
  /** Forerun's tool hooks, for the tools that `forerunTool` made. */
  hooks?: RunHooks<Context> | undefined
  /** Gets what a hook or a progress listener throws. The default is `console.error`. */
  onHookError?: HookErrorHandler | undefined
  /** With `false`, no tool starts early. */
  early?: boolean | undefined
  /**
   * Lets tools start early in the first turn of an `asTool` agent too. You promise that no
   * `runConfig` of such a tool has `inputGuardrails` that run beside the model.
   */
  earlyInAgentTools?: boolean | undefined
}

/** A `Runner` under which Forerun tools start early, and which emits `agent_tool_progress`. */
export class ForerunRunner<Context = unknown> extends Runner {
  declare on: Emitter<ForerunRunEvents>['on']
  declare once: Emitter<ForerunRunEvents>['once']
  declare off: Emitter<ForerunRunEvents>['off']
  declare emit: Emitter<ForerunRunEvents>['emit']
  readonly #own: Omit<ForerunRunConfig, keyof RunConfig>

  constructor(config: ForerunRunConfig<Context> = {}) {
    const { hooks, onHookError, early, earlyInAgentTools, maxResultLength, ...sdk } =
      config as ForerunRunConfig
    super({ ...sdk, inputGuardrails: sdk.inputGuardrails?.map(watchGuardrail) })
    this.#own = { hooks, onHookError, early, earlyInAgentTools, maxResultLength }
    this.config.modelProvider = watchProvider(this.config.modelProvider)
    if (typeof sdk.model === 'object') this.config.model = watchModel(sdk.model)

    // Gives each call of the app's own tools a run of its own, for an `asTool` agent to report to.
    // The event comes within the call's async context. A wrapper around the tool would show in events.
    this.on('agent_tool_start', (runContext, _agent, tool, { toolCall }) => {
      const parent = currentRun()
      if (!parent?.owns(runContext) || toolCall.type !== 'function_call' || isBridged(tool)) return
      const { audience, settings } = parent
      const ids = {
        runId: newRunId(),
        parentRunId: audience.ids.runId,
        parentCallId: toolCall.callId,
      }
      const start = { parent, callId: toolCall.callId, isAgentTool: 'on' in tool }
      runStorage.enterWith(new BridgedRun(start, settings, { ...audience, ids }))
    })
    this.on('agent_tool_end', () => {
      const run = currentRun()
      if (run?.parent) void run.close()
    })
  }

  /** Runs an agent, as `Runner.run` does. */
  override run<TAgent extends SomeAgent, TContext = undefined>(
    agent: TAgent,
    input: string | AgentInputItem[] | RunState<TContext, TAgent>,
    options?: NonStreamRunOptions<TContext, TAgent>,
  ): Promise<RunResult<TContext, TAgent>>
  override run<TAgent extends SomeAgent, TContext = undefined>(
    agent: TAgent,
    input: string | AgentInputItem[] | RunState<TContext, TAgent>,
    options?: StreamRunOptions<TContext, TAgent>,
  ): Promise<StreamedRunResult<TContext, TAgent>>
  override async run(
    agent: AnyAgent,
    input: string | AgentInputItem[] | RunState<unknown, AnyAgent>,
    options?: IndividualRunOptions<unknown, AnyAgent>,
  ): Promise<unknown> {
    const {
      hooks,
      onHookError,
      early = true,
      earlyInAgentTools = false,
      maxResultLength,
    } = this.#own
    const given = options?.context
    const runContext = given instanceof RunContext ? given : new RunContext(given)
    const execution = options?.toolExecution ?? this.config.toolExecution
    const maxConcurrent = execution?.maxFunctionToolConcurrency ?? undefined
    const run = new BridgedRun(
      input instanceof RunState ? { state: input } : { agent, runContext },
      {
        early,
        earlyInAgentTools,
        limits: { maxConcurrent, maxResultLength, signal: options?.signal, run: {} },
      },
      { ids: { runId: newRunId() }, runner: this, hooks, onHookError },
    )
    // The SDK reads the limit anew for each turn's calls, also in the runs of `asTool`.
    const toolExecution: ToolExecutionConfig = {
      ...execution,
      get maxFunctionToolConcurrency() {
        return currentRun()?.concurrencyForCalls() ?? maxConcurrent
      },
    }
    const all = { ...options, context: runContext, toolExecution } as NonStreamRunOptions<unknown>
    let result: unknown
    try {
      result = await runStorage.run(run, () => super.run(agent, input, all))
      return result
    } finally {
      if (result instanceof StreamedRunResult) closeBeforeCompletion(result, run)
      else await run.close()
    }
  }
}

/** Makes a streamed run's `completed` wait until the hooks have had every event. */
function closeBeforeCompletion(
  result: { completed: Promise<void>; rawResponses: ModelResponse[] },
  run: BridgedRun,
): void {
  run.streamed = result
  const completed = result.completed.finally(() => run.close())
  // An app may read the stream alone.
  completed.catch(() => undefined)
  Object.defineProperty(result, 'completed', { value: completed, configurable: true })
}

function newRunId(): string {
  return `run_${crypto.randomUUID()}`
}
