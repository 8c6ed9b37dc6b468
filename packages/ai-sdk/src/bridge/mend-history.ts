// A chat's history comes back from the page, as the page held it when the person pressed Stop or
// reloaded. This puts right what it says of Forerun's calls, before the model reads it.

import {
  messageOf,
  repeatedFailureNote,
  stoppedCallText,
  toModelContent,
  type Message,
  type ResultLimit,
  type Tool,
} from '@forerun/tool-context'
import type { ModelMessage, ToolCallPart, ToolResultPart } from 'ai'
import { partsOf, toHistory } from './history.js'
import { isToolProgress } from './progress.js'
import { stoppedOutput, toToolOutput } from './tool-output.js'

type Setup = ResultLimit & { tools: readonly Tool[] }
type Output = ToolResultPart['output']

/** The same messages, with a true result for each call of these tools. The given ones are not changed. */
export async function mendHistory(messages: ModelMessage[], setup: Setup): Promise<ModelMessage[]> {
  const mended: ModelMessage[] = []
  for (const message of withMissingResults(messages, setup)) {
    mended.push(await withOutputs(message, setup, modelOutput))
  }
  const last = mended.pop()
  if (!last) return mended
  const noted = await withOutputs(last, setup, (part) => withFailureNote(part, mended))
  return [...mended, noted]
}

/** The SDK refuses a history in which a call has no result. */
function withMissingResults(messages: ModelMessage[], { tools }: Setup): ModelMessage[] {
  // A model may use an id again, and a result answers the latest call that has it.
  const calledAt = new Map<string, number>()
  const answered = new Set<string>()
  for (const [at, message] of messages.entries()) {
    for (const part of partsOf(message)) {
      if (part.type === 'tool-call') calledAt.set(part.toolCallId, at)
      if (part.type === 'tool-result')
        answered.add(`${calledAt.get(part.toolCallId)} ${part.toolCallId}`)
    }
  }
  return messages.flatMap((message, at): ModelMessage[] => {
    const content = partsOf(message).flatMap((part) => {
      if (part.type !== 'tool-call' || part.providerExecuted) return []
      const tool = tools.find(({ name }) => name === part.toolName)
      if (!tool || answered.has(`${at} ${part.toolCallId}`)) return []
      const { toolCallId, toolName } = part
      const output = neverApproved(part, tool, messages.slice(at)) ?? stoppedOutput()
      return [{ type: 'tool-result' as const, toolCallId, toolName, output }]
    })
    return content.length > 0 ? [message, { role: 'tool', content }] : [message]
  })
}

function neverApproved(
  { toolCallId }: ToolCallPart,
  tool: Tool,
  since: ModelMessage[],
): Output | undefined {
  const parts = since.flatMap(partsOf)
  const request = parts
    .filter((part) => part.type === 'tool-approval-request')
    .find((part) => part.toolCallId === toolCallId)
  const isApproved = parts.some(
    (part) =>
      part.type === 'tool-approval-response' &&
      part.approvalId === request?.approvalId &&
      part.approved,
  )
  if (isApproved || (!request && tool.needsApproval !== true)) return undefined
  return toToolOutput(stoppedCallText('it was not approved', { confirmed: false }), true)
}

/** The bridge's own outputs are never JSON. Such an output is the progress or result that a page stored. */
async function modelOutput({ output }: ToolResultPart, tool: Tool, limit: ResultLimit) {
  if (output.type !== 'json') return output
  if (isToolProgress(output.value)) return stoppedOutput()
  return toModelContent(tool, output.value, limit).then(toToolOutput, (error: unknown) =>
    toToolOutput(messageOf(error), true),
  )
}

/** The turn adds this note to the failures that it sees, but the SDK answers invalid input itself. */
function withFailureNote({ toolCallId, output }: ToolResultPart, before: ModelMessage[]): Output {
  if (output.type !== 'error-text') return output
  const history = toHistory(before)
  const callIn = (message: Message | undefined) =>
    message?.role === 'assistant' && message.toolCalls?.find(({ callId }) => callId === toolCallId)
  const at = history.findLastIndex(callIn)
  const call = callIn(history[at])
  const note = call ? repeatedFailureNote(call, output.value, history.slice(0, at)) : ''
  return output.value.includes(note) ? output : { ...output, value: output.value + note }
}

async function withOutputs(
  message: ModelMessage,
  setup: Setup,
  outputOf: (part: ToolResultPart, tool: Tool, setup: Setup) => Output | Promise<Output>,
): Promise<ModelMessage> {
  if (message.role !== 'tool') return message
  let { content } = message
  for (const [at, part] of message.content.entries()) {
    if (part.type !== 'tool-result') continue
    const tool = setup.tools.find(({ name }) => name === part.toolName)
    const output = tool ? await outputOf(part, tool, setup) : part.output
    if (output !== part.output) content = content.with(at, { ...part, output })
  }
  return content === message.content ? message : { ...message, content }
}
