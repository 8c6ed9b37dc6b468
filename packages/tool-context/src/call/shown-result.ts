import type { ForerunError } from '../errors.js'
import type { ToolMessage } from '../messages.js'
import { toModelContent, type ResultLimit } from '../tool/model-content.js'
import type { Tool } from '../tool/tool.js'
import { onAbort } from '../util/abort.js'
import { startTimer } from '../util/clock.js'
import { deferred } from '../util/promises.js'
import { timeoutError } from './deadline.js'

/**
 * What the model is shown of a result, or why there is nothing to show. `toModelOutput` is the
 * tool's code too, so its timeout ends the wait for it, and so does `stop`, whose reason is an error.
 */
export async function shownResult(
  tool: Tool,
  result: unknown,
  limit: ResultLimit,
  stop: { readonly signal: AbortSignal },
): Promise<ToolMessage['content'] | ForerunError> {
  const content = toModelContent(tool, result, limit).catch(
    (error: unknown) => error as ForerunError,
  )
  if (!tool.toModelOutput) return content
  const { signal } = stop
  const interrupted = deferred<ForerunError>()
  const interruptIn = (ms: number, error: ForerunError) =>
    startTimer(() => interrupted.resolve(error), ms)
  const undos =
    tool.timeoutMs === undefined ? [] : [interruptIn(tool.timeoutMs, timeoutError(tool))]
  // Not at once, so that a result which is all but ready is kept.
  undos.push(onAbort(signal, () => undos.push(interruptIn(0, signal.reason as ForerunError))))
  const shown = await Promise.race([content, interrupted.promise])
  for (const undo of undos) undo()
  return shown
}
