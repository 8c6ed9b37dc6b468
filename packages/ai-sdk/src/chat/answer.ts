// The one place that says how a thread looks on a page. Both the history and the stream use it.

import type { Json, UserMessage } from '@forerun/runner'
import { publicFailure } from '@forerun/runner/http'
import type { ReplySoFar, RunEnding } from '@forerun/threads'
import { parsePartialJson, type UIMessage } from 'ai'
import { CallParts, type ShownCall } from './call-parts.js'
import { toUiParts } from './content.js'
import type { Entry, Exchange } from './exchanges.js'
import { isSame } from './json.js'
import { answerIdOf, type Answer, type AnswerMetadata, type Part } from './message.js'
import type { ThreadView } from './thread-view.js'

/** A whole thread, as `useChat` takes it. */
export async function messagesOf(view: ThreadView): Promise<UIMessage[]> {
  const messages: UIMessage[] = []
  for (const exchange of view.exchanges) {
    if (exchange.user) messages.push(userMessage(exchange.user))
    const answer = answerOf(view, exchange)
    if (isBlank(answer)) continue
    // From a stream, the page works this out itself.
    for (const part of answer.parts) {
      if (part.type !== 'dynamic-tool' || part.state !== 'input-streaming') continue
      part.input = (await parsePartialJson(part.rawInput)).value
    }
    messages.push(answer)
  }
  return [...messages, ...refusalOf(view), ...view.queued.map(userMessage)]
}

/** A thread drops a message that was refused. Its reason is shown alone, until the next run. */
function refusalOf({ lastRun, exchanges }: ThreadView): Answer[] {
  if (lastRun?.status !== 'refused' || isSame(exchanges.at(-1)?.ending, lastRun)) return []
  return [{ id: answerIdOf(''), role: 'assistant', metadata: metadataOfEnding(lastRun), parts: [] }]
}

/** Whether there is nothing to show, as when the user has sent two messages in a row. */
export function isBlank({ parts, metadata: { status } }: Answer): boolean {
  return parts.length === 0 && (status === 'continued' || status === 'completed')
}

export function answerOf(view: ThreadView, exchange: Exchange): Answer {
  const metadata = metadataOf(view, exchange)
  const isOpen = metadata.status === 'running' || metadata.status === 'waiting'
  const calls = new CallParts(isOpen ? view : undefined)
  const parts = exchange.inherited.flatMap((call) => calls.of(call))
  for (const turn of exchange.turns) {
    const { reasoning = '', content: text } = turn.message
    parts.push(...wordsOf({ messageId: turn.id, reasoning, text }))
    parts.push(...turn.calls.flatMap((call) => calls.of(call)))
  }
  // Text that has passed its checks is added to a message that is stored already.
  const { reply } = view
  if (isOpen && reply && reply.messageId !== exchange.turns.at(-1)?.id) {
    parts.push(...wordsOf(reply, view.writing))
    parts.push(...reply.calls.flatMap((call) => calls.of(streamedCall(reply, call))))
  }
  parts.push(...calls.innerQuestions())
  return { id: exchange.answerId, role: 'assistant', metadata, parts }
}

/** What a page may know of how a run ended. */
export function metadataOfEnding(ending: RunEnding): AnswerMetadata {
  if (ending.status === 'refused') return { status: 'refused', reason: ending.refusal.reason }
  if (ending.status !== 'failed') return { status: ending.status }
  const { code, message } = publicFailure(ending.error)
  return { status: 'failed', code, reason: message }
}

function metadataOf(view: ThreadView, exchange: Exchange): AnswerMetadata {
  if (exchange.ending) return metadataOfEnding(exchange.ending)
  if (exchange === view.exchanges.at(-1)) {
    return { status: view.status === 'idle' ? 'completed' : view.status }
  }
  return { status: exchange.isConcluded ? 'completed' : 'continued' }
}

function userMessage({ id, message }: Entry): UIMessage {
  return { id, role: 'user', parts: toUiParts((message as UserMessage).content) }
}

function wordsOf(
  { messageId, reasoning, text }: Omit<ReplySoFar, 'calls'>,
  writing?: ThreadView['writing'],
): Part[] {
  const stateOf = (kind: string) => (writing === kind ? 'streaming' : 'done')
  const parts: Part[] = []
  if (reasoning) {
    parts.push({ type: 'reasoning', id: messageId, text: reasoning, state: stateOf('reasoning') })
  }
  if (text) parts.push({ type: 'text', text, state: stateOf('text') })
  return parts
}

function streamedCall({ messageId }: ReplySoFar, call: ReplySoFar['calls'][number]): ShownCall {
  return { ...call, messageId, args: completeArguments(call.argsText) }
}

function completeArguments(text: string): Json | undefined {
  try {
    return text.trimEnd().endsWith('}') ? (JSON.parse(text) as Json) : undefined
  } catch {
    return undefined
  }
}
