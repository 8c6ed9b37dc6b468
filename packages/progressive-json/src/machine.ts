import { ProgressiveJsonError } from './error.js'
import {
  canEndNumber,
  describe,
  endOfPlainText,
  EXPECTED,
  isWhitespace,
  nextNumberPart,
  unescape,
  type NumberPart,
  type State,
} from './grammar.js'
import { BLOCK_LENGTH, TextBuffer } from './text-buffer.js'
import type { Tree } from './tree.js'

/**
 * The state machine. It can stop after any character, and tells `tree` what it finds. Each `#read`
 * method moves `#at` past what it used, or changes the state so that another one reads it.
 */
export class Machine {
  readonly #tree: Tree
  readonly #lenient: boolean
  readonly #maxDepth: number
  #state: State
  /** The length of the earlier chunks, and the position in the current one. */
  #start = 0
  #at = 0
  /** The string being read: what has been passed on, and what is decoded but not yet passed on. */
  readonly #text = new TextBuffer()
  #delta = ''
  #inKey = false
  /** The number, literal or `\u` digits read so far. */
  #token = ''
  #numberPart: NumberPart = 'start'
  #literal = ''

  constructor(tree: Tree, lenient: boolean, maxDepth: number) {
    this.#tree = tree
    this.#state = tree.depth === 0 ? 'value' : 'rootObject'
    this.#lenient = lenient
    this.#maxDepth = maxDepth
  }

  get done(): boolean {
    return this.#state === 'done'
  }

  /** How many characters have been read. */
  get offset(): number {
    return this.#start + this.#at
  }

  read(chunk: string): void {
    while (this.#at < chunk.length) {
      const state = this.#state
      if (state === 'string') this.#readString(chunk)
      else if (state === 'number') this.#readNumber(chunk.charAt(this.#at))
      else if (state === 'escape') this.#readEscape(chunk.charAt(this.#at))
      else if (state === 'literal') this.#readLiteral(chunk.charAt(this.#at))
      else if (state === 'unicode') this.#readUnicode(chunk.charAt(this.#at))
      else this.#readStructure(chunk.charAt(this.#at))
    }
    this.#start += chunk.length
    this.#at = 0
    this.#flushWholeCharacters()
  }

  end(): void {
    const mayEnd = this.#state === 'number' && canEndNumber(this.#numberPart)
    // A number that is the whole text has no delimiter after it.
    if (mayEnd && this.#tree.depth === 0) this.#complete(Number(this.#token))
    if (this.done) return
    const expected = EXPECTED[mayEnd ? this.#afterValue() : this.#state]
    const message = `Expected ${expected} at offset ${this.offset}, but the text ended`
    throw new ProgressiveJsonError('incomplete', this.offset, message)
  }

  #readStructure(char: string): void {
    const state = this.#state
    if (state === 'afterMember' && char === ',') this.#state = 'key'
    else if (state === 'afterItem' && char === ',') this.#state = 'value'
    else if (state === 'colon' && char === ':') this.#state = 'value'
    else if ((state === 'key' || state === 'firstKey') && char === '"') this.#openString(true)
    else if ((state === 'afterMember' || state === 'firstKey') && char === '}') this.#close()
    else if ((state === 'afterItem' || state === 'firstItem') && char === ']') this.#close()
    else if (state === 'rootObject' && char === '{') this.#state = 'firstKey'
    else if (!isWhitespace(char)) {
      if (state !== 'value' && state !== 'firstItem') this.#fail(char)
      this.#openValue(char)
    }
    this.#at++
  }

  #openValue(char: string): void {
    if (char === '"') this.#openString(false)
    else if (char === '{') this.#openContainer({}, 'firstKey')
    else if (char === '[') this.#openContainer([], 'firstItem')
    else if (char === 't' || char === 'f' || char === 'n') {
      this.#literal = char === 't' ? 'true' : char === 'f' ? 'false' : 'null'
      this.#token = char
      this.#state = 'literal'
    } else {
      this.#numberPart = nextNumberPart('start', char) ?? this.#fail(char)
      this.#token = char
      this.#state = 'number'
    }
  }

