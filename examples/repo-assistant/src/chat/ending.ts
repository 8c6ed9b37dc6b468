import { ForerunError, type RunResult } from '@forerun/runner'
import { count } from '../tools/shared.js'
import { isOverflow } from './compact.js'

/** What to tell the user when a task has ended. */
export function describeEnding(ending: RunResult | ForerunError): {
  text: string
  failed: boolean
} {
  const { inputTokens = 0, outputTokens = 0, incomplete } = ending.usage ?? {}
  const spent = `${incomplete ? 'about ' : ''}${count(inputTokens + outputTokens, 'token')}`
  const unread = ending.undelivered?.length ? ' What you typed goes with your next message.' : ''
  const failed = ending instanceof ForerunError && ending.code !== 'aborted'
  return { text: `${reasonFor(ending)} (${spent})${unread}`, failed }
}

/** The calls that a crash cut short. A resumed run's events do not hold their arguments. */
export function lostCalls(ending: RunResult | ForerunError): string[] {
  const calls = ending instanceof ForerunError ? [] : ending.calls
  return calls
    .filter(({ status }) => status === 'aborted')
    .map(({ toolName, args }) => {
      const subject = JSON.stringify(args.command ?? args.path ?? args)
      return `Check what came of ${toolName} ${subject}: it did not finish.`
    })
}

function reasonFor(ending: RunResult | ForerunError): string {
  if (!(ending instanceof ForerunError)) {
    if (ending.status === 'refused') return `Refused: ${ending.refusal.reason}`
    return ending.status === 'truncated' ? "The answer hit the model's output limit." : 'Done.'
  }
  if (ending.code === 'aborted') return 'Stopped.'
  if (ending.code === 'limit_exceeded') {
    return `${ending.message} Say "go on" to spend as much again, or raise --budget.`
  }
  if (isOverflow(ending)) return 'Your message does not fit the context. Send a shorter one.'
  return `Error: ${ending.message}\nThe conversation is saved. Say "go on" to try again.`
}
