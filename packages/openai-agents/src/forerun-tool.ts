import { jsonSchemaOf, type JsonObject, type Tool } from '@forerun/tool-context'
import { portableSchema } from '@forerun/tool-context/schema'
import {
  resolveToolInputGuardrails,
  resolveToolOutputGuardrails,
  tool as sdkTool,
  type Agent,
  type AgentOutputType,
  type FunctionTool,
  type RunContext,
} from '@openai/agents'
import { currentRun } from './bridged-run.js'
import { ORIGIN, type AnyAgent, type BridgedTool, type Origin } from './bridged-tool.js'
import { toOutput } from './messages.js'
import { outsideRun } from './run-storage.js'
import { invokeUnwatched, needsApproval, noteAgent } from './unwatched-call.js'

/** The options of the SDK's `tool` that `defineTool` does not have. */
export interface ForerunToolOptions<Context = unknown> {
  /** Whether the tool is on offer. It is asked before each turn. */
  isEnabled?:
    | boolean
    | ((args: {
        runContext: RunContext<Context>
        agent: Agent<Context, AgentOutputType>
      }) => boolean | Promise<boolean>)
    | undefined
  /** Check each call before it runs. A tool that has any does not start early. */
  inputGuardrails?: Parameters<typeof resolveToolInputGuardrails<Context>>[0]
  /** Check each result, and each update of progress. One that they refuse reaches nobody. */
  outputGuardrails?: Parameters<typeof resolveToolOutputGuardrails<Context>>[0]
  /** With `true`, progress and `onToolEnd` are not put to the output guardrails. */
  streamUnchecked?: boolean | undefined
}

/** Makes a Forerun tool a tool of the Agents SDK. It starts early under a `ForerunRunner`. */
export function forerunTool<Context = unknown>(
  tool: Tool<Context>,
  options: ForerunToolOptions<Context> = {},
): FunctionTool<Context> {
  const { isEnabled = true, inputGuardrails, outputGuardrails } = options as ForerunToolOptions
  const origin: Origin = {
    tool: tool as Tool,
    streamUnchecked: options.streamUnchecked ?? false,
    neverAsks: neverAsks(),

    async needsApproval(runContext, input: unknown, callId = '') {
      const call = runOf(runContext)?.take(runContext, { origin, callId })
      if (call) return call.mustWait()
      return needsApproval(origin.tool, runContext, { callId, input: input as JsonObject })
    },

    async invoke(runContext, text, { toolCall, signal } = {}) {
      const callId = toolCall?.callId ?? `call_${crypto.randomUUID()}`
      const run = runOf(runContext)
      // A wrapper around `invoke` may pass other text than the model wrote.
      const call =
        run?.take(runContext, { origin, callId, text }) ?? run?.take(runContext, { origin, callId })
      if (call) call.text = text
      else run?.dropReplaced(runContext, callId)
      const details = { callId, text, signal, run }
      const end = await (call?.invoke(signal, true) ??
        outsideRun(() => invokeUnwatched(bridged, runContext, details)))
      if (end.status === 'aborted') signal?.throwIfAborted()
      return toOutput(end.message)
    },
  }
  const bridged: BridgedTool = {
    type: 'function',
    name: tool.name,
    description: tool.description ?? '',
    // This object is unique to the tool, so finding it in a request shows that the tool is on offer.
    parameters: portableSchema(jsonSchemaOf(tool)) as FunctionTool['parameters'],
    strict: false,
    invoke: origin.invoke,
    // With a function here, the SDK asks a person about any call that it cannot parse. So a tool that
    // needs no approval gets one only when its call may have to wait behind another's approval.
    get needsApproval() {
      const asks = tool.needsApproval || currentRun()?.mayBeBlocked(origin)
      return asks ? origin.needsApproval : origin.neverAsks
    },
    set needsApproval(value) {
      Object.defineProperty(this, 'needsApproval', { value, writable: true })
    },
    inputGuardrails: resolveToolInputGuardrails(inputGuardrails),
    outputGuardrails: resolveToolOutputGuardrails(outputGuardrails),
    // This is the only place where the SDK tells a tool of its agent, right before each request.
    async isEnabled(runContext, agent: AnyAgent) {
      noteAgent(runContext, agent)
      runOf(runContext)?.prepare(agent, runContext)
      return typeof isEnabled === 'boolean'
        ? isEnabled
        : outsideRun(() => isEnabled({ runContext, agent }))
    },
    [ORIGIN]: origin,
  }
  return bridged
}

function neverAsks(): FunctionTool['needsApproval'] {
  const parameters = { type: 'object', properties: {}, required: [], additionalProperties: false }
  const options = { name: 'unused', description: '', parameters, execute: () => '' }
  return sdkTool(options as Parameters<typeof sdkTool>[0]).needsApproval
}

function runOf(runContext: RunContext) {
  const run = currentRun()
  return run?.owns(runContext) ? run : undefined
}
