import type { AGUIEvent, RunAgentInput } from '@ag-ui/core'
import { publicFailure } from '@forerun/runner/http'
import type { Thread } from '@forerun/threads'
import { questionAbout } from '../answers.js'
import { clock, interruptsSpent, runError, runFinished, runStarted } from '../response.js'
import { spentSince } from '../usage.js'
import type { Submitted } from './submit.js'
import { ThreadWriter } from './thread-writer.js'

/**
 * The protocol asks only at the end of a response. So one ends this long after a question has come,
 * even if other calls still run. That is time enough for the other questions of the same turn.
 */
const ASK_AFTER_MS = 250

const CLOSED = {
  code: 'disconnected',
  message: 'The server has closed this response. The run goes on, so join it again.',
}

/** A request to a thread, which has been given what was new. */
export interface Visit {
  thread: Thread
  input: RunAgentInput
  submitted: Submitted | undefined
  mayEdit: (toolName: string) => boolean
  /** Whether an answer that begins with `{` goes to the page's state. */
  showsOutput: boolean
}

/** Every event of one response: the thread so far, and what happens until it asks or is idle. */
export async function* follow(visit: Visit, signal: AbortSignal): AsyncGenerator<AGUIEvent> {
  yield runStarted(visit.input)
  const events = visit.thread.watch({ signal })
  let writer: ThreadWriter | undefined
  let asking: ReturnType<typeof setTimeout> | undefined
  try {
    for await (const event of events) {
      if (event.type === 'snapshot') writer ??= new ThreadWriter(visit, event)
      if (!writer) continue
      yield* stamped(writer.write(event))
      if (writer.state.status !== 'running') break
      if (event.type !== 'snapshot' && event.type !== 'pending') continue
      clearTimeout(asking)
      if (event.pending.length > 0) asking = setTimeout(() => void events.return?.(), ASK_AFTER_MS)
    }
  } finally {
    clearTimeout(asking)
  }
  if (signal.aborted) return
  yield* stamped(writer?.close() ?? [])
  yield* writer ? ending(visit, writer) : [runError(CLOSED)]
}

function ending({ input, mayEdit }: Visit, writer: ThreadWriter): AGUIEvent[] {
  const { status, pending, lastRun, usage: total } = writer.state
  const usage = spentSince([{ usage: writer.usageBefore }], [{ usage: total }])
  if (pending.length > 0) {
    const interrupts = pending.map((question) => ({
      id: question.questionId,
      ...questionAbout(question, mayEdit(question.toolName)),
      ...writer.calls.placeOf(question),
    }))
    const outcome = { type: 'interrupt', interrupts } as const
    return [runFinished(input, { status: 'paused' }, { outcome, usage })]
  }
  if (status !== 'idle' || lastRun?.status === 'failed') {
    const error = lastRun?.status === 'failed' ? publicFailure(lastRun.error) : CLOSED
    return [...(input.resume?.length ? [interruptsSpent(input)] : []), runError(error, usage)]
  }
  const refusal =
    lastRun?.status === 'refused'
      ? { reason: lastRun.refusal.reason, messageIds: writer.refusedIds }
      : undefined
  const outcome = { type: lastRun?.status === 'stopped' ? 'cancelled' : 'success' } as const
  const result = lastRun?.status === 'completed' ? (lastRun.output ?? undefined) : undefined
  const metadata = { status: lastRun?.status ?? 'idle', refusal } as const
  return [runFinished(input, metadata, { outcome, result, usage })]
}

function* stamped(events: Iterable<AGUIEvent>): Generator<AGUIEvent> {
  for (const event of events) yield { ...event, timestamp: clock() }
}
