/** Keys and indexes from the root to a value, such as `['edits', 0, 'text']`. Safe to keep. */
export type JsonPath = readonly (string | number)[]

/** A top-level field whose value is complete. */
export interface FieldEvent {
  field: string
  value: unknown
}

/**
 * Options for `createProgressiveArgParser`. Callbacks run synchronously inside `push`, in document
 * order. If one throws, `push` throws that error and the parser stops.
 */
export interface ProgressiveArgParserOptions {
  /**
   * Gets each new piece of a string value, at any depth, before that string's `onValue`. A piece is
   * decoded, is never empty, and never ends between the halves of a surrogate pair.
   */
  onText?: ((path: JsonPath, delta: string) => void) | undefined
  /** Gets each completed value below the root, children before their parent. */
  onValue?: ((path: JsonPath, value: unknown) => void) | undefined
  /** Keep raw control characters and unknown escapes such as `\d` as content. Default: false. */
  lenient?: boolean | undefined
  /** How deep objects and arrays may nest. The root counts as 1. Default: 1,000. */
  maxDepth?: number | undefined
  /** How many UTF-16 code units may be pushed in all. Default: 64 Mi. */
  maxLength?: number | undefined
}

/**
 * Parses one JSON object from chunks of text. Once `push` or `end` has thrown, both keep throwing
 * that same error, and `value` and `partial` keep all that came before the fault.
 */
export interface ProgressiveArgParser {
  /** Reads the next chunk, and returns the top-level fields that it completed, in order. */
  push(chunk: string): FieldEvent[]
  /** Throws unless the object has closed. Cut input is never repaired, so the list is empty. */
  end(): FieldEvent[]
  /** The completed top-level fields. The parser never changes a value that is complete. */
  readonly value: Record<string, unknown>
  /** `value` plus the open containers and the growing string. One object, mutated in place. */
  readonly partial: Record<string, unknown>
  /** Whether the object has closed. */
  readonly done: boolean
}
