// Some parts of a request are the adapter's own idea, and servers of one API differ on them. A
// server that refuses one says so, and the model then sends the form that this server takes.

import type { AssistantMessage } from '@forerun/tool-context'
import { FIND_TOOLS } from '../defer/found.js'
import type { ModelError } from '../errors.js'
import type { ModelEvent, ModelRequest } from '../model/model.js'
import type { ModelStream } from './bound-thinking.js'
import { modelFamily } from './model-family.js'
import type { PortableTurn } from './portable-turn.js'
import { Resending } from './resend.js'
import { isSafetyStop } from './safety-stop.js'

const CACHE_REFUSED = /cache.?(control|point)|prompt caching/i
const EAGER_INPUT_REFUSED = /eager.input.streaming/i
const USAGE_REFUSED = /stream.options|include.usage/i
const REASONING_MISSING =
  /(missing|requires?) \W?reasoning.content|reasoning.content\W* is (missing|required)|must be passed back/i
// The makers' own names. Other hosts prefix them, and some of those refuse the field.
const NEEDS_REASONING = /^(deepseek|kimi)-[^/:]*$/

/** What stands for the reasoning of a turn that has none. DeepSeek refuses an empty text. */
export const NO_REASONING = ' '

/** How Claude is asked to cache a request. */
export type CacheControl = {
  type: 'ephemeral'
  /** Default: `5m`. */
  ttl?: '5m' | '1h'
}

/** How to write one request. */
export interface RequestForm {
  /** The mark that asks for the cache, and whether it goes on the request or on its last message. */
  cache: { control: CacheControl; on: 'request' | 'message' } | undefined
  /** Whether a tool may have `eager_input_streaming`. */
  eagerInput: boolean
  /** Whether the request may have `stream_options`, which asks for its usage. */
  asksForUsage: boolean
  /** Whether `deferred` tools go where they were found. It is off in a request that can find none. */
  defersTools: boolean
  /** Whether the server demands reasoning in this turn, even if the model wrote none. */
  needsReasoning: (turn: PortableTurn) => boolean
}

/** The options of `adaptToServer`. */
export interface FormOptions {
  /** The name that tells the model's family, and the one that is sent. */
  model: string
  modelId: string
  /** The app's setting. Without one, Claude caches a request that has tools. */
  cacheControl: CacheControl | null | undefined
  /** Where the mark is tried first. Default: `request`. */
  cacheOn?: 'request' | 'message'
  /** Whether to try the API's own form for `deferred` tools. Default: off. */
  defersTools?: boolean
  /** Whether this server sent reasoning with a message, in the form that some servers demand. */
  hasReasoning?: (message: AssistantMessage) => boolean
}

/** What is known of the server. */
interface Known {
  cacheOn: 'request' | 'message' | undefined
  eagerInput: boolean
  asksForUsage: boolean
  defersTools: boolean
  alwaysNeedsReasoning: boolean
}

/** Makes a model's `stream` of a function that sends a request in a given form. */
export function adaptToServer(
  {
    model,
    modelId,
    cacheControl,
    cacheOn = 'request',
    defersTools = false,
    hasReasoning,
  }: FormOptions,
  send: (request: ModelRequest, form: RequestForm) => AsyncIterable<ModelEvent>,
): ModelStream {
  const family = modelFamily(model).name
  const isKnownToNeedReasoning = NEEDS_REASONING.test(modelId)
  let taken: Known = {
    cacheOn,
    eagerInput: true,
    asksForUsage: true,
    defersTools,
    alwaysNeedsReasoning: false,
  }

  function formOf({ tools, messages }: ModelRequest, known: Known): RequestForm {
    // A write to the cache costs extra, and only a request with tools is likely to have a sequel.
    const isWorthCaching = family === 'claude' && tools.length > 0
    const control: CacheControl | null =
      cacheControl === undefined && isWorthCaching ? { type: 'ephemeral' } : (cacheControl ?? null)
    const callsNeedReasoning =
      isKnownToNeedReasoning ||
      (family === 'other' &&
        messages.some((each) => each.role === 'assistant' && hasReasoning?.(each)))
    return {
      cache: control && known.cacheOn ? { control, on: known.cacheOn } : undefined,
      eagerInput: known.eagerInput,
      asksForUsage: known.asksForUsage,
      defersTools: known.defersTools && tools.some(({ name }) => name === FIND_TOOLS),
      needsReasoning: ({ calls }) =>
        known.alwaysNeedsReasoning || (callsNeedReasoning && calls.size > 0),
    }
  }

  function attempt(request: ModelRequest, known: Known): AsyncIterable<ModelEvent> {
    const form = formOf(request, known)
    const isTrial = known !== taken
    return new Resending(send(request, form), {
      instead(error) {
        const next = error.retryable ? undefined : learn(known, form, error)
        return next && attempt(request, next)
      },
      // An error may only have quoted the field, so nothing is kept until a request is taken.
      onTaken() {
        if (isTrial) taken = known
      },
    })
  }

  return (request) => attempt(request, taken)
}

function learn(
  known: Known,
  { cache, defersTools }: RequestForm,
  error: ModelError,
): Known | undefined {
  const { message: refusal, status, reason, providerCode = '' } = error
  if (known.eagerInput && EAGER_INPUT_REFUSED.test(refusal)) return { ...known, eagerInput: false }
  if (known.asksForUsage && USAGE_REFUSED.test(refusal)) return { ...known, asksForUsage: false }
  if (cache && CACHE_REFUSED.test(refusal)) {
    return { ...known, cacheOn: cache.on === 'request' ? 'message' : undefined }
  }
  if (!known.alwaysNeedsReasoning && REASONING_MISSING.test(refusal)) {
    return { ...known, alwaysNeedsReasoning: true }
  }
  // Gateways refuse that form in words of their own, so any refusal without a known cause counts.
  const isUnexplained = (status === 400 || status === 422) && reason === undefined
  if (defersTools && isUnexplained && !isSafetyStop(`${providerCode} ${refusal}`)) {
    return { ...known, defersTools: false }
  }
  return undefined
}
