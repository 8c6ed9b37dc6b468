import type { ModelMessage, ToolApprovalRequest } from 'ai'
import { partsOf } from './history.js'

/** A person's answer to an approval request of an earlier request. */
export interface Answer {
  callId: string
  toolName: string
  /** What the person was shown. */
  input: unknown
  request: ToolApprovalRequest
  approved: boolean
  reason: string | undefined
  /** Set if it was given for an earlier call with the same id. The SDK would apply it to the latest. */
  stale: boolean
}

/** The answers in the last message that the SDK will act on. */
export function answersIn(messages: readonly ModelMessage[]): Answer[] {
  const last = messages.at(-1)
  if (last?.role !== 'tool') return []
  const responses = last.content.filter((part) => part.type === 'tool-approval-response')
  if (responses.length === 0) return []
  const parts = messages.flatMap(partsOf)
  const requests = parts.filter((part) => part.type === 'tool-approval-request')

  const answers = responses.flatMap(({ approvalId, approved, reason }): Answer[] => {
    const request = requests.findLast((part) => part.approvalId === approvalId)
    if (!request) return []
    const callId = request.toolCallId
    const about = (message: ModelMessage, type: string) =>
      partsOf(message).filter(
        (p) => p.type === type && 'toolCallId' in p && p.toolCallId === callId,
      )
    const at = messages.findLastIndex((message) => about(message, 'tool-call').length > 0)
    const since = (type: string) => messages.slice(at).flatMap((message) => about(message, type))
    const [calls, asked] = [since('tool-call'), since('tool-approval-request')]
    const call = calls.at(-1)
    if (call?.type !== 'tool-call') return []
    // The SDK's own denials were reported by the request that made them.
    if (approved ? about(last, 'tool-result').length > 0 : request.isAutomatic) return []
    const stale =
      asked.at(-1) !== request || asked.length < calls.length || since('tool-result').length > 0
    return [
      { callId, toolName: call.toolName, input: call.input, request, approved, reason, stale },
    ]
  })
  // As in the SDK, the first answer for an id counts.
  return answers.filter((answer) => answers.find((a) => a.callId === answer.callId) === answer)
}
