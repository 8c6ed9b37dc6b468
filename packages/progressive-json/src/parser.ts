import { ProgressiveJsonError } from './error.js'
import { Machine } from './machine.js'
import { Tree } from './tree.js'
import type { FieldEvent, ProgressiveArgParser, ProgressiveArgParserOptions } from './types.js'

/**
 * Creates a parser for one JSON object that arrives in chunks, such as a tool call's arguments.
 * However the text is cut, the values are those of `JSON.parse`.
 */
export function createProgressiveArgParser(
  options: ProgressiveArgParserOptions = {},
): ProgressiveArgParser {
  return new Parser(options)
}

/** Guards the machine: checks what goes in, and keeps it stopped after a failure. */
class Parser implements ProgressiveArgParser {
  readonly value: Record<string, unknown>
  readonly partial: Record<string, unknown>
  readonly #tree: Tree
  readonly #machine: Machine
  readonly #maxLength: number
  #reading = false
  /** Boxed, because a callback may throw `undefined`. */
  #failure: { error: unknown } | undefined

  constructor(options: ProgressiveArgParserOptions) {
    const { lenient = false, maxDepth = 1000, maxLength = 64 * 1024 * 1024 } = options
    this.#tree = new Tree(options)
    this.#machine = new Machine(this.#tree, lenient, checkLimit('maxDepth', maxDepth))
    this.#maxLength = checkLimit('maxLength', maxLength)
    this.value = this.#tree.value
    this.partial = this.#tree.partial
  }

  get done(): boolean {
    return this.#machine.done
  }

  push(chunk: string): FieldEvent[] {
    this.#checkReady()
    this.#reading = true
    try {
      this.#checkChunk(chunk)
      this.#machine.read(chunk)
    } catch (error) {
      this.#stop(error)
    }
    this.#reading = false
    return this.#tree.takeFields()
  }

  end(): FieldEvent[] {
    this.#checkReady()
    try {
      this.#machine.end()
    } catch (error) {
      this.#stop(error)
    }
    return []
  }

  #checkReady(): void {
    if (this.#failure) throw this.#failure.error
    if (this.#reading) throw new TypeError('A parser cannot be called from its own callback')
  }

  #checkChunk(chunk: unknown): void {
    if (typeof chunk !== 'string') {
      const hint = ArrayBuffer.isView(chunk) ? '; decode bytes with a TextDecoderStream' : ''
      throw new TypeError(`Expected a string chunk, got ${typeof chunk}${hint}`)
    }
    if (this.#machine.offset + chunk.length > this.#maxLength) {
      const message = `Expected at most ${this.#maxLength} characters (maxLength), found more`
      throw new ProgressiveJsonError('max_length', this.#maxLength, message)
    }
  }

  #stop(error: unknown): never {
    this.#failure = { error }
    throw error
  }
}

function checkLimit(name: string, limit: number): number {
  if (limit === Infinity || (Number.isInteger(limit) && limit > 0)) return limit
  throw new RangeError(`${name} must be a positive integer or Infinity, got ${limit}`)
}
