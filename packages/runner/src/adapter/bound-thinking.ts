import type { Json, JsonObject, Message } from '@forerun/tool-context'
import { ModelError } from '../errors.js'
import type { ModelEvent, ModelRequest } from '../model/model.js'
import { extendFingerprint } from './fingerprint.js'
import { providerDataOf } from './history.js'
import { modelFamily } from './model-family.js'

const THINKING_REFUSED = /signature\W+in\W+(redacted_)?thinking|bound to a different conversation/i

/** The options of `dropStaleThinking`. */
export interface StaleThinkingOptions {
  /** The model's name. Only Claude is affected, and only a Claude that binds its thinking loses any. */
  model: string
  /** Where the adapter stores its data, as for `providerDataOf`. */
  key: string
  provider: string
  /** Settings that change the system prompt or the tools as they are sent. */
  settings?: unknown
  /** A turn's stored data without its thinking, or `undefined` if it holds none. */
  withoutThinking(data: JsonObject): JsonObject | undefined
}

/** The `stream` method of a model. */
export type ModelStream = (request: ModelRequest) => AsyncIterable<ModelEvent>

/**
 * Wraps a model's `stream` for servers that refuse thinking once anything before it has changed.
 * A turn's data gains `boundTo`, a fingerprint of its request, and its thinking goes back only
 * while that holds. If the server refuses thinking all the same, as it may where a stored turn has
 * no fingerprint, the request goes once more without any, and the turn is marked `restarted`.
 */
export function dropStaleThinking(options: StaleThinkingOptions, stream: ModelStream): ModelStream {
  if (modelFamily(options.model).name !== 'claude') return stream

  async function* attempt(request: ModelRequest, restarted: boolean): AsyncGenerator<ModelEvent> {
    const { messages, sendsThinking, fingerprint } = sift(request, options, restarted)
    const stamp = (providerData: Json): Json => {
      const all = providerData as Record<string, JsonObject> | null
      const data = all?.[options.key]
      if (!data || !(restarted || options.withoutThinking(data))) return providerData
      const stamped = { ...data, boundTo: fingerprint(), ...(restarted && { restarted }) }
      return { ...all, [options.key]: stamped }
    }
    const replySoFar: ModelRequest['replySoFar'] = (read) =>
      request.replySoFar?.((why) => {
        const { providerData, ...rest } = read(why)
        return providerData ? { ...rest, providerData: stamp(providerData) } : rest
      })
    let began = false
    try {
      for await (const event of stream({ ...request, messages, replySoFar })) {
        began = true
        if (event.type !== 'finish' || !event.providerData) yield event
        else yield { ...event, providerData: stamp(event.providerData) }
      }
    } catch (error) {
      const refused = error instanceof ModelError && THINKING_REFUSED.test(error.message)
      if (began || !sendsThinking || !refused) throw error
      yield* attempt(request, true)
    }
  }

  return (request) => attempt(request, false)
}

/** The history without its stale thinking. Nothing is hashed until some thinking needs it. */
function sift(request: ModelRequest, options: StaleThinkingOptions, restarted: boolean) {
  const { key, provider, settings } = options
  const { bindsThinking, takesPrefill } = modelFamily(options.model)
  const dataOf = (message: Message) =>
    message.role === 'assistant' ? providerDataOf(message, key, provider) : undefined
  const start = restarted
    ? Infinity
    : request.messages.findLastIndex((message) => dataOf(message)?.restarted)

  const { instructions, tools, output } = request
  const shown = tools.map((tool) => [tool.name, tool.description, tool.schema, tool.early])
  const unhashed: [object, unknown][] = [
    [options, [settings, takesPrefill, instructions, shown, output]],
  ]
  let hashed = ''
  const fingerprint = () => {
    for (const [owner, value] of unhashed.splice(0))
      hashed = extendFingerprint(hashed, owner, value)
    return hashed
  }

  let sendsThinking = false
  const messages = request.messages.map((message, at): Message => {
    const data = dataOf(message)
    const bare = data && options.withoutThinking(data)
    const holds = () =>
      at >= start && (!bindsThinking || !data?.boundTo || data.boundTo === fingerprint())
    const kept = bare !== undefined && holds()
    sendsThinking ||= kept
    // Each thinking block is also bound to the one before it.
    unhashed.push([message, [contentOf(message), data !== undefined, kept]])
    return bare && !kept && message.role === 'assistant'
      ? { ...message, providerData: { [key]: bare } }
      : message
  })
  return { messages, sendsThinking, fingerprint }
}

function contentOf(message: Message): unknown[] {
  const { role, content } = message
  if (role === 'user') return [role, content]
  if (role === 'tool') return [role, content, message.callId, message.isError === true]
  const calls = (message.toolCalls ?? []).map((call) => [call.callId, call.toolName, call.args])
  return [role, content, calls]
}