  #openContainer(container: Record<string, unknown> | unknown[], state: State): void {
    if (this.#tree.depth >= this.#maxDepth) {
      const message = `Expected at most ${this.#maxDepth} levels of nesting (maxDepth), found more at offset ${this.offset}`
      throw new ProgressiveJsonError('max_depth', this.offset, message)
    }
    this.#tree.open(container)
    this.#state = state
  }

  #close(): void {
    this.#tree.close()
    this.#state = this.#afterValue()
  }

  #complete(value: unknown): void {
    this.#tree.complete(value)
    this.#state = this.#afterValue()
  }

  #afterValue(): State {
    if (this.#tree.depth === 0) return 'done'
    return this.#tree.inArray ? 'afterItem' : 'afterMember'
  }

  #readLiteral(char: string): void {
    if (char !== this.#literal[this.#token.length]) this.#fail(char)
    this.#token += char
    this.#at++
    if (this.#token.length < this.#literal.length) return
    this.#complete(this.#literal === 'null' ? null : this.#literal === 'true')
  }

  #readNumber(char: string): void {
    const part = nextNumberPart(this.#numberPart, char)
    if (part) {
      this.#numberPart = part
      this.#token += char
      this.#at++
      return
    }
    if (!canEndNumber(this.#numberPart)) this.#fail(char)
    // Only a delimiter ends a number: the 0 of `01` or the 1 of `1px` is never reported.
    const closer = this.#tree.inArray ? ']' : '}'
    const isDelimiter = this.#tree.depth > 0 && (char === ',' || char === closer)
    if (!isDelimiter && !isWhitespace(char)) this.#fail(char, this.#afterValue())
    this.#complete(Number(this.#token))
  }

  #openString(isKey: boolean): void {
    this.#inKey = isKey
    this.#state = 'string'
    if (!isKey) this.#tree.show('')
  }

  #readString(chunk: string): void {
    const end = endOfPlainText(chunk, this.#at)
    this.#delta += chunk.slice(this.#at, end)
    this.#at = end
    if (end === chunk.length) return
    if (this.#delta.length >= BLOCK_LENGTH) this.#flushWholeCharacters()

    const char = chunk.charAt(end)
    if (char === '"') this.#closeString()
    else if (char === '\\') this.#state = 'escape'
    else if (this.#lenient) this.#delta += char
    else this.#fail(char)
    this.#at++
  }

  #readEscape(char: string): void {
    if (char === 'u') {
      this.#token = ''
      this.#state = 'unicode'
    } else {
      const decoded = unescape(char)
      if (decoded === undefined && !this.#lenient) this.#fail(char)
      this.#delta += decoded ?? '\\' + char
      this.#state = 'string'
    }
    this.#at++
  }

  #readUnicode(char: string): void {
    if (Number.isNaN(parseInt(char, 16))) {
      if (!this.#lenient) this.#fail(char)
      // No escape after all, as in `C:\users`. The character may be the closing quote.
      this.#delta += '\\u' + this.#token
      this.#state = 'string'
      return
    }
    this.#token += char
    this.#at++
    if (this.#token.length < 4) return
    this.#delta += String.fromCharCode(parseInt(this.#token, 16))
    this.#state = 'string'
  }

  #closeString(): void {
    this.#flush(this.#delta, '')
    const text = this.#text.take()
    if (this.#inKey) {
      this.#tree.setKey(text)
      this.#state = 'colon'
    } else this.#complete(text)
  }

  /** Passes on the decoded text, but holds back a high surrogate until its partner comes. */
  #flushWholeCharacters(): void {
    const delta = this.#delta
    if (delta.length === 0) return
    const isHigh = (delta.charCodeAt(delta.length - 1) & 0xfc00) === 0xd800
    if (isHigh) this.#flush(delta.slice(0, -1), delta.slice(-1))
    else this.#flush(delta, '')
  }

  #flush(delta: string, heldBack: string): void {
    this.#delta = heldBack
    if (delta.length === 0) return
    this.#text.append(delta)
    if (!this.#inKey) this.#tree.grow(this.#text.text, delta)
  }

  #fail(char: string, state = this.#state): never {
    // The text before a fault is delivered, as it would have been had the chunk ended there.
    this.#flushWholeCharacters()
    const message = `Expected ${EXPECTED[state]} at offset ${this.offset}, found ${describe(char)}`
    throw new ProgressiveJsonError('syntax', this.offset, message)
  }
}
