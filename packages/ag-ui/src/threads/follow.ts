import type { AGUIEvent, RunAgentInput, TokenUsage } from '@ag-ui/core'
import { ClosedError, publicFailure, type PublicError } from '@forerun/runner/http'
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
  /** Absent if nothing runs during this response. */
  let before = visit.submitted?.before
  let asking: ReturnType<typeof setTimeout> | undefined
  try {
    for await (const event of events) {
      if (event.type === 'snapshot') writer ??= new ThreadWriter(visit, event)
      if (!writer) continue
      yield* stamped(writer.write(event))
      if (writer.state.status !== 'running') break
      if (event.type === 'snapshot') before ??= event
      if (event.type !== 'snapshot' && event.type !== 'pending') continue
      clearTimeout(asking)
      if (event.pending.length > 0) asking = setTimeout(() => void events.return?.(), ASK_AFTER_MS)
    }
  } catch (error) {
    unlessClosed(error)
  } finally {
    clearTimeout(asking)
  }
  if (signal.aborted) return
  yield* stamped(writer?.close() ?? [])
  const { status = 'running', pending = [] } = writer?.state ?? {}
  if (writer && (status === 'idle' || pending.length > 0)) {
    // Events do not say what was spent while the run goes on, nor by which model.
    const after = before && (await visit.thread.read().catch(unlessClosed))
    const usage = before && after && spentSince(before.usageByModel, after.usageByModel)
    yield* ending(visit, writer, usage)
  } else yield* failure(visit, CLOSED)
}

/** A response whose threads close ends with what it knows by then. */
function unlessClosed(error: unknown): undefined {
  if (!(error instanceof ClosedError)) throw error
}

function failure({ input }: Visit, error: PublicError, usage?: TokenUsage[]): AGUIEvent[] {
  return [...(input.resume?.length ? [interruptsSpent(input)] : []), runError(error, usage)]
}

function ending(visit: Visit, writer: ThreadWriter, usage: TokenUsage[] | undefined): AGUIEvent[] {
  const { input, mayEdit } = visit
  const { pending, lastRun } = writer.state
  if (pending.length > 0) {
    const interrupts = pending.map((question) => ({
      id: question.questionId,
      ...questionAbout(question, mayEdit(question.toolName)),
      ...writer.calls.placeOf(question),
    }))
    const outcome = { type: 'interrupt', interrupts } as const
    return [runFinished(input, { status: 'paused' }, { outcome, usage })]
  }
  if (lastRun?.status === 'failed') return failure(visit, publicFailure(lastRun.error), usage)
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
