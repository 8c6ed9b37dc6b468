import { ForerunError, messageOf } from '../errors.js'
import type { Tool } from '../tool/tool.js'
import { randomId } from '../util/random-id.js'
import type { ContextOption, ToolCallOptions } from './call-types.js'
import { startToolCall } from './start-tool-call.js'

/** What `callTool` takes, beside `context`. */
export interface CallToolOptions extends Omit<
  ToolCallOptions,
  'callId' | 'early' | 'held' | 'rerun' | 'onField' | 'onStart' | 'onDiscard'
> {
  /** What the tool sees as `ctx.callId`. The default is a random one. */
  callId?: string | undefined
  /** Says that this call has been approved. Without it, a call that needs approval does not run. */
  approved?: boolean | undefined
}

/**
 * Validates `args`, an object or JSON text as a model would write it, and runs the tool once. It
 * resolves with the result after the last `onProgress`, or rejects with a `ForerunError`.
 */
export function callTool<Context, Args, Result>(
  tool: Tool<Context, Args, Result>,
  args: unknown,
  ...options: undefined extends Context
    ? [options?: CallToolOptions & ContextOption<NoInfer<Context>>]
    : [options: CallToolOptions & ContextOption<NoInfer<Context>>]
): Promise<Result>
export async function callTool(
  tool: Tool,
  args: unknown,
  { callId = randomId('call'), approved, ...options }: CallToolOptions = {},
): Promise<unknown> {
  const text = typeof args === 'string' ? args : toJson(args)
  const call = startToolCall(tool, { ...options, callId, early: false })
  call.push(text)
  void call.confirm({ approved: approved === true })
  return call.result
}

function toJson(args: unknown = {}): string {
  try {
    return JSON.stringify(args)
  } catch (cause) {
    const message = `The arguments are not JSON: ${messageOf(cause)}`
    throw new ForerunError('invalid_arguments', message, { cause })
  }
}
