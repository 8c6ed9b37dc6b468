import { ForerunError } from '@forerun/tool-context'

/** Room for the ids and types of an ordinary turn, which are not what the model wrote. */
const FRAMING = 512

/** Counts what an adapter has taken in of one turn, and refuses what is past the limit. */
export class TurnLength {
  readonly #limit: number
  #length: number

  /** `limit` is the request's `maxLength`. */
  constructor(limit = 64 * 2 ** 20, framing = FRAMING) {
    this.#length = -framing
    this.#limit = limit
  }

  /** Counts characters. A negative number gives them back. */
  add(length: number): void {
    if ((this.#length += length) <= this.#limit) return
    const message = `The model wrote more than ${this.#limit} characters in one turn (limits.maxTurnLength).`
    throw new ForerunError('limit_exceeded', message)
  }

  /**
   * Counts a text or JSON value that is kept, less the characters of it that are `counted` already.
   * It returns how many are counted for the value now.
   */
  hold(value: unknown, counted = 0): number {
    const length = Math.max(lengthOf(value), counted)
    this.add(length - counted)
    return length
  }
}

function lengthOf(value: unknown): number {
  if (value === undefined) return 0
  if (typeof value === 'string') return value.length
  if (typeof value !== 'object' || value === null) return 1
  let length = 2
  for (const [key, inner] of Object.entries(value)) length += key.length + lengthOf(inner)
  return length
}
