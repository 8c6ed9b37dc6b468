// How text and progress reach watchers in other processes: as items that are removed again.

import type { Draft } from '../record/draft.js'
import { LIVE_CALLS, listIn, nameAt, only, rangeFrom, valueIn } from '../record/layout.js'
import type { Item, ItemRange } from '../store/store.js'
import { callKey, merged, type Live, type LiveReply, type TrackedCall } from './live.js'

/** The pieces of a reply that are new since the chunk before. */
type Chunk = LiveReply

interface CallsItem {
  claim: string
  calls: TrackedCall[]
}

/** Writes what has changed of a run's live state. */
export class LiveWriter {
  #chunks = 0
  #written: { reply: LiveReply | undefined; pieces: number; calls: TrackedCall[] } | undefined

  /** Gives the change that stores what is new, which may be tried again, or nothing. */
  next({ claim, reply, calls: byKey }: Live): ((draft: Draft) => void) | undefined {
    const before = this.#written
    const calls = [...byKey.values()]
    const isNewReply = reply !== before?.reply
    const pieces = merged(reply?.pieces.slice(isNewReply ? 0 : before?.pieces) ?? [])
    const chunk: Chunk | undefined =
      reply && (isNewReply || pieces.length > 0) ? { ...reply, pieces } : undefined
    const hasNewCalls =
      before?.calls.length !== calls.length || calls.some((call, at) => call !== before.calls[at])
    if (!chunk && !hasNewCalls) return undefined
    this.#written = { reply, pieces: reply?.pieces.length ?? 0, calls }
    const position = chunk ? this.#chunks++ : 0
    return (draft) => {
      if (isNewReply) draft.remove(rangeFrom('live/reply'))
      if (chunk) draft.put(nameAt('live/reply', position), chunk)
      if (hasNewCalls) draft.put(LIVE_CALLS, { claim, calls } satisfies CallsItem)
    }
  }
}

/** Puts together the live state of a run in another process. */
export class LiveReader {
  live: Live | undefined
  #nextChunk = 0

  /** The items that it has yet to read. */
  get ranges(): ItemRange[] {
    return [only(LIVE_CALLS), rangeFrom('live/reply', this.#nextChunk)]
  }

  /** Gives `false` if the items are of another claim than those before, and have to be read again. */
  add(items: readonly Item[]): boolean {
    const stored = valueIn(items, LIVE_CALLS) as CallsItem | undefined
    if (stored?.claim !== this.live?.claim) {
      const wasReadFromStart = this.#nextChunk === 0
      this.live = undefined
      this.#nextChunk = 0
      if (stored && !wasReadFromStart) return false
    }
    if (!stored) return true
    const calls = new Map(stored.calls.map((call) => [callKey(call), call]))
    const live = (this.live = { claim: stored.claim, reply: this.live?.reply, calls })
    for (const [position, chunk] of listIn<Chunk>(items, 'live/reply')) {
      if (live.reply?.tryId !== chunk.tryId) live.reply = chunk
      else for (const piece of chunk.pieces) live.reply.pieces.push(piece)
      this.#nextChunk = position + 1
    }
    return true
  }
}
