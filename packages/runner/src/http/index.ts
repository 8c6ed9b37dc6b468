// What a handler needs to serve an agent to pages that it cannot trust, whatever its protocol.

export { fileAt, flawOf, imageAt } from './attachments.js'
export {
  badRequest,
  ClosedError,
  publicCallFailure,
  publicError,
  publicFailure,
  RequestError,
  withClientInput,
  type PublicError,
} from './errors.js'
export { eventResponse, type EventResponseOptions } from './event-response.js'
export { handleRequests, isResponse, methodNotAllowed } from './handle.js'
export { readHandlerOptions, type HandlerOptions, type HandlerSettings } from './options.js'
export { readJson, type JsonBody } from './read-json.js'
export {
  readThreadsHandlerOptions,
  type ThreadsHandlerOptions,
  type ThreadsHandlerSettings,
} from './threads-options.js'
