import { ForerunError } from '@forerun/tool-context'
import type { ModelStream } from './bound-thinking.js'

/** Settings with which a server runs tools of its own, in any API's spelling. */
const RUNS_TOOLS =
  /^(tools|mcpservers|container|agent|plugins|websearchoptions|searchparameters|enablesearch)$/
/** Settings that tie a request to what the server keeps. A stored prompt may hold tools too. */
const KEEPS_STATE = /^(conversation|previous(response|interaction)id|background|prompt)$/
/** Settings whose own fields go into the request. */
const PASSED_ON = /^(extrabody|additionalmodelrequestfields)$/
/** Models that search or run code unasked. */
const ACTS_UNASKED = /\bsearch|deep-research|sonar|compound|:online/i

/**
 * Wraps a model's `stream`, so that no request on a guess reaches a server that would act on it or
 * remember it. `settings` are the objects whose fields go into each request.
 */
export function declineGuesses(
  modelId: string,
  settings: readonly (object | undefined)[],
  stream: ModelStream,
): ModelStream {
  const fields = settings.flatMap((each) => Object.entries(each ?? {}))
  if (!ACTS_UNASKED.test(modelId) && !fields.some(isActing)) return stream
  return (request) => {
    if (!request.guess) return stream(request)
    const message = `The server of "${modelId}" runs tools or keeps state, so it takes no request on a guess.`
    throw new ForerunError('invalid_input', message)
  }
}

function isActing([field, value]: [string, unknown]): boolean {
  const name = field.replaceAll('_', '').toLowerCase()
  if (PASSED_ON.test(name)) return Object.entries(value ?? {}).some(isActing)
  const isSet = Array.isArray(value) ? value.length > 0 : Boolean(value)
  return isSet && (RUNS_TOOLS.test(name) || KEEPS_STATE.test(name))
}
