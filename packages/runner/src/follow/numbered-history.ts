import type { CallStatus } from '@forerun/hooks'
import type { Message } from '@forerun/tool-context'
import { sameJson } from '@forerun/tool-context/internal'

/** A message that has entered a run's history, has changed, or has left it. */
export interface HistoryEdit {
  /** Counts the run's messages from 0, its input first. A message keeps its number for good. */
  number: number
  /** Absent if the message has been removed. */
  message?: Message | undefined
  /** For a message of the model, its turn. For a result, the turn that made the call. */
  turn?: number | undefined
  /** For a final result: how its call ended. */
  status?: CallStatus | undefined
  /** Set if that error is the tool's own `ctx.reject`. */
  rejected?: true | undefined
}

interface Slot {
  /** Absent for a message that came with a replaced history, and so is no new part of the run. */
  number: number | undefined
  shown: Message | undefined
}

/** Gives the messages of a history numbers that last, and tells what has changed since it last looked. */
export class NumberedHistory {
  #slots: Slot[]
  #count: number

  constructor(input: readonly Message[]) {
    this.#slots = input.map((shown, number) => ({ number, shown }))
    this.#count = input.length
  }

  get length(): number {
    return this.#slots.length
  }

  /** Compares the history from position `from` on. `undefined` keeps a place for a later message. */
  compare(from: number, messages: readonly (Message | undefined)[]) {
    const edits: (HistoryEdit & { position: number })[] = []
    const length = Math.max(from + messages.length, this.#slots.length)
    for (let position = from; position < length; position++) {
      const message = messages[position - from]
      const slot = (this.#slots[position] ??= { number: this.#count++, shown: undefined })
      const { number, shown } = slot
      slot.shown = message
      if (number !== undefined && !sameJson(shown, message))
        edits.push({ number, message, position })
    }
    return edits
  }

  /** Takes out the messages at these positions, so that those behind them move up. */
  remove(positions: readonly number[]): HistoryEdit[] {
    const removed = new Set(positions)
    const gone = this.#slots.filter((_, position) => removed.has(position))
    this.#slots = this.#slots.filter((_, position) => !removed.has(position))
    return gone.flatMap(({ number }) => (number === undefined ? [] : { number }))
  }

  /** Starts again from a history that has replaced the old one. What that left out is not removed. */
  replace(messages: readonly Message[]): void {
    // A summary keeps the latest messages, and one of those may still be refused.
    const shift = this.#slots.length - messages.length
    // `compact` keeps the user's last message before its summary, and so further from the end.
    const first = this.#slots.findLast(
      ({ shown }, at) => at <= shift && sameJson(shown, messages[0]),
    )
    this.#slots = messages.map((shown, position) => {
      const old = position === 0 ? first : this.#slots[position + shift]
      return { number: sameJson(old?.shown, shown) ? old?.number : undefined, shown }
    })
  }
}
