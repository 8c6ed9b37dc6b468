import type { Thread } from '@forerun/threads'
import type { FinishReason, UIMessageChunk } from 'ai'
import { AnswerWriter } from './answer-writer.js'
import { answerOf, isBlank, metadataOfEnding } from './answer.js'
import type { Answer, AnswerMetadata } from './message.js'
import type { ThreadView } from './thread-view.js'
import { Watcher } from './watcher.js'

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

/** Writes some answers one after the other, each until it no longer runs. */
export async function* streamAnswers(
  thread: Thread,
  answerIdsIn: (view: ThreadView) => string[],
  signal: AbortSignal,
  onCut: (answerIds: string[]) => void,
): AsyncGenerator<UIMessageChunk[]> {
  const watcher = new Watcher(thread, signal)
  const writer = new AnswerWriter(() => watcher.wake())
  let unfinished: string[] = []
  try {
    await watcher.nextChange()
    unfinished = answerIdsIn(watcher.view)
    for (const id of unfinished) yield* follow(id, watcher, writer)
    unfinished = []
    yield [...writer.flush(), ...endOf(writer.shown?.metadata)]
  } catch (error) {
    if (!signal.aborted) throw error
  } finally {
    writer.close()
    watcher.close()
    if (unfinished.length > 0) onCut(unfinished)
  }
}

async function* follow(id: string, watcher: Watcher, writer: AnswerWriter) {
  for (;;) {
    const answer = find(watcher.view, id)
    if (answer) {
      if (isBlank(answer) && writer.shown?.id !== id) return
      const chunks = writer.write(answer)
      if (chunks.length > 0) yield chunks
      if (answer.metadata.status !== 'running') return
    }
    await watcher.nextChange()
  }
}

/** The answer as it is now, or nothing if it has yet to begin. */
function find(view: ThreadView, id: string): Answer | undefined {
  const exchange = view.exchanges.findLast(({ answerId }) => answerId === id)
  if (exchange) return answerOf(view, exchange)
  if (view.status === 'running') return undefined
  // The user's message is not queued but gone: a guardrail has refused it, or the thread was deleted.
  const ending = view.lastRun?.status === 'refused' ? view.lastRun : { status: 'stopped' as const }
  return { id, role: 'assistant', metadata: metadataOfEnding(ending), parts: [] }
}

function endOf(metadata: AnswerMetadata = { status: 'continued' }): UIMessageChunk[] {
  const finish = { type: 'finish', finishReason: FINISH_REASONS[metadata.status] } as const
  // A page reads nothing after an error.
  if (metadata.status === 'failed') return [finish, { type: 'error', errorText: metadata.reason }]
  return [finish]
}
