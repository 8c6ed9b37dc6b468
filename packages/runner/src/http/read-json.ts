import { messageOf } from '@forerun/tool-context'
import { badRequest, RequestError } from './errors.js'
import { measureJson } from './json-size.js'

/** A schema notes every fault that it finds, so a small body of junk could cost seconds. */
const MAX_VALUES = 250_000
/** Code that walks a deeper value, such as `JSON.stringify`, could overflow the stack. */
const MAX_DEPTH = 1000

/** A request's body, within the limits. */
export interface JsonBody {
  value: unknown
  /** Counts JSON that the body holds in a string towards the same limit. Call it before parsing that. */
  countNested: (json: string) => void
}

/** Reads the body of an untrusted POST. It throws a `RequestError` for a bad one. */
export async function readJson(request: Request, maxBytes: number): Promise<JsonBody> {
  // A page on another site can post any other type with the user's cookies, and no preflight.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    const message = 'Send the header Content-Type: application/json.'
    throw new RequestError('unsupported_type', message, 415)
  }
  const text = await readText(request, maxBytes)
  const size = measureJson(text)
  if (size.values > MAX_VALUES) throw tooLarge(`${MAX_VALUES} JSON values`)
  if (size.depth > MAX_DEPTH) {
    throw badRequest(`The body is nested too deeply: over ${MAX_DEPTH} levels.`)
  }
  return {
    value: parse(text),
    countNested(json) {
      size.values += measureJson(json).values
      if (size.values > MAX_VALUES) {
        throw tooLarge(`${MAX_VALUES} JSON values, counting those in the arguments of its calls`)
      }
    },
  }
}

function tooLarge(limit: string): RequestError {
  return new RequestError('too_large', `The body has more than ${limit}.`, 413)
}

/** It counts as it reads, because Content-Length may be absent or wrong. */
async function readText({ body, bodyUsed, headers }: Request, maxBytes: number): Promise<string> {
  if (bodyUsed) throw new Error('The body was read before the handler got it. Read a clone.')
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge(`${maxBytes} bytes`)
  const reader = body?.getReader()
  const decoder = new TextDecoder()
  let text = ''
  for (let size = 0; reader;) {
    const { done, value } = await reader.read().catch(() => {
      throw badRequest('The body was cut off.')
    })
    if (done) break
    if ((size += value.byteLength) > maxBytes) {
      // Cancelling would make some servers drop the connection before the 413 is out.
      reader.releaseLock()
      throw tooLarge(`${maxBytes} bytes`)
    }
    text += decoder.decode(value, { stream: true })
  }
  return text + decoder.decode()
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw badRequest(`The body is not JSON: ${messageOf(error)}`)
  }
}
