import { publicError, RequestError } from './errors.js'

/**
 * Makes a handler that never rejects. A thrown `Response` is sent as it is, and an error as
 * `{ error: { code, message } }`. Those that the client is not told of go to `report`.
 */
export function handleRequests(
  handle: (request: Request) => Promise<Response>,
  report: (error: unknown) => void,
): (request: Request) => Promise<Response> {
  return (request) =>
    handle(request).catch((error: unknown) => {
      if (isResponse(error)) return error
      if (!(error instanceof RequestError)) report(error)
      const told = publicError(error)
      const failed = told.code === 'store_failed' || told.code === 'closing' ? 503 : 500
      const status = error instanceof RequestError ? error.status : failed
      return Response.json({ error: told }, { status, headers: { 'cache-control': 'no-store' } })
    })
}

/** The answer to a request whose method is none of `allowed`. */
export function methodNotAllowed(...allowed: string[]): Response {
  const error = { code: 'method_not_allowed', message: `Use ${allowed.join(' or ')}.` }
  return Response.json({ error }, { status: 405, headers: { allow: allowed.join(', ') } })
}

/** `instanceof` is not enough, because server adapters replace the global class with one of their own. */
export function isResponse(value: unknown): value is Response {
  return value instanceof Response || Object.prototype.toString.call(value) === '[object Response]'
}
