import type { Thread } from '@forerun/threads'
import type { FinishReason, UIMessageChunk } from 'ai'
import { AnswerWriter } from './answer-writer.js'
import { answerOf, isBlank, metadataOfEnding } from './answer.js'
import { answerIdOf } from './exchanges.js'
import type { Answer, AnswerMetadata } from './message.js'
import type { ThreadView } from './thread-view.js'
import { Watcher } from './watcher.js'

/** An answer that a response is to write. */
export interface Target {
  answerId: string
  /** The user's message before it, if the agent may have yet to get that. */
  awaits?: string
}

/** A page takes the end of any response for the end of the run, until another one writes again. */
const REMIND_AFTER_MS = 250

const FINISH_REASONS: Record<AnswerMetadata['status'], FinishReason> = {
  running: 'other',
  continued: 'other',
  stopped: 'other',
  waiting: 'tool-calls',
  completed: 'stop',
  truncated: 'length',
  refused: 'content-filter',
  failed: 'error',
}

/** The answer to a user's message. */
export function answerTo(messageId: string): Target {
  return { answerId: answerIdOf(messageId), awaits: messageId }
}

/** The answer under way, and those to the messages that wait for the agent. */
export function openAnswers(view: ThreadView): Target[] {
  const last = view.exchanges.slice(-1).map(({ answerId }) => ({ answerId }))
  return [...last, ...view.queued.map(({ id }) => answerTo(id))]
}

/** Writes some answers one after the other, each until it no longer runs. */
export async function* streamAnswers(
  thread: Thread,
  targetsOf: (view: ThreadView) => Target[],
  signal: AbortSignal,
): AsyncGenerator<UIMessageChunk[]> {
  const watcher = new Watcher(thread, signal)
  const writer = new AnswerWriter(() => watcher.wake())
  let reminder: ReturnType<typeof setTimeout> | undefined
  const reminded = { isDue: false }
  try {
    await watcher.nextChange()
    for (const target of targetsOf(watcher.view)) {
      for (; ; await watcher.nextChange()) {
        const answer = find(watcher.view, target)
        if (!answer) continue
        const hasBegun = writer.shown?.id === answer.id
        if (!hasBegun && isBlank(answer)) break
        const chunks = writer.write(answer)
        if (reminded.isDue)
          chunks.push({ type: 'message-metadata', messageMetadata: answer.metadata })
        reminded.isDue = false
        if (!hasBegun) {
          clearTimeout(reminder)
          reminder = setTimeout(() => {
            reminded.isDue = true
            watcher.wake()
          }, REMIND_AFTER_MS)
        }
        if (chunks.length > 0) yield chunks
        if (answer.metadata.status !== 'running') break
      }
    }
    yield [...writer.flush(), ...endOf(writer.shown?.metadata)]
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    clearTimeout(reminder)
    writer.drop()
    watcher.close()
  }
}

/** The answer as it is now, or nothing if it has yet to begin. */
function find(view: ThreadView, { answerId: id, awaits }: Target): Answer | undefined {
  if (awaits !== undefined && view.isQueued(awaits)) return undefined
  const exchange = view.exchanges.findLast(({ answerId }) => answerId === id)
  if (exchange) return answerOf(view, exchange)
  // A guardrail has taken the user's message out, or the thread was deleted.
  if (view.status === 'running') return undefined
  const ending = view.lastRun?.status === 'refused' ? view.lastRun : { status: 'stopped' as const }
  return { id, role: 'assistant', metadata: metadataOfEnding(ending), parts: [] }
}

function endOf(metadata: AnswerMetadata = { status: 'continued' }): UIMessageChunk[] {
  const finish = { type: 'finish', finishReason: FINISH_REASONS[metadata.status] } as const
  // A page reads nothing after an error.
  if (metadata.status === 'failed') return [finish, { type: 'error', errorText: metadata.reason }]
  return [finish]
}
