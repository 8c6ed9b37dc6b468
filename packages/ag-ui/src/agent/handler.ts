import type { Agent } from '@forerun/runner'
import {
  handleRequests,
  isResponse,
  methodNotAllowed,
  readHandlerOptions,
} from '@forerun/runner/http'
import { readInput } from '../request.js'
import { agUiResponse } from '../response.js'
import { checkLastMessage } from './history.js'
import { checkOptions, type AgUiOptions } from './options.js'
import { memoryStore } from './pause-store.js'
import { Pauses } from './pauses.js'
import { respond } from './respond.js'
import { makeKey, Sealer } from './seal.js'

/** Serves an agent whose history the client keeps. Each request is one run. */
export function agentHandler(agent: Agent, options: AgUiOptions) {
  checkOptions(options)
  const {
    context: contextOf,
    userId: userIdOf,
    store = memoryStore(),
    pauseTtlMs = 3_600_000,
    allowEdits,
    outputAsText = false,
    secret,
    maxBodyBytes: givenMaxBytes,
    onError,
    ...settings
  } = options
  const { mayEdit, maxBodyBytes, report } = readHandlerOptions({
    allowEdits,
    maxBodyBytes: givenMaxBytes,
    onError,
  })
  // Made in a request, because workers allow no randomness at start-up.
  let key: Promise<CryptoKey> | undefined

  async function handle(request: Request): Promise<Response> {
    if (request.method !== 'POST') return methodNotAllowed('POST')
    const input = await readInput(request, maxBodyBytes)
    const context: unknown = await contextOf?.(request, input)
    if (isResponse(context)) return context
    const userId: unknown = userIdOf ? userIdOf(context) : ''
    // Or all users without an id would pass for one.
    if (typeof userId !== 'string') throw new TypeError('userId must return a string.')

    // Answers are never refused for a message beside them, or their interrupts would stay open.
    if (!input.resume?.length) checkLastMessage(input.messages)
    const sealer = new Sealer(await (key ??= makeKey(secret)), userId)
    const pauses = new Pauses(
      { store, ttlMs: pauseTtlMs, mayEdit, takesEdits: Boolean(allowEdits) },
      userId,
      input.threadId,
    )
    const exchange = { agent, input, pauses, sealer, report, outputAsText, maxBodyBytes }
    return agUiResponse({
      report,
      signals: () => [request.signal, settings.signal],
      events: (signal) =>
        respond({ ...exchange, options: { ...settings, stopWhen: undefined, context, signal } }),
    })
  }

  return handleRequests(handle, report)
}
