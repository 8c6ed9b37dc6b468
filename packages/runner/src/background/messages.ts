// The portable form of a background call: messages that any model accepts, and that are only ever
// appended. An adapter with a native form finds them by `running` and `resultOf`.

import {
  ForerunError,
  type Message,
  type Tool,
  type ToolCall,
  type ToolMessage,
} from '@forerun/tool-context'
import { withPreface } from '@forerun/tool-context/internal'

/** The tool with which a model waits for a background call. */
export const WAIT = 'wait'
/** The tool with which a model stops a background call. */
export const CANCEL_CALL = 'cancel_call'

/** The result that stands for a call that is still running. */
export function runningResult({ callId, toolName }: ToolCall): ToolMessage {
  const content = `Call ${callId} is still running in the background. Its result is pending, and will come in a later tool result: do not guess it, and do not repeat the call. Go on with other work, or call ${WAIT}.`
  return { role: 'tool', callId, toolName, content, running: true }
}

/**
 * The final results of background calls, each as the answer to a `wait` call with the given id. So
 * they stay tool output, and are never a user's words.
 */
export function lateResults(ended: { message: ToolMessage; waitId: string }[]): Message[] {
  const results = ended.map(({ message, waitId }): ToolMessage => {
    const { callId, toolName, content, isError } = message
    const preface = `Background call ${callId} (${toolName}) has ${isError ? 'failed' : 'ended'}:`
    return {
      ...message,
      callId: waitId,
      toolName: WAIT,
      content: withPreface(preface, content),
      resultOf: callId,
    }
  })
  const toolCalls = results.map(({ callId }) => ({ callId, toolName: WAIT, args: {} }))
  return [{ role: 'assistant', content: '', toolCalls }, ...results]
}

/** What a result says of its call. A late one loses the preface that names the call to the model. */
export function ownContent({ content, resultOf }: ToolMessage): ToolMessage['content'] {
  if (resultOf === undefined) return content
  return typeof content === 'string' ? content.slice(content.indexOf('\n') + 1) : content.slice(1)
}

/** Throws if a tool has the name of one that the runner adds for background calls. */
export function checkBackgroundNames(agentName: string, tools: readonly Tool<never>[]): void {
  const taken = tools.find(({ name }) => name === WAIT || name === CANCEL_CALL)
  if (!taken) return
  const message = `Agent "${agentName}" has a tool named "${taken.name}", a name that background calls need. Rename it.`
  throw new ForerunError('invalid_definition', message)
}
