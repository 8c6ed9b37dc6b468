import type { AGUIEvent, Interrupt, RunAgentInput } from '@ag-ui/core'
import {
  ForerunError,
  resumeStreamed,
  runStreamed,
  type Agent,
  type ModelUsage,
  type RunOptions,
  type RunResult,
  type RunStream,
} from '@forerun/runner'
import { publicError, RequestError } from '@forerun/runner/http'
import { badAnswer } from '../answers.js'
import { lastUserMessages } from '../request.js'
import { interruptsSpent, runError, runFinished, runStarted } from '../response.js'
import { spentSince } from '../usage.js'
import { ClientThread } from './client-thread.js'
import { checkEarlierInput } from './earlier-input.js'
import { nothingToAnswer, readHistory, readUserMessages, userMessagesAfter } from './history.js'
import type { Pauses, Resumption } from './pauses.js'
import { RunWriter } from './run-writer.js'
import type { Sealer } from './seal.js'
import { withdrawPause } from './withdraw.js'

/** A request that has been read and accepted. */
export interface Exchange {
  agent: Agent
  input: RunAgentInput
  options: RunOptions
  pauses: Pauses
  sealer: Sealer
  report: (error: unknown) => void
  outputAsText: boolean
  maxBodyBytes: number
}

/** An exchange, with what writes its response. */
interface Responding extends Exchange {
  thread: ClientThread
  writer: RunWriter
}

type Run = AsyncGenerator<AGUIEvent, RunResult>

/** Every event of one response. It never throws: a failure is the last event. */
export async function* respond(exchange: Exchange): AsyncGenerator<AGUIEvent> {
  const { input, pauses, report } = exchange
  const thread = new ClientThread(input, exchange)
  const writer = new RunWriter(thread)
  const options = writer.marks.replaced.watch(exchange.options)
  const responding = { ...exchange, thread, writer, options }
  let paused: Resumption | undefined
  let result: RunResult | undefined
  const spent = (all: ModelUsage[] = []) => spentSince(paused?.usageByModel ?? [], all)
  yield runStarted(input)
  try {
    // A client that has already left does not use its pause up.
    options.signal?.throwIfAborted()
    paused = await pauses.take(input.resume)
    result = yield* paused ? resume(responding, paused) : start(responding)
    yield* writer.close()
    const { status, output, refusal, usageByModel } = result
    const interrupts = result.status === 'paused' ? yield* pause(responding, result) : undefined
    const messageIds = writer.marks.refusedIds
    yield runFinished(
      input,
      { status, refusal: refusal && { reason: refusal.reason, messageIds } },
      {
        outcome: interrupts ? { type: 'interrupt', interrupts } : { type: 'success' },
        result: status === 'completed' ? output : undefined,
        usage: spent(usageByModel),
      },
    )
  } catch (error) {
    if (!(error instanceof RequestError) && !options.signal?.aborted) report(error)
    if (pauses.spent) {
      yield* writer.close()
      yield interruptsSpent(input)
    }
    const ended = result ?? (error instanceof ForerunError ? error : undefined)
    yield runError(publicError(error), spent(ended?.usageByModel))
  }
}

async function* start({ agent, input, options, pauses, sealer, thread, writer }: Responding): Run {
  const results = yield* withdrawPause(thread, pauses)
  const leftOut: ReadonlySet<unknown> = yield* checkEarlierInput(agent, thread, options)
  const messages = input.messages.filter((message) => !leftOut.has(message))
  const history = await readHistory([...messages, ...results], sealer, agent.tools)
  if (history.length === 0) throw nothingToAnswer()
  writer.marks.begin(lastUserMessages(messages))
  return yield* write(runStreamed(agent, history, options), writer)
}

async function* resume(responding: Responding, paused: Resumption): Run {
  const { agent, input, options, report, sealer, writer } = responding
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
    report(error)
    throw badAnswer('The edited arguments could not be checked.')
  }
}

/** Stores the run, and notes on the calls that have yet to begin where it waits. */
async function* pause(
  { pauses, thread, writer }: Responding,
  result: RunResult & { status: 'paused' },
): AsyncGenerator<AGUIEvent, Interrupt[] | undefined> {
  if (!writer.place) return undefined
  const { interrupts, ...stored } = await pauses.save(result, writer.place)
  // If only inner agents ask, the last turn's calls may be in the background.
  if (result.pending.some(({ parentCallId }) => parentCallId === undefined)) {
    for (const id of writer.waitingCallIds)
      yield await thread.seal(id, { pause: stored }, 'tool-call')
  }
  return interrupts
}

async function* write(stream: RunStream, writer: RunWriter): Run {
  for await (const event of stream) yield* writer.write(event)
  return stream.result
}
