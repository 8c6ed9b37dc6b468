// A run's history differs from what a page shows: it has placeholders, late results and a repair
// message, and lacks what was refused. These marks let `readHistory` make the one from the other.

import type { AGUIEvent, UserMessage } from '@ag-ui/core'
import {
  ModelError,
  type Agent,
  type AssistantMessage,
  type FinishReason,
  type ForerunError,
  type Message,
  type RunEvent,
} from '@forerun/runner'
import { hasFiles } from '../content.js'
import { lastUserMessages } from '../request.js'
import { outputState } from '../structured-answer.js'
import type { ClientThread } from './client-thread.js'
import { markPassed } from './earlier-input.js'
import type { Lane } from './lane.js'
import { LateMarks } from './late-results.js'
import { refusedPartsOf } from './refused-parts.js'
import { ReplacedHistory } from './replaced-history.js'

/** The statuses with which a provider says that the request itself is at fault. */
const BAD_REQUEST = [400, 413, 415, 422]

/** Follows the outer run, and seals on the client's messages what the next history needs. */
export class HistoryMarks {
  /** The messages that a guardrail has refused. */
  refusedIds: string[] = []
  readonly replaced: ReplacedHistory
  readonly #thread: ClientThread
  readonly #lane: Lane
  readonly #late: LateMarks
  /** The user's messages that no turn has followed yet. */
  #unanswered: UserMessage[] = []
  /** The id of the thread's last message that is in the run's history. */
  #lastId = ''
  #checksInput = false
  /** Why the last request ended, if the model finished it. */
  #reason: FinishReason | undefined
  /** The message of the last turn that the model finished. */
  #written: AssistantMessage | undefined

  constructor(thread: ClientThread, lane: Lane) {
    this.#thread = thread
    this.#lane = lane
    this.#late = new LateMarks(thread)
    this.replaced = new ReplacedHistory(thread)
  }

  /** Takes the user's new messages, and the id of the message that the run goes on from. */
  begin(said: UserMessage[], lastId = ''): void {
    this.#unanswered = said
    this.#lastId = lastId
    for (const [callId, id] of this.#lane.backgroundIds) this.#late.follow(callId, id)
  }

  /** It has to get each event before the lane does. */
  async *write(event: RunEvent): AsyncGenerator<AGUIEvent> {
    const { turn } = this.#lane
    switch (event.type) {
      case 'agent-start':
        this.#checksInput ||= Boolean((event.agent as Agent).guardrails?.input?.length)
        break
      case 'model-start':
        yield* this.#keepAdvice(event)
        this.#reason = undefined
        yield* this.#late.delivered(event, this.#lastId)
        break
      case 'model-end':
        this.#reason = event.reason
        this.#written = event.message
        if (turn?.isInThread) this.#lastId = turn.messageId
        if (this.#checksInput) yield* markPassed(this.#unanswered, this.#thread)
        this.#unanswered = []
        break
      case 'model-error':
        if (!event.willRetry) yield* this.#dropFiles(event.error)
        break
      case 'compact-end':
        if (!event.error) this.replaced.noteSummary()
        break
      case 'tool-background':
        if (turn) yield* this.#late.add(event.callId, turn.call(event.callId).id, this.#lastId)
        break
      case 'tool-end':
        this.#late.ended(event.callId)
        break
      case 'agent-error':
        yield* this.#keepAdvice(event.error)
        yield* this.#late.delivered(event.error, this.#lastId)
        break
      case 'agent-end':
        if (event.status !== 'completed') yield* this.#late.delivered(event, this.#lastId)
        yield* event.refusal ? this.#withhold(event.agent as Agent) : this.#keep(event.messages)
    }
  }

  /** After a reply that was no answer, the runner tells the model so in the user's place. */
  async *#keepAdvice(next: {
    readonly messages?: readonly Message[] | undefined
  }): AsyncGenerator<AGUIEvent> {
    const { turn } = this.#lane
    // Reading an event's messages copies the history, so that comes last.
    if (!this.#reason || !turn || turn.hasCalls) return
    const last = next.messages?.at(-1)
    if (last?.role === 'user' && last.fromRunner) yield* turn.seal({ repair: last })
  }

  /** Seals on the last turn what the run has changed in the history before it. */
  async *#keep(final: readonly Message[]): AsyncGenerator<AGUIEvent> {
    const { turn } = this.#lane
    if (!turn || !this.#written) return
    const refusedParts = await refusedPartsOf(final)
    if (refusedParts.length > 0) yield* turn.seal({ refusedParts })
    yield* this.replaced.keep(final, turn, this.#written)
  }

  /** The client sends a refused message again with each request, which would end the thread. */
  *#withhold({ output }: Agent): Generator<AGUIEvent> {
    const { turn } = this.#lane
    if (this.#reason === 'refusal' || this.#reason === 'filtered') return
    // After a turn with calls, it is the input that was refused, by the agent of a handoff.
    if (this.#reason === undefined || turn?.hasCalls)
      this.refusedIds = this.#lastInput().map(({ id }) => id)
    else if (turn?.isInThread) {
      this.refusedIds = [turn.messageId]
      if (output && !this.#thread.outputAsText) yield outputState(this.#thread.state, undefined)
    }
    for (const id of this.refusedIds) yield this.#thread.leaveOut(id)
  }

  #lastInput(): UserMessage[] {
    if (this.#unanswered.length > 0) return this.#unanswered
    const { messages } = this.#thread
    const end = messages.findLastIndex(({ role }) => role === 'user') + 1
    return lastUserMessages(messages.slice(0, end))
  }

  /** So would a file that this model does not take, where the run has found no way round it. */
  async *#dropFiles(error: ForerunError): AsyncGenerator<AGUIEvent> {
    const status = error instanceof ModelError ? error.status : undefined
    if (error.code !== 'invalid_input' && !BAD_REQUEST.includes(status ?? 0)) return
    for (const message of this.#unanswered) {
      if (hasFiles(message.content)) yield* this.#thread.addToSeal(message, { filesRefused: true })
    }
  }
}
