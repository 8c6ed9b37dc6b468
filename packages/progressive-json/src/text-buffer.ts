/** How many characters may gather in small pieces before they are copied into one block. */
export const BLOCK_LENGTH = 4096

/**
 * Joins many small pieces into a string that is cheap to keep. Engines hold `a + b` as a node that
 * points to both, so text joined from tokens would take ten times its own size.
 */
export class TextBuffer {
  #blocks = ''
  #pieces = ''

  get text(): string {
    return this.#blocks + this.#pieces
  }

  append(piece: string): void {
    this.#pieces += piece
    if (this.#pieces.length < BLOCK_LENGTH) return
    this.#blocks += copy(this.#pieces)
    this.#pieces = ''
  }

  /** Returns the text and empties the buffer. */
  take(): string {
    const text = this.#blocks + copy(this.#pieces)
    this.#blocks = this.#pieces = ''
    return text
  }
}

/**
 * Slicing makes the engine lay a joined string out in one piece, which frees its nodes and the
 * chunks that they point into. V8 does so anyway below 13 characters.
 */
function copy(text: string): string {
  return text.length < 13 ? text : (' ' + text).slice(1)
}
