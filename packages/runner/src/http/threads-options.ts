import { ForerunError } from '@forerun/tool-context'
import { isResponse } from './handle.js'
import { readHandlerOptions, type HandlerOptions, type HandlerSettings } from './options.js'

/** The options that every handler of threads has. */
export interface ThreadsHandlerOptions extends HandlerOptions {
  /** Says who is asking. To refuse the request, return or throw a `Response`. */
  userId: (request: Request) => string | Response | Promise<string | Response>
  /** A serverless host's function that keeps the process alive. It gets the end of each run. */
  waitUntil?: ((settled: Promise<unknown>) => unknown) | undefined
}

/** The same options, checked and with their defaults. */
export interface ThreadsHandlerSettings extends HandlerSettings {
  /** It throws the `Response` of a refusal, for `handleRequests` to send. */
  userIdOf: (request: Request) => Promise<string>
  /** Call it after a request that may have begun or taken up a run, also one that then failed. */
  keepAlive: (thread: { settled(): Promise<unknown> }) => void
}

/** Throws for an option that makes no sense, so that it fails at start-up and not in a request. */
export function readThreadsHandlerOptions(
  options: Partial<ThreadsHandlerOptions> = {},
): ThreadsHandlerSettings {
  const { userId, waitUntil } = options
  const userIdOf = requireUserId(userId)
  const settings = readHandlerOptions(options)
  if (waitUntil !== undefined && typeof waitUntil !== 'function') {
    throw new ForerunError('invalid_definition', 'waitUntil must be a function.')
  }
  return {
    ...settings,
    userIdOf,
    keepAlive: (thread) => void waitUntil?.(thread.settled().catch(settings.report)),
  }
}

function requireUserId(
  userIdOf: ThreadsHandlerOptions['userId'] | undefined,
): ThreadsHandlerSettings['userIdOf'] {
  if (typeof userIdOf !== 'function') {
    const message = `userId is required: a function that gives the id of a request's user, or a Response that refuses it.`
    throw new ForerunError('invalid_definition', message)
  }
  return async (request) => {
    const userId: unknown = await userIdOf(request)
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- as an app's own refusal is thrown
    if (isResponse(userId)) throw userId
    // Or all users without an id would pass for one.
    if (typeof userId === 'string' && userId !== '') return userId
    throw new TypeError('userId must return a string that is not empty, or a Response.')
  }
}
