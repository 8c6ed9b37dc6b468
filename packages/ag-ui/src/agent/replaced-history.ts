// The client sends its whole thread with each request. So that a summary is made once, a history
// that the run has replaced is sealed on the response's last turn, and stands for all before it.

import type { AGUIEvent } from '@ag-ui/core'
import type { AssistantMessage, Message, RunOptions } from '@forerun/runner'
import type { ClientThread } from './client-thread.js'
import type { TurnWriter } from './turn-writer.js'

/** The sealed copy comes back in each request, and must not push the thread over its limit. */
const SHARE_OF_BODY = 1 / 8

/** Notices that the run's history has been replaced, and has the client keep the new one. */
export class ReplacedHistory {
  readonly #thread: ClientThread
  #isReplaced = false

  constructor(thread: ClientThread) {
    this.#thread = thread
  }

  /** Notes a summary of `compact`. */
  noteSummary(): void {
    this.#isReplaced = true
  }

  /** The options to run with. */
  watch(options: RunOptions): RunOptions {
    const { prepareTurn } = options
    if (!prepareTurn) return options
    return {
      ...options,
      prepareTurn: async (info) => {
        const changes = await prepareTurn(info)
        if (changes?.history) this.#isReplaced = true
        return changes
      },
    }
  }

  /** Takes the run's final history, and its last turn with the message that this wrote. */
  async *keep(
    final: readonly Message[],
    turn: TurnWriter,
    written: AssistantMessage,
  ): AsyncGenerator<AGUIEvent> {
    if (!this.#isReplaced || !turn.isInThread) return
    // Not the whole message, whose reasoning may have been kept from readers.
    const said = ({ content, toolCalls }: AssistantMessage) => JSON.stringify([content, toolCalls])
    const at = final.findLastIndex(
      (each) => each.role === 'assistant' && said(each) === said(written),
    )
    const history = final.slice(0, Math.max(0, at))
    const { size } = new Blob([JSON.stringify(history)])
    if (history.length === 0 || size > this.#thread.maxBodyBytes * SHARE_OF_BODY) return
    yield* turn.seal({ history })
    // Or the thread would grow by one history for each response.
    for await (const [id, { history: outdated, ...rest }] of this.#thread.sealedTurns()) {
      if (outdated) yield await this.#thread.seal(id, rest)
    }
  }
}
