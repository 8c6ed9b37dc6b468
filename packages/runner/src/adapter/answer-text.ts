import { parseJson } from '@forerun/tool-context/internal'

type Emit = (type: 'text-delta' | 'reasoning-delta', delta: string) => void

const GAP = '\n\n'

/**
 * Makes a turn's text of the several messages that one response may hold. A remark before the
 * answer counts as reasoning. What may be one is held back until the next item shows whether it is.
 */
export class AnswerText {
  readonly #emit: Emit
  readonly #isStructured: boolean
  /** Where the text of the current message goes. `undecided` waits for its first character. */
  #route: 'text' | 'reasoning' | 'held' | 'undecided' = 'text'
  #held = ''
  #text = ''
  #needsGap = false
  #messages = 0

  /** `isStructured` if the answer has to be a JSON object. */
  constructor(emit: Emit, isStructured: boolean) {
    this.#emit = emit
    this.#isStructured = isStructured
  }

  /** The turn's text if it had several messages. It is stored, to tell later if the app edited it. */
  get joined(): string | undefined {
    if (this.#messages < 2) return undefined
    return this.#text + (this.#held && this.#needsGap ? GAP : '') + this.#held
  }

  /** Starts a message, just before its first text. `isCommentary` if the server calls it that. */
  nextMessage(isCommentary: boolean): void {
    this.#messages++
    if (!isCommentary) this.#emit('reasoning-delta', this.#takeHeld())
    else if (this.#held && !this.#isStructured) this.#held += GAP
    this.#needsGap = this.#text !== ''
    if (!this.#isStructured) this.#route = isCommentary ? 'held' : 'text'
    else if (isCommentary) this.#route = 'reasoning'
    else if (this.#text && parseJson(this.#text) === undefined) {
      // Some servers split one object over several messages.
      this.#needsGap = false
      this.#route = 'text'
    } else this.#route = 'undecided'
  }

  push(delta: string): void {
    if (this.#route === 'text') return this.#send(delta)
    if (this.#route === 'reasoning') return this.#emit('reasoning-delta', delta)
    this.#held += delta
    const first = this.#route === 'undecided' && /\S/.exec(delta)?.[0]
    if (!first) return
    // Prose would spoil the JSON, unless it turns out to be all that the model has to say.
    this.#route = first === '{' || first === '`' ? 'text' : this.#text ? 'reasoning' : 'held'
    this.push(this.#takeHeld())
  }

  /** A call or the turn's end has come, so what is held is the turn's text. */
  release(): void {
    this.#send(this.#takeHeld())
  }

  #takeHeld(): string {
    const held = this.#held
    this.#held = ''
    return held
  }

  #send(text: string): void {
    if (!text) return
    const delta = this.#needsGap ? GAP + text : text
    this.#needsGap = false
    // Only an adapter that tells of messages has a use for the text, and it may be long.
    if (this.#messages > 0) this.#text += delta
    this.#emit('text-delta', delta)
  }
}
