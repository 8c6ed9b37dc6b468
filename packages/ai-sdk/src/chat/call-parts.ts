import type { Json } from '@forerun/runner'
import { publicCallFailure } from '@forerun/runner/http'
import type { CallEnding, LiveCall, Question } from '@forerun/threads'
import type { DynamicToolUIPart } from 'ai'
import { filesIn } from './content.js'
import { callKey, type StoredCall } from './exchanges.js'
import type { CallProgress, InnerCall, Part } from './message.js'
import type { ThreadView } from './thread-view.js'

/** A call that is stored, or that the model is writing. Then it has `args` once they are complete. */
export type ShownCall = Omit<StoredCall, 'args'> & { args: Json | undefined; argsText?: string }

/** The end of a call that was still open when its answer ended. */
const LOST: CallEnding = { status: 'aborted', content: '' }

/** Shows the calls of one answer, each as a tool part and a progress part. */
export class CallParts {
  readonly #view: ThreadView | undefined
  readonly #ids = new Set<string>()

  /** Without a view, the answer has ended. */
  constructor(view: ThreadView | undefined) {
    this.#view = view
  }

  of(call: ShownCall): Part[] {
    const { messageId, callId, toolName, args, background } = call
    const live = this.#view?.calls.get(callKey(messageId, callId))
    const end = call.end ?? (this.#view ? live?.end : LOST)
    if (end) return this.#ended(call, end)
    const question = this.#view?.pending.find(
      (each) => each.callId === callId && each.messageId === messageId,
    )
    if (question) return this.#asking(question)

    const part = this.#toolPart(call)
    const calls = this.#innerCalls(call)
    return withProgress(
      args === undefined
        ? { ...part, state: 'input-streaming', rawInput: call.argsText || undefined }
        : { ...part, state: 'input-available', input: args },
      { toolName, data: live?.progress, background, text: live?.text, ...(calls[0] && { calls }) },
    )
  }

  /** No message holds an inner agent's calls, so one is a tool part only while it needs an answer. */
  innerQuestions(): Part[] {
    const questions = this.#view?.pending.filter(({ parentCallId }) => parentCallId) ?? []
    return questions.flatMap((question) => this.#asking(question))
  }

  #asking(question: Question): Part[] {
    const { toolName, args: input, questionId: id, progress: data, parentCallId } = question
    return withProgress(
      { ...this.#toolPart(question), state: 'approval-requested', input, approval: { id } },
      { toolName, data, parentCallId },
    )
  }

  #ended(call: ShownCall, end: CallEnding): Part[] {
    const part = { ...this.#toolPart(call), input: call.args ?? {} }
    const progress: CallProgress = { toolName: call.toolName }
    if (end.status === 'aborted') progress.stopped = true
    if (end.status === 'denied') {
      const approval = { id: `${part.toolCallId}-denied`, approved: false } as const
      return withProgress({ ...part, state: 'output-denied', approval }, progress)
    }
    if (end.status !== 'ok') {
      const { message: errorText } = publicCallFailure(end)
      return withProgress({ ...part, state: 'output-error', errorText }, progress)
    }
    const output = end.result === undefined ? end.content : end.result
    return [
      ...withProgress({ ...part, state: 'output-available', output }, progress),
      ...filesIn(end.content),
    ]
  }

  #toolPart({ callId, toolName }: { callId: string; toolName: string }) {
    let toolCallId = callId
    for (let count = 2; this.#ids.has(toolCallId); count++) toolCallId = `${callId}#${count}`
    this.#ids.add(toolCallId)
    // This tells the page that the call is not for it to run.
    return { type: 'dynamic-tool', toolCallId, toolName, providerExecuted: true } as const
  }

  #innerCalls({ messageId, callId }: ShownCall): InnerCall[] {
    const isWithin = (call: LiveCall) =>
      call.messageId === messageId && call.parentCallId && call.callId.startsWith(`${callId}/`)
    return [...(this.#view?.calls.values() ?? [])].filter(isWithin).map((call) => ({
      toolCallId: call.callId,
      toolName: call.toolName,
      input: call.args,
      status: call.end?.status ?? 'running',
      data: call.end ? undefined : call.progress,
    }))
  }
}

function withProgress(part: DynamicToolUIPart, data: CallProgress): Part[] {
  return [part, { type: 'data-progress', id: part.toolCallId, data }]
}
