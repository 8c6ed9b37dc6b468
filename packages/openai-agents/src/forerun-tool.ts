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
import { ORIGIN, type AnyAgent, type BridgedTool, type Origin } from './bridged-tool.js'
import { currentScope, outsideScope } from './current-scope.js'
import { toOutput } from './messages.js'
import { invokeUnwatched, needsApproval, noteAgent } from './unwatched-call.js'

/** The options of the SDK's `tool` that a Forerun tool has no word for. */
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
  /** Check each result. They do not see progress. */
  outputGuardrails?: Parameters<typeof resolveToolOutputGuardrails<Context>>[0]
}

/** Makes a Forerun tool a tool of the Agents SDK. It starts early under a `ForerunRunner`. */
export function forerunTool<Context = unknown>(
  tool: Tool<Context>,
  options: ForerunToolOptions<Context> = {},
): FunctionTool<Context> {
  const { isEnabled = true, inputGuardrails, outputGuardrails } = options as ForerunToolOptions
  const origin: Origin = {
    tool: tool as Tool,
    neverAsks: neverAsks(),

    async needsApproval(runContext, input: unknown, callId = '') {
      const call = scopeOf(runContext)?.take(runContext, { origin, callId })
      if (call) return call.mustWait()
      return needsApproval(origin.tool, runContext, { callId, input: input as JsonObject })
    },

    async invoke(runContext, text, { toolCall, signal } = {}) {
      const callId = toolCall?.callId ?? `call_${crypto.randomUUID()}`
      const scope = scopeOf(runContext)
      const details = { callId, text, signal, audience: scope?.audience }
      const end = await (scope?.take(runContext, { origin, callId, text })?.invoke(signal, true) ??
        outsideScope(() => invokeUnwatched(bridged, runContext, details)))
      if (end.status === 'aborted') signal?.throwIfAborted()
      return toOutput(end.message)
    },
  }
  const bridged: BridgedTool = {
    type: 'function',
    name: tool.name,
    description: tool.description ?? '',
    // It is a copy, by which a request shows that it offers this very tool.
    parameters: portableSchema(jsonSchemaOf(tool)) as FunctionTool['parameters'],
    strict: false,
    invoke: origin.invoke,
    // Given a function, the SDK asks a person about all arguments that it cannot parse. So a tool
    // with no rule has one only in a turn where its call may have to be put off.
    get needsApproval() {
      const asks = tool.needsApproval || currentScope.getStore()?.mayPutOff(origin)
      return asks ? origin.needsApproval : origin.neverAsks
    },
    set needsApproval(value) {
      Object.defineProperty(this, 'needsApproval', { value, writable: true })
    },
    inputGuardrails: resolveToolInputGuardrails(inputGuardrails),
    outputGuardrails: resolveToolOutputGuardrails(outputGuardrails),
    // The SDK asks this right before it picks the model, and nowhere else names the agent to a tool.
    async isEnabled(runContext, agent: AnyAgent) {
      noteAgent(runContext, agent)
      scopeOf(runContext)?.prepare(agent, runContext)
      return typeof isEnabled === 'boolean'
        ? isEnabled
        : outsideScope(() => isEnabled({ runContext, agent }))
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

function scopeOf(runContext: RunContext) {
  const scope = currentScope.getStore()
  return scope?.serves(runContext) ? scope : undefined
}
