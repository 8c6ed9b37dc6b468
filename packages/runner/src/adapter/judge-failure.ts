import type { ModelErrorReason } from '../errors.js'
import { readReport, type FailureReport } from './failure-report.js'
import { get } from './redact.js'
import { waitInHeaders, waitInWords } from './retry-after.js'
import { isSafetyStop } from './safety-stop.js'

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i')

// Most servers have no code of their own for an overflow, so their words have to tell.
const OVERFLOW = anyOf(
  'context.(length|window|size).exceeded', // OpenAI, Groq
  'exceed_context_size|request_too_large|max_prompt_tokens', // llama.cpp, Anthropic, Copilot
  '(prompt|input) (is )?too long', // Anthropic, Bedrock, Ollama
  'maximum (context|prompt|model) length', // OpenAI, vLLM, OpenRouter, Mistral, DeepSeek, xAI
  '(exceed(s|ed)?|(greater|longer|larger) than) [^.]{0,40}context (window|size|length|limit)',
  'context (size|window|length) (has been |is )?exceed|out of context', // llama.cpp, MiniMax
  '(input|prompt) token count[^.]{0,40}exceeds', // Gemini, Copilot
  'input tokens exceed|exceeded model token limit|reduce the length of the messages',
  'range of input length|(input|prompt) (length|tokens?)[^.]{0,40}exceed', // Alibaba, Volcano Engine
  'prompt exceeds max|exceeds? max message tokens|too many input tokens', // Z.ai, Volcano Engine, Bedrock
  String.raw`inputs\W+ tokens \+|while limit is \d|too many tokens: `, // Together, Cerebras, Cohere
)
// One request that is larger than a whole limit per minute. No wait helps, though it gets a 429.
const NEVER_FITS = /request too large for/i
const LIMIT_AND_REQUESTED = /limit:? (\d+), (?:used:? \d+, )?requested:? ~?(\d+)/i
const CONTENT_NAME = /image|invalid_file|unsupported_file/i
const CONTENT_TEXT = anyOf(
  String.raw`(\b|_)(images?|pdfs?|documents?|media|mime)(\b|_)|multi.?modal|\bvision\b`,
  String.raw`file.(data|content|type|size)|(uploaded|invalid|unsupported) file|file you uploaded`,
  'error while downloading|unable to download|string too long',
)
const PER_MINUTE = /per.?(min|sec)|\b[RT]PM\b|allocated quota exceeded/i
const PER_DAY = /per.?day|\b[RT]PD\b/i
const QUOTA_NAME = /quota|billing|credit|payment|balance|budget|(spend|usage).limit/i
const QUOTA_TEXT = anyOf(
  'spend(ing)? (limit|cap)|API usage limits|credit balance', // Anthropic
  'insufficient (credits?|balance|funds|quota)|more credits|key limit exceeded', // OpenRouter
  'budget has been exceeded', // LiteLLM
)
const RATE_NAME = /rate.?limit|throttl|too.?many.?requests|resource.?exhausted|slow_down/i
const RATE_TEXT = /rate.?limit|too many (requests|tokens, please wait)/i
const AUTH_NAME =
  /authenticat|unauthori[sz]ed|permission|api.?key|access.?denied|unrecognizedclient|expired.?token/i
const AUTH_TEXT = /(invalid|incorrect) (x-)?api.key|api key (not valid|expired)/i

const PERMANENT = /invalid|validation|auth|permission|not_?found/i
const PASSING = anyOf(
  'overload|server_error|api_error|internal|time.?out|unavailable|capacity|exhausted',
  'tool_use_failed|model(StreamError|NotReady)',
)

/** The refusal that a failure came in. Leave it out for a failure inside a stream. */
export interface FailedResponse {
  status: number
  /** A `Headers`, or a plain object with names in lower case. */
  headers?: unknown
}

