import type { Tool } from '@forerun/tool-context'
import { getOwn } from '@forerun/tool-context/internal'
import type { ModelMessage, ToolApprovalStatus } from 'ai'
import { toHistory } from './history.js'
import type { SdkOptions } from './options.js'

type Approval = SdkOptions['toolApproval']
type Call = { toolCallId: string; messages: ModelMessage[] }
type Rule = ToolApprovalStatus | ((input: unknown, call: Call) => unknown)

/** Whether the tool itself asks for approval of this call. */
export async function needsApproval(tool: Tool, context: unknown, input: unknown, call: Call) {
  if (typeof tool.needsApproval !== 'function') return tool.needsApproval ?? false
  const messages = toHistory(call.messages)
  const identity = { callId: call.toolCallId, toolName: tool.name, messages, context }
  return await tool.needsApproval(input as never, identity)
}

/** Whether it is known, before its arguments are, that a call of this tool will be let through. */
export function alwaysApproved(approval: Approval, { name }: Tool): boolean {
  if (typeof approval === 'function') return false
  const rule = getOwn(approval, name)
  return isSilent(rule) || (getOwn(rule, 'type') ?? rule) === 'approved'
}

/**
 * In the SDK, a `toolApproval` that says nothing of a call overrules the tool's `needsApproval`.
 * A Forerun tool never runs without the approval that it asks for, so there the tool has its say.
 */
export function guardApproval(approval: Approval, tools: readonly Tool[], context: unknown) {
  const guarded = tools.filter((tool) => tool.needsApproval)
  if (!approval || guarded.length === 0) return approval
  const decide = async (status: unknown, tool: Tool | undefined, input: unknown, call: Call) =>
    tool && isSilent(status) && (await needsApproval(tool, context, input, call))
      ? 'user-approval'
      : (status as ToolApprovalStatus)

  if (typeof approval === 'function') {
    return (async (request) => {
      const { toolCallId, toolName } = request.toolCall
      const tool = guarded.find(({ name }) => name === toolName)
      const call = { toolCallId, messages: request.messages }
      return decide(await approval(request), tool, request.toolCall.input, call)
    }) satisfies Approval
  }
  const rules = guarded.map((tool) => {
    const rule = getOwn(approval, tool.name) as Rule
    const guard = async (input: unknown, call: Call) =>
      decide(typeof rule === 'function' ? await rule(input, call) : rule, tool, input, call)
    return [tool.name, guard] as const
  })
  return { ...approval, ...Object.fromEntries(rules) }
}

function isSilent(status: unknown): boolean {
  return (getOwn(status, 'type') ?? status ?? 'not-applicable') === 'not-applicable'
}
