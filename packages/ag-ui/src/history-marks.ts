// A run's history differs from what a page shows: it has placeholders, late results and a repair
// message, and lacks what was refused. These marks let `readHistory` make the one from the other.

import type { AGUIEvent, UserMessage } from '@ag-ui/core'
import {
  ModelError,
  type Agent,
  type AssistantMessage,
  type FinishReason,
  type ForerunError,
  type RunEvent,
} from '@forerun/runner'
import { hasFiles } from './content.js'
import type { Lane } from './lane.js'
import { LateMarks } from './late-results.js'
import { ReplacedHistory } from './replaced-history.js'
import { outputState } from './structured-answer.js'
import type { Thread } from './thread.js'

/** The statuses with which a provider says that the request itself is at fault. */
const BAD_REQUEST = [400, 413, 415, 422]

/** Follows the outer run, and seals on the client's messages what the next history needs. */
export class HistoryMarks {
  /** The messages that a guardrail has refused. */
  refusedIds: string[] = []
  readonly replaced: ReplacedHistory
  readonly #thread: Thread
  readonly #lane: Lane
  readonly #late: LateMarks
  /** The user's messages that no turn has followed yet. */
  #unanswered: UserMessage[] = []
  /** The id of the thread's last message that is in the run's history. */
  #lastId = ''
  /** Why the last request ended, if the model finished it. */
  #reason: FinishReason | undefined
  /** The message of the last turn that the model finished. */
  #written: AssistantMessage | undefined

  constructor(thread: Thread, lane: Lane) {
    this.#thread = thread
    this.#lane = lane
    this.#late = new LateMarks(thread)
    this.replaced = new ReplacedHistory(thread)
  }

  /** Takes the user's new messages, and the id of the message that the run goes on from. */
  begin(said: UserMessage[], lastId = ''): void {
    this.#unanswered = said
    this.#lastId = lastId
  }

  /** It has to get each event before the lane does. */
  async *write(event: RunEvent): AsyncGenerator<AGUIEvent> {
    const { turn } = this.#lane
    switch (event.type) {
      case 'model-start': {
        const last = event.messages.at(-1)
        const mayRepair = (event.agent as Agent).repairOutput && turn && !turn.hasCalls
        if (mayRepair && this.#reason && last?.role === 'user') yield* turn.seal({ repair: last })
        this.#reason = undefined
        yield* this.#late.delivered(event.messages, this.#lastId)
        break
      }
      case 'model-end':
        this.#reason = event.reason
        this.#written = event.message
        this.begin([], turn?.isInThread ? turn.messageId : this.#lastId)
        yield* this.#late.stillRunning(this.#lastId)
        break
      case 'model-error':
        yield* this.#dropFiles(event.error)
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
        yield* this.#late.delivered(event.error.messages ?? [], this.#lastId)
        break
      case 'agent-end':
        if (event.status !== 'completed') yield* this.#late.delivered(event.messages, this.#lastId)
        if (event.refusal) yield* this.#withhold(event.agent as Agent)
        else if (turn && this.#written)
          yield* this.replaced.keep(event.messages, turn, this.#written)
    }
  }

  /** The client sends a refused message again with each request, which would end the thread. */
  async *#withhold({ output }: Agent): AsyncGenerator<AGUIEvent> {
    const { turn } = this.#lane
    if (this.#reason === undefined) {
      this.refusedIds = this.#unanswered.map(({ id }) => id)
      for (const id of this.refusedIds) yield await this.#thread.seal(id, { refused: true })
    } else if (this.#reason !== 'refusal' && this.#reason !== 'filtered' && turn?.isInThread) {
      this.refusedIds = [turn.messageId]
      yield* turn.seal({ refused: true })
      if (output && !this.#thread.outputAsText) yield outputState(this.#thread.state, undefined)
    }
  }

  /** So would a file that this model does not take. */
  async *#dropFiles(error: ForerunError): AsyncGenerator<AGUIEvent> {
    const status = error instanceof ModelError ? error.status : undefined
    if (error.code !== 'invalid_input' && !BAD_REQUEST.includes(status ?? 0)) return
    for (const { id, content } of this.#unanswered) {
      if (hasFiles(content)) yield await this.#thread.seal(id, { filesRefused: true })
    }
  }
}
