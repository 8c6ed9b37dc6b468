// A page gets one result for a background call, under that call. The model got a placeholder
// there, and the result later. So the call carries a sealed note of where that was.

import type { AGUIEvent } from '@ag-ui/core'
import type { Message, ToolMessage } from '@forerun/runner'
import { lateResults } from '@forerun/runner/adapter'
import type { LatePlace } from './seal.js'
import type { ClientThread } from './client-thread.js'

/** A background call's final result, with its place. */
export interface LateResult extends LatePlace {
  message: ToolMessage
}

/** The messages for the late results that follow one message of the thread. */
export function lateMessages(results: LateResult[]): Message[] {
  const batches = new Map<number, Parameters<typeof lateResults>[0]>()
  for (const { message, batch = Number.MAX_VALUE, waitId = `${message.callId}_end` } of results) {
    const members = batches.get(batch) ?? []
    batches.set(batch, members)
    members.push({ message, waitId })
  }
  return [...batches].sort(([a], [b]) => a - b).flatMap(([, members]) => lateResults(members))
}

/** Notes on each background call where its result stands. That takes at most three events for a call. */
export class LateMarks {
  readonly #thread: ClientThread
  /** By the run's id, until the result has been seen in the history: the id that the client knows. */
  readonly #ids = new Map<string, string>()
  /** Those of them that have ended, each with whether a request has gone out since. */
  readonly #ended = new Map<string, boolean>()

  constructor(thread: ClientThread) {
    this.#thread = thread
  }

  /** Follows a call that is in the background. */
  follow(callId: string, id: string): void {
    this.#ids.set(callId, id)
  }

  async *add(callId: string, id: string, after: string): AsyncGenerator<AGUIEvent> {
    this.follow(callId, id)
    yield await this.#note(id, { after })
  }

  ended(callId: string): void {
    if (this.#ids.has(callId) && !this.#ended.has(callId)) this.#ended.set(callId, false)
  }

  /** Notes the results that have entered the history, which is read only if one may have. */
  async *delivered(
    source: { readonly messages?: readonly Message[] | undefined },
    after: string,
  ): AsyncGenerator<AGUIEvent> {
    if (this.#ended.size === 0) return
    let batch = 0
    for (const [at, message] of source.messages?.entries() ?? []) {
      if (message.role !== 'tool') batch = at
      else if (message.resultOf !== undefined) {
        const id = this.#ids.get(message.resultOf)
        if (id) yield await this.#note(id, { after, batch, waitId: message.callId })
        this.#ids.delete(message.resultOf)
        this.#ended.delete(message.resultOf)
      }
    }
    // The rest come with the next request, or `prepareTurn` has trimmed them off this one.
    for (const [callId, wasDue] of this.#ended) {
      const id = this.#ids.get(callId)
      if (id && !wasDue) yield await this.#note(id, { after, batch: Number.MAX_VALUE })
      this.#ended.set(callId, true)
    }
  }

  #note(id: string, late: LatePlace): Promise<AGUIEvent> {
    return this.#thread.seal(id, { late }, 'tool-call')
  }
}
