/** Keys and indexes from the root to a value, such as `['edits', 0, 'text']`. Safe to keep. */
export type JsonPath = readonly (string | number)[]

/** A `T` that is still arriving: any part may be missing, and the last string may be cut. */
export type Snapshot<T> = T extends string
  ? string
  : T extends readonly (infer Item)[]
    ? Snapshot<Item>[]
    : T extends object
      ? { [Key in keyof T]?: Snapshot<T[Key]> }
      : T

/** A top-level field whose value is complete. */
export type FieldEvent<T = Record<string, unknown>> = {
  [Key in keyof T & string]: { field: Key; value: Required<T>[Key] }
}[keyof T & string]

/**
 * Options for a parser. Callbacks run synchronously inside `push`, in document order. If one throws,
 * `push` throws that error and the parser stops.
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
 * Parses one JSON value of any kind from chunks of text. Once `push` or `end` has thrown, both keep
 * throwing that same error, and `snapshot` keeps all that came before the fault.
 */
export interface JsonParser<T = unknown> {
  /** Reads the next chunk. */
  push(chunk: string): void
  /** Gives the whole value, or throws if the text was cut. */
  end(): T
  /**
   * The value so far, or `undefined` before it begins. It never changes, and shares what is closed
   * with the one before. Until more is known, this gives the same one again.
   */
  snapshot(): Snapshot<T> | undefined
  /** Whether the value is whole. */
  readonly done: boolean
}

/**
 * Parses one JSON object from chunks of text. Once `push` or `end` has thrown, both keep throwing
 * that same error, and `value`, `partial` and `snapshot` keep all that came before the fault.
 */
export interface ProgressiveArgParser<T = Record<string, unknown>> {
  /** Reads the next chunk, and returns the top-level fields that it completed, in order. */
  push(chunk: string): FieldEvent<T>[]
  /** Throws unless the object has closed. Cut input is never repaired, so the list is empty. */
  end(): FieldEvent<T>[]
  /**
   * `partial` as it is now. It never changes, and shares what is closed with the one before. Until
   * more is known, this gives the same one again.
   */
  snapshot(): Snapshot<T>
  /** The completed top-level fields. The parser never changes a value that is complete. */
  readonly value: Partial<T>
  /** `value` plus the open containers and the growing string. One object, mutated in place. */
  readonly partial: Snapshot<T>
  /** Whether the object has closed. */
  readonly done: boolean
}
