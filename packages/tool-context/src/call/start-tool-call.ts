import { ForerunError, messageOf } from '../errors.js'
import { schemaOf } from '../schema/tool-schema.js'
import { checkEarly, earlyRuleOf } from '../tool/early.js'
import type { Tool } from '../tool/tool.js'
import { abortError, onAbort } from '../util/abort.js'
import { copy } from '../util/json.js'
import { handled } from '../util/promises.js'
import { randomId } from '../util/random-id.js'
import type { CheckedCall, ContextOption, ToolCallHandle, ToolCallOptions } from './call-types.js'
import { Call } from './call.js'
import { EventLine } from './event-line.js'
import { sendTo } from './observers.js'

/** Begins one call of `tool`, by itself. For all the calls of a turn, use `startToolTurn`. */
export function startToolCall<Context, Args, Result>(
  tool: Tool<Context, Args, Result>,
  options: ToolCallOptions & ContextOption<NoInfer<Context>>,
): ToolCallHandle<Args, Result> {
  const handle: ToolCallHandle = startCall(tool as Tool, options)
  return handle as ToolCallHandle<Args, Result>
}

/** The same handle, which also says whether the call has ended. */
export function startCall(
  tool: Tool,
  options: ToolCallOptions & { context?: unknown },
): ToolCallHandle & { readonly ended: boolean } {
  const { callId, messages = [], signal, context, early = tool.early } = options
  if (options.early !== 'first-field') checkEarly(tool.name, schemaOf(tool), options.early)
  const events = new EventLine(callId, options.onHookError)
  const call = new Call(tool, {
    identity: { callId, toolName: tool.name, messages, context },
    idempotencyKey: options.idempotencyKey ?? randomId('call'),
    early: earlyRuleOf(tool, early),
    limits: options,
    rerun: options.rerun,
    send: sendTo(options, callId, events),
  })
  const unwatch = onAbort(signal, () => call.fail(abortError('The call', signal?.reason)))
  const result = call.outcome.then(async (outcome) => {
    unwatch()
    await events.add()
    if (outcome.ok) return outcome.result
    throw outcome.error
  })
  const close = ({ cut = false } = {}): Promise<CheckedCall | undefined> => {
    call.endText(cut)
    return call.check()
  }
  if (!options.held) call.release()

  return {
    outcome: call.outcome,
    result: handled(result),
    get ended() {
      return call.hasOutcome
    },
    push: (delta) => call.push(delta).map((field) => copy(field)),
    close,
    async confirm({ approved = false } = {}) {
      const checked = await close()
      if (!checked?.needsApproval || approved) call.confirm()
      else if (!call.confirmed) {
        const message = `Tool "${tool.name}" needs approval, and none was given.`
        call.fail(new ForerunError('approval_required', message))
      }
    },
    discard(reason = 'The call was discarded.') {
      const own = reason instanceof ForerunError
      call.fail(own ? reason : new ForerunError('discarded', messageOf(reason), { cause: reason }))
    },
    release: () => call.release(),
  }
}
