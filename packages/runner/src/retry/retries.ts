import type { ForerunError } from '@forerun/tool-context'
import { ModelError } from '../errors.js'
import type { RunSettings } from '../options.js'

const FIRST_WAIT_MS = 500
/** A server that asks for more is left to the app, which has `error.retryAfterMs`. */
const LONGEST_WAIT_MS = 60_000
/** More than any list of fallback models, so that only a model that lies about having one meets it. */
const MAX_BACKUPS = 20

/** Decides whether the failed requests of one turn are sent again. */
export class Retries {
  #retries = 0
  #backups = 0
  readonly #options: Pick<RunSettings, 'maxRetries' | 'retryAfterText'>

  constructor(options: Pick<RunSettings, 'maxRetries' | 'retryAfterText'>) {
    this.#options = options
  }

  /** How long to wait before the next try, if there should be one. `wasRead` is about its text. */
  waitAfter(
    { error, hasBackup }: { error: ForerunError; hasBackup?: boolean | undefined },
    wasRead: boolean,
  ): number | undefined {
    const { maxRetries = 2, retryAfterText = false } = this.#options
    // A reader would show the second answer joined to the start of the first.
    if (!(error instanceof ModelError) || (wasRead && !retryAfterText)) return undefined
    if (hasBackup && this.#backups++ < MAX_BACKUPS) return 0

    // The client of the provider's SDK has already retried what failed before the stream began.
    const midStream = error.code === 'model_stream_failed' || error.code === 'model_stream_cut'
    const { retryable, retryAfterMs = 0 } = error
    if (!midStream || !retryable || retryAfterMs > LONGEST_WAIT_MS) return undefined
    if (this.#retries >= maxRetries) return undefined
    return Math.max(retryAfterMs, FIRST_WAIT_MS * 2 ** this.#retries++ * (1 + Math.random() / 4))
  }
}
