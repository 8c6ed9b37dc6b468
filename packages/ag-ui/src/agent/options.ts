import type { RunAgentInput } from '@ag-ui/core'
import { ForerunError, type RunSettings } from '@forerun/runner'
import type { HandlerOptions } from '@forerun/runner/http'
import type { PauseStore } from './pause-store.js'

/** Makes a run's context. To refuse the request, throw or return a `Response`. */
export type ContextSource<Context> = (
  request: Request,
  input: RunAgentInput,
) => Context | Response | Promise<Context | Response>

/** The options of `agUiHandler`, apart from `context`. Those of a run apply to every run. */
export interface AgUiSettings<Context = unknown>
  extends HandlerOptions, Omit<RunSettings<Context>, 'stopWhen' | 'runId'> {
  /** Who is asking. Pauses and sealed data then work only for the user that they were made for. */
  userId?: ((context: Context) => string) | undefined
  /** Where runs wait for approval. The default is this handler's own memory. */
  store?: PauseStore | undefined
  /** How long an approval can be answered. The default is one hour. */
  pauseTtlMs?: number | undefined
  /** Sends a structured answer as the text of its message, and not as state. */
  outputAsText?: boolean | undefined
  /** 32 or more random characters, to seal what the client keeps for us. The default is a new one. */
  secret?: string | undefined
}

/** The options of `agUiHandler`. `context` is required if the agent's tools or hooks ask for one. */
export type AgUiOptions<Context = unknown> = AgUiSettings<Context> &
  (undefined extends Context
    ? { context?: ContextSource<Context> | undefined }
    : { context: ContextSource<Context> })

/** Throws for a setting that makes no sense, so that it fails at start-up and not in a request. */
export function checkOptions(options: AgUiOptions): void {
  const { context, secret, pauseTtlMs } = options
  const refuse = (message: string) => new ForerunError('invalid_definition', message)
  if (context !== undefined && typeof context !== 'function') {
    throw refuse('context must be a function of the request.')
  }
  if ((options as RunSettings).runId !== undefined) {
    throw refuse('runId cannot be set here: every run would have the same idempotency keys.')
  }
  if (secret !== undefined && !(secret.length >= 32)) {
    throw refuse('secret needs 32 or more characters. `openssl rand -base64 32` makes one.')
  }
  if (
    pauseTtlMs !== undefined &&
    !(Number.isSafeInteger(pauseTtlMs) && pauseTtlMs > 0 && pauseTtlMs <= 1e15)
  ) {
    throw refuse(`pauseTtlMs must be a positive whole number, not ${pauseTtlMs}.`)
  }
}
