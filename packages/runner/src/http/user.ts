import { ForerunError } from '@forerun/tool-context'
import { isResponse } from './handle.js'

/** Says who is asking. To refuse the request, return or throw a `Response`. */
export type UserIdSource = (request: Request) => string | Response | Promise<string | Response>

/**
 * Checks the option `userId` at start-up, and gives a function that asks it. That function throws
 * the `Response` of a refusal, for `handleRequests` to send.
 */
export function requireUserId(
  userIdOf: UserIdSource | undefined,
): (request: Request) => Promise<string> {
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
