import { EventType, PROTOCOL_VERSION, type AGUIEvent, type RunAgentInput } from '@ag-ui/core'
import {
  ForerunError,
  resumeStreamed,
  runStreamed,
  type Agent,
  type Message,
  type RunOptions,
  type RunResult,
  type RunStream,
} from '@forerun/runner'
import { badRequest, publicError, RequestError } from '@forerun/runner/http'
import { now } from '@forerun/tool-context'
import { badAnswer } from './answers.js'
import { lastUserMessages, readUserMessages, userMessagesAfter } from './history.js'
import type { Pauses } from './pauses.js'
import { RunWriter } from './run-writer.js'
import type { Sealer } from './seal.js'
import { Thread } from './thread.js'

/** A request that has been read and accepted. */
export interface Exchange {
  agent: Agent
  input: RunAgentInput
  history: Message[]
  options: RunOptions
  pauses: Pauses
  sealer: Sealer
  report: (error: unknown) => void
  outputAsText: boolean
  maxBodyBytes: number
}

/** What `RUN_FINISHED` has under `metadata.forerun`. */
export interface RunMetadata {
  /** After `failed`, a `RUN_ERROR` follows. */
  status: RunResult['status'] | 'failed'
  /** Why the run was refused, and the messages that a guardrail has taken out of the history. */
  refusal?: { reason: string; messageIds: string[] } | undefined
}

/** Every event of one response. It never throws: a failure is the last event. */
export async function* respond(exchange: Exchange): AsyncGenerator<AGUIEvent> {
  const { input, options, pauses, report } = exchange
  const { threadId, runId } = input
  const writer = new RunWriter(new Thread(input, exchange))
  const protocolVersion = PROTOCOL_VERSION
  yield { type: EventType.RUN_STARTED, timestamp: clock(), threadId, runId, protocolVersion }
  try {
    const { status, state, pending, output, refusal } = yield* drive(exchange, writer)
    yield* writer.close()
    const { place, marks } = writer
    const interrupts = state && place && (await pauses.save(state, pending, place))
    const forerun: RunMetadata = {
      status,
      refusal: refusal && { reason: refusal.reason, messageIds: marks.refusedIds },
    }
    yield {
      type: EventType.RUN_FINISHED,
      timestamp: clock(),
      threadId,
      runId,
      outcome: interrupts ? { type: 'interrupt', interrupts } : { type: 'success' },
      result: status === 'completed' ? output : undefined,
      usage: writer.usage.totals,
      metadata: { forerun },
    }
  } catch (error) {
    if (!(error instanceof RequestError) && !options.signal?.aborted) report(error)
    // A client forgets its interrupts only at RUN_FINISHED, and would answer them for ever. The
    // protocol lets an error follow that event.
    if (pauses.spent) {
      yield* writer.close()
      yield {
        type: EventType.RUN_FINISHED,
        timestamp: clock(),
        threadId,
        runId,
        outcome: { type: 'cancelled' },
        metadata: { forerun: { status: 'failed' } satisfies RunMetadata },
      }
    }
    const usage = writer.usage.totals
    yield { type: EventType.RUN_ERROR, timestamp: clock(), ...publicError(error), usage }
  }
}

async function* drive(exchange: Exchange, writer: RunWriter): AsyncGenerator<AGUIEvent, RunResult> {
  const { agent, input, history, pauses, sealer } = exchange
  const options = writer.marks.replaced.watch(exchange.options)
  // A client that has already left does not use its pause up.
  options.signal?.throwIfAborted()
  const paused = await pauses.take(input.resume)
  if (!paused) {
    if (history.length === 0) throw badRequest('There is no message for the agent to answer.')
    writer.marks.begin(lastUserMessages(input.messages))
    return yield* write(runStreamed(agent, history, options), writer)
  }

  // The history is the stored one. Of the client's, only what the user has said since then counts.
  const { state, place, approvals } = paused
  const said = userMessagesAfter(input.messages, place.turn.messageId, place.heard)
  const messages = await readUserMessages(said, sealer)
  writer.resume(place, said)
  try {
    return yield* write(resumeStreamed(agent, state, { ...options, approvals, messages }), writer)
  } catch (error) {
    // The runner checks edits before anything runs, so the person can try again.
    const isBadInput = error instanceof ForerunError && error.code === 'invalid_input'
    if (!isBadInput || !paused.hasEdits || writer.hasWritten) throw error
    await paused.putBack()
    // The schema's issues are for the person to read. What a schema throws is not.
    if (Array.isArray(error.cause)) throw badAnswer(error.message)
    exchange.report(error)
    throw badAnswer('The edited arguments could not be checked.')
  }
}

async function* write(stream: RunStream, writer: RunWriter): AsyncGenerator<AGUIEvent, RunResult> {
  for await (const event of stream) yield* writer.write(event)
  return stream.result
}

/** The clock of the run's own events, so that a client can subtract one time from another. */
function clock(): number {
  return Math.round(now())
}
