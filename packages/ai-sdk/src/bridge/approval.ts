import { asksForApproval, type Message, type Tool } from '@forerun/tool-context'
import type { ToolApprovalStatus } from 'ai'
import type { Bridge, SdkCall } from './bridge.js'
import { toHistory } from './history.js'
import type { SdkOptions } from './options.js'
import type { Verdict } from './step-calls.js'

type Approval = SdkOptions['toolApproval']
type Status = ToolApprovalStatus | undefined
type RuleCall = SdkCall & { toolContext?: unknown }
type Rule = Status | ((input: unknown, call: RuleCall) => Status | PromiseLike<Status>)

/** Whether it is known, before its arguments are, that `toolApproval` lets a tool's call through. */
export function alwaysApproved(approval: Approval, { name }: Tool): boolean {
  if (typeof approval === 'function') return false
  const rule = (approval && Object.hasOwn(approval, name) ? approval[name] : undefined) as Rule
  return typeof rule !== 'function' && ['approved', 'not-applicable'].includes(typeOf(rule))
}

/** Whether a Forerun tool itself asks for approval of this call. */
export function toolAsks(tool: Tool, context: unknown, input: unknown, call: SdkCall) {
  let history: Message[] | undefined
  return asksForApproval(tool, input, {
    callId: call.toolCallId,
    toolName: tool.name,
    context,
    get messages() {
      return (history ??= toHistory(call.messages))
    },
  })
}

/** The callbacks of an SDK tool that tell its step how each call fares. */
export function reportingChecks(
  toolName: string,
  bridge: Bridge,
  asks: (input: unknown, call: SdkCall) => boolean | PromiseLike<boolean>,
) {
  return {
    onInputAvailable(call: SdkCall): void {
      bridge.stepOf(call).calls.validated(call.toolCallId, toolName)
    },
    async needsApproval(input: unknown, call: SdkCall): Promise<boolean> {
      // Version 6 denies an approved call unless its tool still asks.
      const needed = isAnswered(bridge, call) || (await asks(input, call))
      const status = await report(bridge, toolName, call, needed ? 'user-approval' : undefined)
      return status === 'user-approval'
    },
  }
}

/**
 * Has `toolApproval` tell each step what it decides. In the SDK, one that says nothing of a call
 * overrules the tool's `needsApproval`. A Forerun tool never runs without the approval that it asks
 * for, so there the tool has its say.
 */
export function reportingApproval(approval: Approval, bridge: Bridge): Approval {
  async function decide(given: Status, toolName: string, input: unknown, call: SdkCall) {
    const tool = typeOf(given) === 'not-applicable' ? bridge.toolNamed(toolName) : undefined
    const asks = tool && (await toolAsks(tool, bridge.forerun.context, input, call))
    return report(bridge, toolName, call, asks ? 'user-approval' : given)
  }

  if (typeof approval === 'function') {
    return async (request) => {
      const { toolCall, messages, toolsContext } = request
      const { toolCallId, toolName } = toolCall
      const context: unknown = Reflect.get(toolsContext, toolName)
      const call = { toolCallId, messages, context }
      return decide(await approval(request), toolName, toolCall.input, call)
    }
  }
  const rules = Object.entries((approval ?? {}) as Record<string, Rule | null>).map(
    ([name, rule]): [string, Rule] => [
      name,
      rule == null
        ? undefined
        : async (input, call) => {
            const given = typeof rule === 'function' ? await rule(input, call) : rule
            return decide(given, name, input, { ...call, context: call.toolContext })
          },
    ],
  )
  return approval && Object.fromEntries(rules)
}

/** Tells the step a call's status, and gives the one that the SDK is to act on. */
async function report(
  bridge: Bridge,
  toolName: string,
  call: SdkCall,
  status: Status,
): Promise<Status> {
  let verdict: Verdict = typeOf(status) === 'user-approval' ? 'ask' : 'run'
  if (typeOf(status) === 'approved' || isAnswered(bridge, call)) verdict = 'approved'
  if (typeOf(status) === 'denied') {
    verdict = { denied: typeof status === 'object' ? status.reason : undefined }
  }
  const asks = await bridge.stepOf(call).calls.decided(call.toolCallId, toolName, verdict)
  return verdict === 'ask' && !asks ? 'not-applicable' : status
}

function isAnswered(bridge: Bridge, call: SdkCall): boolean {
  const { answers } = bridge.stepOf(call)
  return answers.some(({ callId, approved }) => approved && callId === call.toolCallId)
}

function typeOf(status: Status | null): string {
  return (typeof status === 'object' ? status?.type : status) ?? 'not-applicable'
}
