import type { CallInfo, ContextOption } from './call-types.js'
import { startCall } from './start-tool-call.js'
import type { FieldName } from '../tool/context.js'
import { ForerunError, messageOf } from '../errors.js'
import { setOwn, type JsonObject } from '../util/json.js'
import type { CallObservers } from './observers.js'
import type { ArgumentLimits } from '../arguments/streamed-arguments.js'
import type { Tool } from '../tool/tool.js'

/** The options of `executeToolProgressively`. */
export interface ProgressiveOptions<Args = Record<string, unknown>>
  extends CallObservers, ArgumentLimits {
  /** The fields that start the tool. The default is its `early`, else the first valid field. `early.when` keeps its own. */
  triggerFields?: readonly FieldName<Args>[] | undefined
  /** With `false`, the tool runs once and its early result is kept, whatever it missed. */
  rerun?: boolean | undefined
}

/** A tool that is running from streaming arguments. */
export interface ProgressiveExecution<Result = unknown> {
  /** The result, once the tool has returned and the stream has closed well. */
  execution: Promise<Result>
  /** One object, filled with the model's fields as they arrive. */
  finalArgs: JsonObject
}

/**
 * Runs one tool from chunks of argument text, and returns at once. The caller makes the `early`
 * promise for the tool: its work must be safe to throw away and to repeat.
 */
export function executeToolProgressively<Context, Args, Result>(
  tool: Tool<Context, Args, Result>,
  chunks: AsyncIterable<string> | Iterable<string>,
  info: CallInfo & ContextOption<NoInfer<Context>>,
  { triggerFields, ...options }: ProgressiveOptions<NoInfer<Args>> = {},
): ProgressiveExecution<Result> {
  if (tool.needsApproval) {
    const message = `Tool "${tool.name}" has needsApproval, and executeToolProgressively cannot ask for approval. Use startToolCall or the runner.`
    throw new ForerunError('approval_required', message)
  }
  const finalArgs: JsonObject = {}
  // `when` vouches only for its own trigger fields.
  const guarded = typeof tool.early === 'object' && tool.early.when
  const early = triggerFields && !guarded ? { triggerFields } : (tool.early ?? 'first-field')
  const call = startCall(tool as Tool, { ...options, ...info, early })
  void feed(call, chunks, finalArgs)
  return { execution: call.result as Promise<Result>, finalArgs }
}

async function feed(
  call: ReturnType<typeof startCall>,
  chunks: AsyncIterable<string> | Iterable<string>,
  finalArgs: JsonObject,
): Promise<void> {
  try {
    for await (const chunk of chunks) {
      for (const { field, value } of call.push(chunk)) setOwn(finalArgs, field, value)
      if (call.ended) return
    }
    await call.confirm()
  } catch (cause) {
    const message = `The stream of arguments failed: ${messageOf(cause)}`
    call.discard(
      cause instanceof ForerunError ? cause : new ForerunError('arguments_cut', message, { cause }),
    )
  }
}
