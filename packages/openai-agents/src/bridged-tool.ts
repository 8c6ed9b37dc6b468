import type { Tool } from '@forerun/tool-context'
import type { Agent, AgentOutputType, FunctionTool, Tool as SdkTool } from '@openai/agents'

export type AnyAgent = Agent<unknown, AgentOutputType>

/** A property, so that it survives the copies that a spread or `toolNamespace` makes. */
export const ORIGIN = Symbol('forerunTool')

/** What `forerunTool` was given, and the functions that it made of it. */
export interface Origin extends Pick<FunctionTool, 'invoke' | 'needsApproval'> {
  tool: Tool
  streamUnchecked: boolean
  /** The function that the SDK makes of `needsApproval: false`. It recognises that very function. */
  neverAsks: FunctionTool['needsApproval']
}

export type BridgedTool = FunctionTool & { [ORIGIN]: Origin }

export function isBridged(tool: SdkTool): tool is BridgedTool {
  return ORIGIN in tool
}

/** Whether the app has added a check or a wrapper that may refuse a call. Then none starts early. */
export function isGuarded(tool: BridgedTool): boolean {
  const { invoke, needsApproval, neverAsks } = tool[ORIGIN]
  const replaced =
    tool.invoke !== invoke || ![needsApproval, neverAsks].includes(tool.needsApproval)
  return replaced || Boolean(tool.inputGuardrails?.length) || tool.deferLoading === true
}

/** Whether a person may be asked about a call, by the tool's own rule or one that the app has set. */
export function mayAsk(bridged: BridgedTool): boolean {
  const { tool, needsApproval, neverAsks } = bridged[ORIGIN]
  return Boolean(tool.needsApproval) || ![needsApproval, neverAsks].includes(bridged.needsApproval)
}

/** The Forerun tool, under the name that the model knows. */
export function toolOf(bridged: BridgedTool): Tool {
  const { tool } = bridged[ORIGIN]
  return tool.name === bridged.name ? tool : { ...tool, name: bridged.name }
}
