import { EventType, type AGUIEvent } from '@ag-ui/core'
import { EventEncoder } from '@ag-ui/encoder'
import type { Agent } from '@forerun/runner'
import {
  badRequest,
  eventResponse,
  handleRequests,
  isResponse,
  methodNotAllowed,
  readHandlerOptions,
} from '@forerun/runner/http'
import { checkLastMessage, readHistory } from './history.js'
import { checkOptions, type AgUiOptions } from './options.js'
import { memoryStore } from './pause-store.js'
import { Pauses } from './pauses.js'
import { readInput } from './request.js'
import { respond } from './respond.js'
import { makeKey, Sealer } from './seal.js'

type OptionsArgument<Context> = undefined extends Context
  ? [options?: AgUiOptions<Context>]
  : [options: AgUiOptions<Context>]

/** Serves an agent over the AG-UI protocol. Make one handler, and give it every request. */
export function agUiHandler<Context, Output>(
  agent: Agent<Context, Output>,
  ...[options]: OptionsArgument<NoInfer<Context>>
): (request: Request) => Promise<Response> {
  return createHandler(agent as Agent, (options ?? {}) as AgUiOptions)
}

function createHandler(agent: Agent, options: AgUiOptions) {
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
  const encoder = new EventEncoder()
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
    const history = await readHistory(input.messages, sealer)
    if (history.length === 0 && !input.resume?.length) {
      throw badRequest('There is no message for the agent to answer.')
    }
    const pauses = new Pauses(
      { store, ttlMs: pauseTtlMs, mayEdit, takesEdits: Boolean(allowEdits) },
      userId,
      input.threadId,
    )
    const exchange = { agent, input, history, pauses, sealer, report, outputAsText, maxBodyBytes }
    return eventResponse<AGUIEvent>({
      report,
      encode: (event) => encoder.encode(event),
      // An output schema's transform can give a value that JSON cannot hold.
      failure: (error) => ({ type: EventType.RUN_ERROR, ...error }),
      signals: () => [request.signal, settings.signal],
      events: (signal) =>
        respond({ ...exchange, options: { ...settings, stopWhen: undefined, context, signal } }),
    })
  }

  return handleRequests(handle, report)
}
