import { ProgressiveJsonError } from './error.js'
import { Machine } from './machine.js'
import { Tree } from './tree.js'
import type {
  FieldEvent,
  JsonParser,
  ProgressiveArgParserOptions,
  ProgressiveArgParser,
} from './types.js'

/**
 * Creates a parser for one JSON value of any kind that arrives in chunks. However the text is cut,
 * the value is that of `JSON.parse`. `T` is taken on trust.
 */
export function createJsonParser<T = unknown>(
  options: ProgressiveArgParserOptions = {},
): JsonParser<T> {
  return new Parser(options) as JsonParser<T>
}

/**
 * Creates a parser for one JSON object that arrives in chunks, such as a tool call's arguments. It
 * reports each field once it is complete, and refuses any other root. `T` is taken on trust.
 */
export function createProgressiveArgParser<T extends object = Record<string, unknown>>(
  options: ProgressiveArgParserOptions = {},
): ProgressiveArgParser<T> {
  return new ArgParser(options) as unknown as ProgressiveArgParser<T>
}

/** Guards the machine: checks what goes in, and keeps it stopped after a failure. */
class Parser implements JsonParser {
  protected readonly tree: Tree
  readonly #machine: Machine
  readonly #maxLength: number
  #reading = false
  /** Boxed, because a callback may throw `undefined`. */
  #failure: { error: unknown } | undefined

  constructor(options: ProgressiveArgParserOptions, completeFields?: Record<string, unknown>) {
    const { lenient = false, maxDepth = 1000, maxLength = 64 * 1024 * 1024 } = options
    this.tree = new Tree(options, completeFields)
    this.#machine = new Machine(this.tree, lenient, checkLimit('maxDepth', maxDepth))
    this.#maxLength = checkLimit('maxLength', maxLength)
  }

  get done(): boolean {
    return this.#machine.done
  }

  push(chunk: string): void {
    this.#checkReady()
    this.#reading = true
    try {
      this.#checkChunk(chunk)
      this.#machine.read(chunk)
    } catch (error) {
      this.#stop(error)
    }
    this.#reading = false
  }

  end(): unknown {
    this.#checkReady()
    try {
      this.#machine.end()
    } catch (error) {
      this.#stop(error)
    }
    return this.tree.root
  }

  snapshot(): unknown {
    return this.tree.snapshot()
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

class ArgParser extends Parser {
  readonly value: Record<string, unknown>
  readonly partial = this.tree.root

  constructor(options: ProgressiveArgParserOptions) {
    const value = {}
    super(options, value)
    this.value = value
  }

  override push(chunk: string): FieldEvent[] {
    super.push(chunk)
    return this.tree.takeFields()
  }

  override end(): FieldEvent[] {
    super.end()
    return []
  }
}

function checkLimit(name: string, limit: number): number {
  if (limit === Infinity || (Number.isInteger(limit) && limit > 0)) return limit
  throw new RangeError(`${name} must be a positive integer or Infinity, got ${limit}`)
}
