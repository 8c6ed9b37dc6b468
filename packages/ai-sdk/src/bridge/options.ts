import type { HookErrorHandler, RunHooks } from '@forerun/hooks'
import type { ContextOption, ResultLimit, Tool } from '@forerun/tool-context'
import type {
  ModelMessage,
  OutputInterface,
  PrepareStepFunction,
  streamText,
  StreamTextOnErrorCallback,
  ToolApprovalConfiguration,
  ToolLoopAgentSettings,
  ToolSet,
} from 'ai'
import type * as ai from 'ai'
import type { ProgressWriter } from './progress.js'

/** What `withForerun` adds to the options of `streamText`. */
export type ForerunOptions<Context = unknown> = {
  tools: readonly Tool<Context>[]
  /** Of these, the five `onTool…` hooks are called. */
  hooks?: RunHooks<NoInfer<Context>> | undefined
  /** Gets what a hook throws. The default is `console.error`. */
  onHookError?: HookErrorHandler | undefined
  /** With `false`, no tool starts early. */
  early?: boolean | undefined
  /** The writer of `createUIMessageStream`. Progress then goes to it, from a tool's first moment. */
  writer?: ProgressWriter | undefined
} & ResultLimit &
  ContextOption<Context>

export type RuntimeContext = Record<string, unknown>

/** Picks by the installed major. Version 6 has no runtime context, and no `toolApproval`. */
type ByMajor<Seven, Six> = 'isStepCount' extends keyof typeof ai ? Seven : Six

/** The options of `streamText`, which the SDK does not export by name. */
export type SdkOptions<
  Tools extends ToolSet = ToolSet,
  Runtime extends RuntimeContext = RuntimeContext,
  Output extends OutputInterface = OutputInterface,
> = ByMajor<
  Parameters<typeof streamText<Tools, Runtime, Output>>[0],
  Omit<Parameters<typeof streamText<Tools>>[0], Callbacks | OfOutput> &
    Pick<ToolLoopAgentSettings<never, Tools>, Callbacks & keyof ToolLoopAgentSettings> & {
      output?: Output
    }
>

/** Version 6 types these more narrowly for an agent, so that form fits both. */
type Callbacks = 'onStepFinish' | 'onFinish'
/** Version 6 infers the type of the output from each of these. */
type OfOutput = 'output' | `experimental_${'output' | 'onStart' | 'onStepStart'}`

type PrepareStep<Tools extends ToolSet, Runtime extends RuntimeContext> = ByMajor<
  PrepareStepFunction<Tools, Runtime>,
  PrepareStepFunction<Tools>
>

/** Options that name tools, and so have to take the names of Forerun's too. */
type Naming = 'activeTools' | 'toolChoice' | 'timeout' | ByMajor<'toolOrder', never>
type Inferred = 'tools' | 'runtimeContext' | 'output' | 'prompt' | 'messages'

/** The options of `streamText` before wrapping. The app's own tools keep their types. */
export type AppOptions<
  Tools extends ToolSet,
  Runtime extends RuntimeContext,
  Output extends OutputInterface,
  Prompt,
  Messages,
> = NoInfer<
  Omit<SdkOptions<Tools, Runtime, Output>, Naming | Inferred | 'prepareStep' | 'toolApproval'>
> &
  Pick<SdkOptions, Naming> & {
    tools?: Tools
    runtimeContext?: ByMajor<Runtime, never>
    output?: Output
    prompt?: Prompt
    messages?: Messages
    toolApproval?: NoInfer<ByMajor<ToolApprovalConfiguration<Tools & ToolSet, Runtime>, never>>
    /** For `ToolLoopAgent`. */
    prepareCall?: ToolLoopAgentSettings<never, ToolSet>['prepareCall']
    prepareStep?: NoInfer<
      (...step: Parameters<PrepareStep<Tools, Runtime>>) => Prepared<Tools, Runtime>
    >
  }

type Changes<Tools extends ToolSet, Runtime extends RuntimeContext> =
  | (Omit<NonNullable<Awaited<ReturnType<PrepareStep<Tools, Runtime>>>>, Naming> &
      Pick<SdkOptions, Exclude<Naming, 'timeout'>>)
  | undefined

type Prepared<Tools extends ToolSet, Runtime extends RuntimeContext> =
  Changes<Tools, Runtime> | PromiseLike<Changes<Tools, Runtime>>

/** The options after wrapping. They have a prompt or messages only if those were given. */
export type WrappedOptions<
  Tools extends ToolSet,
  Runtime extends RuntimeContext,
  Output extends OutputInterface,
  Prompt,
  Messages,
> = Omit<WithoutPrompt<SdkOptions<Tools, Runtime, Output>>, 'onError'> & {
  tools: Tools
  /** The narrower form, which `ToolLoopAgent` takes too. */
  onError?: StreamTextOnErrorCallback
} & ([Prompt] extends [undefined] ? unknown : { prompt: string | ModelMessage[] }) &
  ([Messages] extends [undefined] ? unknown : { messages: ModelMessage[] })

type WithoutPrompt<Options> = Omit<Options, 'prompt' | 'messages'>
