import { onAbort } from '../util/abort.js'
import { Attempt } from './attempt.js'
import type { ToolContext } from '../tool/context.js'
import type { Message } from '../messages.js'
import { EventLine } from './event-line.js'
import { sendTo, type CallObservers } from './observers.js'

/** What `createToolContext` takes. Everything has a default. */
export interface ToolContextOptions<Context = unknown> extends Pick<
  CallObservers,
  'onProgress' | 'onHookError'
> {
  /** What `field`, `text`, `items` and `confirmed` give. They are not validated. */
  args?: object
  context?: Context
  callId?: string
  toolName?: string
  idempotencyKey?: string
  attempt?: number
  messages?: readonly Message[]
  signal?: AbortSignal
}

/** Builds the context of a confirmed call, for a tool's unit tests. */
export function createToolContext<Context = undefined>(
  options: ToolContextOptions<Context> = {},
): ToolContext<Context> {
  const {
    callId = 'call_1',
    toolName = 'tool',
    attempt: number = 1,
    messages = [],
    signal,
  } = options
  const send = sendTo(options, callId, new EventLine(callId, options.onHookError))
  const attempt = new Attempt({
    call: { callId, toolName, messages, context: options.context as Context },
    idempotencyKey: options.idempotencyKey ?? callId,
    number,
    from: { value: options.args ?? {} },
    send,
  })
  attempt.confirm()
  onAbort(signal, () => attempt.abort(signal?.reason))
  return attempt.ctx
}
