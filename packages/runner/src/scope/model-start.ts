import type { HookEvents } from '@forerun/hooks'
import type { Message } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import type { TurnPlan } from '../turn/plan.js'
import type { RunScope } from './run-scope.js'

/** What `onModelStart` is told of a request. */
export function modelStartDetails(
  { record }: RunScope,
  { request, messages, model: { provider, modelId } }: TurnPlan,
): Pick<HookEvents['onModelStart'], 'messages' | 'model'> {
  const source = request.messages === messages ? record.messages : request.messages
  return withLazyMessages({ model: { provider, modelId } }, source, request.messages.length)
}

/**
 * A copy of the history in every event would make a run quadratic, so it is made when it is read.
 * Messages are only ever appended to `source`, so its first `count` stay as they were sent.
 */
function withLazyMessages<T>(details: T, source: readonly Message[], count: number) {
  let messages: readonly Message[] | undefined
  const get = () => (messages ??= copy(source.slice(0, count)))
  const property = { get, enumerable: true, configurable: true }
  return Object.defineProperty(details, 'messages', property) as T & { messages: Message[] }
}
