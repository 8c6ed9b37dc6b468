import { brandError } from './brand.js'

/**
 * Why the text was refused: it is not the JSON that was expected (`syntax`), it ended too soon
 * (`incomplete`), or it passed a limit (`max_depth`, `max_length`).
 */
export type ProgressiveJsonErrorCode = 'syntax' | 'incomplete' | 'max_depth' | 'max_length'

/** The text is not whole JSON within the parser's limits. */
export class ProgressiveJsonError extends Error {
  static {
    brandError(this, 'ProgressiveJsonError')
  }

  override readonly name = 'ProgressiveJsonError'
  /** The kind of fault. Unlike the message, it is stable. */
  readonly code: ProgressiveJsonErrorCode
  /** Where the fault is: an index into all the text pushed, in UTF-16 code units. */
  readonly offset: number

  constructor(code: ProgressiveJsonErrorCode, offset: number, message: string) {
    super(message)
    this.code = code
    this.offset = offset
  }
}
