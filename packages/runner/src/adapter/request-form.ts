// Some parts of a request are the adapter's own idea, and servers of one API differ on them. A
// server that refuses one says so, and the model then sends the form that this server takes.

import type { AssistantMessage } from '@forerun/tool-context'
import type { ModelEvent, ModelRequest } from '../model/model.js'
import type { ModelStream } from './bound-thinking.js'
import { modelFamily } from './model-family.js'
import type { PortableTurn } from './portable-turn.js'
import { resendIfRefused } from './resend.js'

const CACHE_REFUSED = /cache.?(control|point)|prompt caching/i
const EAGER_INPUT_REFUSED = /eager.input.streaming/i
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
  /** Whether this server sent reasoning with a message, in the form that some servers demand. */
  hasReasoning?: (message: AssistantMessage) => boolean
}

/** What is known of the server. */
interface Known {
  cacheOn: 'request' | 'message' | undefined
  eagerInput: boolean
  alwaysNeedsReasoning: boolean
}

/** Makes a model's `stream` of a function that sends a request in a given form. */
export function adaptToServer(
  { model, modelId, cacheControl, cacheOn = 'request', hasReasoning }: FormOptions,
  send: (request: ModelRequest, form: RequestForm) => AsyncIterable<ModelEvent>,
): ModelStream {
  const family = modelFamily(model).name
  const isKnownToNeedReasoning = NEEDS_REASONING.test(modelId)
  let taken: Known = { cacheOn, eagerInput: true, alwaysNeedsReasoning: false }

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
      needsReasoning: ({ calls }) =>
        known.alwaysNeedsReasoning || (callsNeedReasoning && calls.size > 0),
    }
  }

  function attempt(request: ModelRequest, known: Known): AsyncIterable<ModelEvent> {
    const form = formOf(request, known)
    const isTrial = known !== taken
    return resendIfRefused(send(request, form), {
      instead({ message, retryable }) {
        const next = retryable ? undefined : learn(known, form, message)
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

function learn(known: Known, { cache }: RequestForm, refusal: string): Known | undefined {
  if (known.eagerInput && EAGER_INPUT_REFUSED.test(refusal)) return { ...known, eagerInput: false }
  if (cache && CACHE_REFUSED.test(refusal)) {
    return { ...known, cacheOn: cache.on === 'request' ? 'message' : undefined }
  }
  if (!known.alwaysNeedsReasoning && REASONING_MISSING.test(refusal)) {
    return { ...known, alwaysNeedsReasoning: true }
  }
  return undefined
}
