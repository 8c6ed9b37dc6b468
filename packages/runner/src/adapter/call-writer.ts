import { parseJson } from '@forerun/tool-context/internal'
import { ModelError } from '../errors.js'
import type { ModelEvent } from '../model/model.js'
import type { TurnLength } from './turn-length.js'

/** Rewrites streaming text. Each method returns the text that may go out now. */
export interface TextFilter {
  push(text: string): string
  end(): string
}

const PLACEHOLDERS = /^(?:\s*(?:\{\s*\}|null))+\s*(?=[{"])/
const NO_ARGUMENTS = /^\s*(?:\{\s*\}|null)\s*$/
const UNDECIDED = /^\s*(?:\{\s*\}?|n|nu|nul|null)?\s*$/
const MAX_UNDECIDED = 256
// Past this, held text goes to the runner, which applies its own limit to arguments.
const MAX_HELD = 16 * 1024 * 1024

/**
 * Writes the arguments of one call. It holds back a start that may be a placeholder (`{}` or
 * `null`) or a string that wraps the real object, and passes all else on at once.
 */
export class CallWriter {
  /** The id that the runner knows the call by. */
  readonly callId: string
  readonly #events: ModelEvent[]
  readonly #filter: TextFilter | undefined
  readonly #length: TurnLength
  #text = ''
  #counted = 0
  #state: 'undecided' | 'quoted' | 'passing' = 'undecided'

  constructor(
    callId: string,
    events: ModelEvent[],
    filter: TextFilter | undefined,
    length: TurnLength,
  ) {
    this.callId = callId
    this.#events = events
    this.#filter = filter
    this.#length = length
  }

  /** Whether the arguments so far are absent, `{}` or `null`. */
  get empty(): boolean {
    return this.#state === 'undecided' && (!this.#text.trim() || NO_ARGUMENTS.test(this.#text))
  }

  /** Whether the arguments so far are whole JSON. This parses them, so ask it rarely. */
  get whole(): boolean {
    // A raw line break in a string does not make the arguments any less whole.
    return parseJson(this.#text.replace(/[\n\r\t]/g, ' ')) !== undefined
  }

  /** Adds a piece of the arguments. An object counts as its JSON. */
  push(piece: unknown): void {
    if (piece === undefined || piece === null || piece === '') return
    const delta = typeof piece === 'string' ? piece : JSON.stringify(piece)
    this.#text += delta
    this.#counted = this.#length.hold(this.#text, this.#counted)
    if (this.#state === 'passing') {
      this.#send(delta)
      return
    }
    if (this.#state === 'undecided') {
      this.#text = this.#text.replace(PLACEHOLDERS, '')
      if (this.#text.length < MAX_UNDECIDED && UNDECIDED.test(this.#text)) return
      if (!this.#text.trimStart().startsWith('"')) {
        this.#release(this.#text)
        return
      }
      this.#state = 'quoted'
    }
    if (this.#text.length > MAX_HELD) this.#release(this.#text)
  }

  /** Takes all the arguments so far and adds what is new. Throws if they contradict what went out. */
  set(all: unknown): void {
    if (all === undefined || all === null || all === '') return
    const given = typeof all === 'string' ? all : JSON.stringify(all)
    const text = given.replace(PLACEHOLDERS, '')
    if (this.#state !== 'passing') {
      this.#text = ''
      this.#state = 'undecided'
    }
    if (text.startsWith(this.#text)) {
      this.push(text.slice(this.#text.length))
      return
    }
    // Some gateways write the final text again from the parsed value.
    const value = parseJson(text)
    if (value !== undefined && JSON.stringify(value) === JSON.stringify(parseJson(this.#text)))
      return
    throw new ModelError(
      'model_protocol',
      `The server's final arguments for call ${this.callId} contradict the ones it streamed.`,
    )
  }

  /** Says that no more arguments will come, and lets out what was held back. */
  end(): void {
    if (this.#state !== 'passing' && this.#text.trim()) {
      const inner = this.#state === 'quoted' ? parseJson(this.#text) : undefined
      const text = typeof inner === 'string' ? inner : this.#text
      this.#release(NO_ARGUMENTS.test(text) ? '{}' : text)
    }
    const delta = this.#filter?.end()
    if (delta) this.#events.push({ type: 'tool-call-delta', callId: this.callId, delta })
  }

  #release(text: string): void {
    this.#state = 'passing'
    this.#send(text)
  }

  #send(text: string): void {
    const delta = this.#filter ? this.#filter.push(text) : text
    if (delta) this.#events.push({ type: 'tool-call-delta', callId: this.callId, delta })
  }
}
