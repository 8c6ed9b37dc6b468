import { ForerunError, ModelError, type ModelErrorReason } from '@forerun/runner'
import type { Ending, Setup } from '../api.js'

const REASONS: Record<ModelErrorReason, string> = {
  auth: 'refused the key. Check OPENAI_API_KEY.',
  rate_limit: 'has had too many requests. Wait a moment, then press Run.',
  quota: 'says that the account has no quota left.',
  content_refused: 'The model could not take an image or a file.',
  context_overflow: 'says that the conversation is too long for this model.',
}

/** For a server that gives no reason, and for a cassette that holds none. */
const STATUSES: Partial<Record<number, string>> = {
  401: REASONS.auth,
  404: 'does not know this model or path. Check FORERUN_MODEL and OPENAI_BASE_URL.',
  429: REASONS.rate_limit,
}

const CODES: Partial<Record<string, string>> = {
  model_connection: 'cannot be reached.',
  model_stream_cut: 'broke off in the middle of its answer.',
}

/**
 * Says why a run ended, if there is more to say than AG-UI does. The provider's own words stay in
 * the terminal, because they may quote the key.
 */
export function endingOf(error: unknown, { kind, host }: Setup): Ending | undefined {
  if (kind === 'cassette' && error instanceof ForerunError && error.code === 'aborted') {
    return { phase: 'stopped', message: 'The recording ends here, because its run was stopped.' }
  }
  if (!(error instanceof ModelError)) return undefined
  const { reason, status, code } = error
  const cause = reason ? REASONS[reason] : (STATUSES[status ?? 0] ?? CODES[code] ?? 'failed.')
  const sentences = [
    kind === 'cassette' && 'The recorded run failed here too.',
    `The model's server${host ? ` at ${host}` : ''} ${cause}`,
    status && `It answered with status ${status}.`,
    'The whole error is in the terminal of "npm run web".',
  ]
  return { phase: 'failed', message: sentences.filter(Boolean).join(' ') }
}
