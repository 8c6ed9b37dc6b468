import { ForerunError, ModelError, type ToolCall, type Usage } from '@forerun/runner'
import type { RunEnding, ThreadState } from '@forerun/threads'
import { count } from '../tools/shared.js'

/** What to tell the user when a task has ended, from the thread before it and after. */
export function describeEnding(before: ThreadState, after: ThreadState): string {
  const tokens = ({ inputTokens, outputTokens }: Usage) => inputTokens + outputTokens
  const about = after.usage.incomplete === before.usage.incomplete ? '' : 'about '
  const spent = about + count(tokens(after.usage) - tokens(before.usage), 'token')
  const isUnread = after.lastRun?.status === 'stopped' && after.messages.at(-1)?.role === 'user'
  const unread = isUnread ? ' What you typed goes with your next message.' : ''
  return `${reasonFor(after.lastRun)} (${spent})${unread}`
}

/** Why a task has failed, and what to do about it. */
export function describeFailure(error: unknown): string {
  const { message } = error as Error
  const code = error instanceof ForerunError ? error.code : undefined
  if (code === 'limit_exceeded') {
    return `${message} Say "go on" to spend as much again, or raise --budget.`
  }
  if (error instanceof ModelError && error.reason === 'context_overflow') {
    // With a cause, it is the summary that has failed.
    const isTooLong = !(error.cause instanceof ForerunError)
    if (isTooLong) return 'Your message does not fit the context. Send a shorter one.'
  }
  if (code === 'store_failed' || code === 'journal_failed') return `Error: ${message}`
  return `Error: ${message}\nThe conversation is saved. Say "go on" to try again.`
}

/** The calls that a crash cut short. A resumed run's events do not hold their arguments. */
export function lostCalls(before: ThreadState, { messages, details }: ThreadState): string[] {
  const known = new Set(before.details.map(({ id }) => id))
  return messages.flatMap((result, at) => {
    const { id = '', status, callMessageId } = details[at] ?? {}
    if (result.role !== 'tool' || status !== 'aborted' || known.has(id)) return []
    const turn = messages[details.findIndex((each) => each.id === callMessageId)]
    const calls = (turn?.role === 'assistant' && turn.toolCalls) || []
    const call = calls.find(({ callId }) => callId === (result.resultOf ?? result.callId))
    return call ? `Check what came of ${describeCall(call)}: it did not finish.` : []
  })
}

/** A call's tool, and what it works on. */
export function describeCall({ toolName, args }: ToolCall): string {
  return `${toolName} ${JSON.stringify(args.command ?? args.path ?? args)}`
}

function reasonFor(ending: RunEnding | undefined): string {
  if (ending?.status === 'refused') return `Refused: ${ending.refusal.reason}`
  if (ending?.status === 'truncated') return "The answer hit the model's output limit."
  if (ending?.status === 'failed') return 'Failed.'
  return ending?.status === 'stopped' ? 'Stopped.' : 'Done.'
}
