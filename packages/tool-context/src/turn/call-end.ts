import type { CallOutcome } from '../call/call-types.js'
import { ForerunError } from '../errors.js'
import type { ToolMessage } from '../messages.js'
import { fitText } from '../tool/model-content.js'
import { repeatedFailureNote } from '../tool/repeated-failure.js'
import type { CallEnd, TurnCall, TurnOptions } from './turn-types.js'

type Content = ToolMessage['content']

/** Puts together a call's end from its outcome, and the content or error that came of it. */
export function callEnd(
  call: TurnCall & { preface: string | undefined },
  outcome: CallOutcome,
  contentOrError: Content | ForerunError,
  options: Pick<TurnOptions, 'maxResultLength' | 'messages'>,
): CallEnd {
  const { attempts, confirmedAt, endedAt, headStartMs } = outcome
  const times = { attempts, confirmedAt, endedAt, headStartMs }
  const { callId, tool } = call
  if (!(contentOrError instanceof ForerunError)) {
    const content = withPreface(call.preface, contentOrError)
    const result = outcome.ok ? outcome.result : undefined
    const message: ToolMessage = { role: 'tool', callId, toolName: tool.name, content }
    return { status: 'ok', result, content, message, ...times }
  }
  const status =
    contentOrError.code === 'denied' || contentOrError.code === 'aborted'
      ? contentOrError.code
      : 'error'
  const soFar = !outcome.ok && outcome.resultSoFar
  let text = fitText(
    soFar ? `${contentOrError.message}\nIts result so far:\n${soFar}` : contentOrError.message,
    options.maxResultLength,
  )
  if (status === 'error' && options.messages) {
    text += repeatedFailureNote(call.toToolCall(), text, options.messages)
  }
  const content = withPreface(call.preface, text)
  const message: ToolMessage = { role: 'tool', callId, toolName: tool.name, content, isError: true }
  return { status, error: contentOrError, content, message, ...times }
}

/** Puts a line of text before a result. */
export function withPreface(preface: string | undefined, content: Content): Content {
  if (preface === undefined) return content
  if (typeof content === 'string') return `${preface}\n${content}`
  return [{ type: 'text', text: preface }, ...content]
}

/** What the model is told of a call that was given up, before or after it could take effect. */
export function stoppedCallText(why: string, { confirmed }: { confirmed: boolean }): string {
  return confirmed
    ? `The call was stopped before it finished, and may have had an effect: ${why}.`
    : `The call did not run: ${why}.`
}

/** The error of such a call. */
export function abandonment(why: string, confirmed: boolean, cause?: unknown): ForerunError {
  return new ForerunError('aborted', stoppedCallText(why, { confirmed }), { cause })
}
