import { ForerunError } from '@forerun/tool-context'
import { ClosedError } from './errors.js'

/** The options that every handler has. */
export interface HandlerOptions {
  /** Lets a user change a call's arguments while approving it: for these tools, or with `true` for all. */
  allowEdits?: boolean | readonly string[] | undefined
  /** The default is 8 MiB. */
  maxBodyBytes?: number | undefined
  /** Gets the errors whose details the client is not told. The default is `console.error`. */
  onError?: ((error: unknown) => unknown) | undefined
}

/** The same options, checked and with their defaults. */
export interface HandlerSettings {
  mayEdit: (toolName: string) => boolean
  maxBodyBytes: number
  /** Calls `onError`, which then cannot break a response. */
  report: (error: unknown) => void
}

/** Throws for an option that makes no sense, so that it fails at start-up and not in a request. */
export function readHandlerOptions(options: HandlerOptions): HandlerSettings {
  const { allowEdits = false, maxBodyBytes = 8 * 2 ** 20, onError } = options
  if (typeof allowEdits !== 'boolean' && !Array.isArray(allowEdits)) {
    const message = 'allowEdits must be true, false or an array of tool names.'
    throw new ForerunError('invalid_definition', message)
  }
  if (!(Number.isSafeInteger(maxBodyBytes) && maxBodyBytes > 0)) {
    const message = `maxBodyBytes must be a positive whole number, not ${maxBodyBytes}.`
    throw new ForerunError('invalid_definition', message)
  }
  const report = async (error: unknown) => {
    if (onError) await onError(error)
    else console.error('Forerun: a request met an error:', error)
  }
  return {
    mayEdit: (toolName) =>
      typeof allowEdits === 'boolean' ? allowEdits : allowEdits.includes(toolName),
    maxBodyBytes,
    report(error) {
      if (error instanceof ClosedError) return
      report(error).catch((thrown: unknown) =>
        console.error('Forerun: onError threw:', thrown, error),
      )
    },
  }
}
