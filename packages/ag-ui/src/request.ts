import type { Message, RunAgentInput, ToolCall, UserMessage } from '@ag-ui/core'
import { RunAgentInputSchema } from '@ag-ui/core/schemas'
import { badRequest, readJson } from '@forerun/runner/http'

/** Reads and checks the body of a request. It throws a `RequestError` for a bad one. */
export async function readInput(request: Request, maxBytes: number): Promise<RunAgentInput> {
  const { value, countNested } = await readJson(request, maxBytes)
  const checked = RunAgentInputSchema.safeParse(value)
  if (!checked.success) {
    const [issue] = checked.error.issues
    const place = issue?.path.join('.') || 'the top'
    throw badRequest(`The body is not a RunAgentInput. At ${place}: ${issue?.message ?? 'invalid'}`)
  }
  for (const call of callsOf(checked.data.messages)) countNested(call.function.arguments)
  return checked.data
}

/** Every call in a client's messages. */
export function callsOf(messages: Message[]): ToolCall[] {
  return messages.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || [])
}

/** The ids of the calls that have a result in these messages. */
export function endedIn(messages: Message[]): Set<string> {
  return new Set(messages.flatMap((message) => (message.role === 'tool' ? message.toolCallId : [])))
}

/** Whether a message is not one of an inner agent. */
export function isOuter({ subagentRunId }: Message): boolean {
  return subagentRunId === undefined
}

/** What the user has said in these messages. */
export function userMessagesIn(messages: Message[]): UserMessage[] {
  return messages.filter((message) => message.role === 'user').filter(isOuter)
}

/** The user's messages that no turn follows. */
export function lastUserMessages(messages: Message[]): UserMessage[] {
  const at = messages.findLastIndex((message) => message.role === 'assistant' && isOuter(message))
  return userMessagesIn(messages.slice(at + 1))
}
