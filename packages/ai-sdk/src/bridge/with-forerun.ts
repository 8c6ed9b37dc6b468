/* eslint-disable @typescript-eslint/no-deprecated -- The SDK still honours its old option names. */
import { ForerunError } from '@forerun/tool-context'
import { getOwn } from '@forerun/tool-context/internal'
import { generateId, type ModelMessage, type OutputInterface, type ToolSet } from 'ai'
import { alwaysApproved, guardApproval } from './approval.js'
import { deniedCalls } from './history.js'
import type {
  AppOptions,
  ForerunOptions,
  RuntimeContext,
  SdkOptions,
  WrappedOptions,
} from './options.js'
import { toSdkTool } from './sdk-tool.js'
import { denial, Step, type Bridge } from './step.js'
import { watchModel } from './watch-model.js'

/**
 * Adds Forerun tools to the options of `streamText`, with early start and progress. Wrap last: the
 * result may be reused, and be given another prompt or signal, but its other options must stay.
 */
export function withForerun<
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- An app with no tools of its own.
  Tools extends ToolSet = {},
  Runtime extends RuntimeContext = RuntimeContext,
  Output extends OutputInterface = OutputInterface<string, string, never>,
  Prompt extends string | ModelMessage[] | undefined = undefined,
  Messages extends ModelMessage[] | undefined = undefined,
  Context = unknown,
>(
  options: AppOptions<Tools, Runtime, Output, Prompt, Messages>,
  forerun: ForerunOptions<Context>,
): NoInfer<WrappedOptions<Tools, Runtime, Output, Prompt, Messages>> {
  // The wrapping is the same for all type arguments, which only carry the app's types through.
  const [app, added]: unknown[] = [options, forerun]
  const wrapped: unknown = wrap(app as SdkOptions, added as ForerunOptions)
  return wrapped as WrappedOptions<Tools, Runtime, Output, Prompt, Messages>
}

function wrap(app: SdkOptions, forerun: ForerunOptions): SdkOptions {
  const { tools, context } = forerun
  const bridge = createBridge(app, forerun)
  // All state belongs to a step, so that options can be shared. The SDK carries each step's ticket
  // to its tools and callbacks in `toolsContext`. It is an empty object, since apps log that.
  const steps = new WeakMap<object, Step>()
  const stepOf = (ticket: unknown) => steps.get(ticket as object)
  const stepIn = (event: { toolsContext: unknown }) =>
    tools[0] && stepOf(getOwn(event.toolsContext, tools[0].name))

  const sdkTools = tools.map((tool) => {
    // A call that an earlier request put up for approval is executed before the first step.
    const sdkTool = toSdkTool(
      tool,
      context,
      (call) => stepOf(call.context) ?? new Step(bridge, generateId(), call.messages),
    )
    return [tool.name, sdkTool] as const
  })

  return {
    ...app,
    tools: { ...app.tools, ...Object.fromEntries(sdkTools) },
    toolApproval: guardApproval(app.toolApproval, tools, context),
    // The SDK has no other way to keep the app's own tools from running beside a sequential one.
    ...(tools.some((tool) => tool.sequential) && { toolCallConcurrency: 1 }),

    async prepareStep(info) {
      const changes = await app.prepareStep?.(info)
      const step = new Step(bridge, generateId(), changes?.messages ?? info.messages)
      const ticket = {}
      steps.set(ticket, step)
      const tickets = Object.fromEntries(tools.map(({ name }) => [name, ticket]))
      return {
        ...changes,
        model: watchModel(changes?.model ?? info.model, step),
        toolsContext: { ...(changes?.toolsContext ?? info.toolsContext), ...tickets },
      }
    },
    async onStart(event) {
      const step = new Step(bridge, event.callId, event.messages)
      for (const { toolName, toolCallId, reason } of deniedCalls(event.messages)) {
        const tool = bridge.tools.get(toolName)
        if (tool) await step.claim(tool, toolCallId).close(denial(reason))
      }
      await (app.onStart ?? app.experimental_onStart)?.(event)
    },
    async onStepStart(event) {
      const step = stepIn(event)
      if (step) step.runId = event.callId
      await (app.onStepStart ?? app.experimental_onStepStart)?.(event)
    },
    async onStepEnd(event) {
      await stepIn(event)?.end(event.content)
      await (app.onStepEnd ?? app.onStepFinish)?.(event)
    },
    async onStepError(event) {
      await stepIn(event)?.abandon('the step failed', event.error)
      await app.onStepError?.(event)
    },
  }
}

function createBridge(app: SdkOptions, forerun: ForerunOptions): Bridge {
  const tools = new Map(forerun.tools.map((tool) => [tool.name, tool]))
  for (const [index, { name }] of forerun.tools.entries()) {
    const first = forerun.tools.findIndex((tool) => tool.name === name)
    if (first < index || Object.hasOwn(app.tools ?? {}, name)) {
      throw new ForerunError('invalid_definition', `There are two tools named "${name}".`)
    }
  }
  const early = forerun.tools.filter(
    (tool) =>
      forerun.early !== false &&
      tool.early &&
      !tool.needsApproval &&
      alwaysApproved(app.toolApproval, tool) &&
      // A refinement may be what makes the model's input safe to use.
      !getOwn(app.experimental_refineToolInput, tool.name),
  )
  return {
    forerun,
    tools,
    early: new Set(early.map(({ name }) => name)),
    maxConcurrent: app.toolCallConcurrency ?? Infinity,
  }
}
