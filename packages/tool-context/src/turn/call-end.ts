import type { CallOutcome } from '../call/call-types.js'
import { ForerunError } from '../errors.js'
import type { ToolMessage } from '../messages.js'
import { fitText } from '../tool/model-content.js'
import type { Tool } from '../tool/tool.js'
import { repeatedFailureNote } from './repeated-failure.js'
import type { CallEnd, TurnCall, TurnOptions } from './turn-types.js'

type Content = ToolMessage['content']

/** Puts together a call's end from its outcome, and the content or error that came of it. */
export function callEnd(
  call: TurnCall & { preface: string | undefined },
  outcome: CallOutcome,
  shown: Content | ForerunError,
  options: Pick<TurnOptions, 'maxResultLength' | 'messages'>,
): CallEnd {
  const { attempts, confirmedAt, endedAt, headStartMs } = outcome
  const times = { attempts, confirmedAt, endedAt, headStartMs }
  const base = { role: 'tool', callId: call.callId, toolName: call.tool.name } as const
  if (!(shown instanceof ForerunError)) {
    const content = withPreface(call.preface, shown)
    const result = outcome.ok ? outcome.result : undefined
    return { status: 'ok', result, content, message: { ...base, content }, ...times }
  }
  const status = shown.code === 'denied' || shown.code === 'aborted' ? shown.code : 'error'
  const soFar = !outcome.ok && outcome.resultSoFar
  let text = fitText(
    soFar ? `${shown.message}\nIts result so far:\n${soFar}` : shown.message,
    options.maxResultLength,
  )
  if (status === 'error' && options.messages) {
    text += repeatedFailureNote(call.toToolCall(), text, options.messages)
  }
  const content = withPreface(call.preface, text)
  return { status, error: shown, content, message: { ...base, content, isError: true }, ...times }
}

/** Puts a line of text before a result. */
export function withPreface(preface: string | undefined, content: Content): Content {
  if (preface === undefined) return content
  if (typeof content === 'string') return `${preface}\n${content}`
  return [{ type: 'text', text: preface }, ...content]
}

/** The error of a call that was turned down. */
export function denial(reason?: string): ForerunError {
  const because = reason ? ` Reason: ${reason}` : ''
  return new ForerunError('denied', `The call was denied, and did not run.${because}`)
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

/** The error of a call to a tool that is not on offer. */
export function unknownTool(name: string, tools: readonly Tool<never>[]): ForerunError {
  const names = tools.map((tool) => tool.name).join(', ') || 'none'
  const message = `There is no tool named "${name}". The tools are: ${names}.`
  return new ForerunError('unknown_tool', message)
}