/** What a failure means, as options for `ModelError`. */
export interface FailureVerdict {
  reason: ModelErrorReason | undefined
  /** Undefined if nothing in the failure tells. */
  retryable: boolean | undefined
  retryAfterMs: number | undefined
}

/** Says why a server failed, whether a retry may help, and when. `reported` is its error or text. */
export function judgeFailure(reported: unknown, response?: FailedResponse): FailureVerdict {
  const report = readReport(reported)
  const headers = response?.headers ?? get(reported, 'headers')
  const header = (name: string) => headerOf(headers, name)
  const exception = header('x-amzn-errortype')
  if (exception) report.names.push(exception)
  report.status = response?.status ?? report.status

  const text = report.texts.join('\n')
  const inBody = report.waitSeconds === undefined ? waitInWords(text) : report.waitSeconds * 1000
  const wait = waitInHeaders(header) ?? inBody
  if (isSafetyStop([...report.names, text].join('\n'))) {
    // It has no reason, since a reason tells `fallbackModel` that another model may do.
    return { reason: undefined, retryable: false, retryAfterMs: undefined }
  }
  const reason = reasonOf(report, text, wait !== undefined)
  const told = header('x-should-retry')
  const verdict = told === 'true' || told === 'false' ? told === 'true' : report.retryable
  const guess = () => {
    if (reason && reason !== 'rate_limit') return false
    if (response) return isPassingStatus(response.status)
    return reason || wait !== undefined ? true : mayPass(report, text)
  }
  return {
    reason,
    retryable: verdict ?? guess(),
    retryAfterMs: wait === undefined ? undefined : Math.round(wait),
  }
}

function reasonOf(
  { names, status }: FailureReport,
  text: string,
  hasWait: boolean,
): ModelErrorReason | undefined {
  const name = names.join('\n')
  if (OVERFLOW.test(name) || OVERFLOW.test(text) || neverFits(text)) return 'context_overflow'
  if (status === 402 || QUOTA_TEXT.test(text)) return 'quota'
  // Cerebras, Alibaba and Gemini speak of a quota for their limits by the minute too.
  if (PER_MINUTE.test(text) && !PER_DAY.test(text)) return 'rate_limit'
  if (QUOTA_NAME.test(name)) return 'quota'
  if ((PER_DAY.test(text) || !hasWait) && /exceeded your current quota/i.test(text)) return 'quota'
  if (status === 429 || RATE_NAME.test(name) || RATE_TEXT.test(text)) return 'rate_limit'
  if (status === 401 || status === 403 || AUTH_NAME.test(name) || AUTH_TEXT.test(text))
    return 'auth'
  if (status === 413) return 'context_overflow'
  // llama.cpp answers 500 if its model takes no images, but most such statuses are passing.
  const mayBeContent = !isPassingStatus(status ?? 400) || /not supported|failed to load/i.test(text)
  const namesContent = CONTENT_NAME.test(name) || CONTENT_TEXT.test(text)
  return mayBeContent && namesContent ? 'content_refused' : undefined
}

function neverFits(text: string): boolean {
  const [, limit, requested] = LIMIT_AND_REQUESTED.exec(text) ?? []
  return NEVER_FITS.test(text) || Number(requested) > Number(limit)
}

function mayPass({ names, status }: FailureReport, text: string): boolean | undefined {
  // The code is more exact than the type, so it is asked first.
  const name = names.find((each) => PERMANENT.test(each) || PASSING.test(each))
  if (name !== undefined) return !PERMANENT.test(name)
  if (status !== undefined) return isPassingStatus(status)
  return PASSING.test(text) || /retry your request|try again later/i.test(text) || undefined
}

function isPassingStatus(status: number): boolean {
  return status === 408 || status === 409 || status === 429 || status >= 500
}

function headerOf(headers: unknown, name: string): string | undefined {
  // An SDK may bring a `Headers` class of its own.
  const read = get(headers, 'get')
  const value: unknown = typeof read === 'function' ? read.call(headers, name) : get(headers, name)
  return typeof value === 'string' ? value : undefined
}
