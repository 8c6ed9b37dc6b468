import type { AssistantMessage, Json, JsonObject, Message } from '@forerun/tool-context'
import type { ModelEvent, ModelRequest, ModelTool } from '../model/model.js'
import { extendFingerprint } from './fingerprint.js'
import { foundToolsOf } from './found-tools.js'
import { modelFamily } from './model-family.js'
import { providerDataOf, type Origin } from './provider-data.js'
import { Resending } from './resend.js'
import { oncePerSnapshot, snapshotOf } from './snapshot.js'

const THINKING_REFUSED = new RegExp(
  [
    String.raw`signature\W+in\W+(redacted_)?thinking|bound to a different conversation`, // Claude
    String.raw`encrypted.content|item (with id )?\W?(rs|msg|fc)_\S+ (was )?not found`, // OpenAI
    '(corrupted|invalid) thought.signature|thought.signature is not valid', // Gemini
  ].join('|'),
  'i',
)

/** The options of `dropStaleThinking`. */
export interface StaleThinkingOptions extends Origin {
  /** The model's name, which tells whether it binds its thinking. */
  model: string
  /** Where the adapter stores its data, as for `providerDataOf`. */
  key: string
  /** Settings that change the system prompt or the tools as they are sent. */
  settings?: unknown
  /** Whether `deferred` tools are sent where they were found, and so bind only later thinking. */
  defersTools?: boolean
  /** A turn's stored data without its thinking, or `undefined` if it holds none. */
  withoutThinking(data: JsonObject): JsonObject | undefined
}

/** The `stream` method of a model. */
export type ModelStream = (request: ModelRequest) => AsyncIterable<ModelEvent>

/**
 * Wraps a model's `stream`, so that stored thinking never blocks a conversation. A turn of Claude's
 * gains `boundTo`, a fingerprint of its request, and its thinking goes back only while that holds.
 * If any server refuses thinking, as it does that of another account, the request goes once more
 * without any. That turn is marked `restarted`, and the thinking before it stays out.
 */
export function dropStaleThinking(options: StaleThinkingOptions, stream: ModelStream): ModelStream {
  const { key, settings, defersTools } = options
  const { name, bindsThinking, takesPrefill } = modelFamily(options.model)
  const dataOf = (message: Message) =>
    message.role === 'assistant' ? providerDataOf(message, key, options) : undefined

  /** The message without its thinking. It is the same message if it has none. */
  const bareOf = oncePerSnapshot((message: Message): Message => {
    const data = dataOf(message)
    const bare = data && options.withoutThinking(data)
    return bare ? { ...(message as AssistantMessage), providerData: { [key]: bare } } : message
  })

  /** The history without stale thinking, or any before `start`. It hashes only when it has to. */
  function sift({ messages, instructions, tools, output }: ModelRequest, start: number) {
    const unhashed: { message: Message; at: number; isOwn: boolean; keepsThinking: boolean }[] = []
    const foundAt = foundToolsOf(defersTools ? tools : [])
    let hashed: string | undefined
    const fingerprint = () => {
      hashed ??= extendFingerprint('', options, [
        settings,
        takesPrefill,
        instructions,
        tools.filter((tool) => !(defersTools && tool.deferred)).map(definitionOf),
        output,
      ])
      for (const each of unhashed.splice(0)) {
        hashed = fingerprintAfter(hashed, each)
        for (const tool of foundAt.get(each.at) ?? []) {
          hashed = extendFingerprint(hashed, tool.schema, definitionOf(tool))
        }
      }
      return hashed
    }
    const sifted = messages.map((given, at) => {
      const message = snapshotOf(given)
      const data = dataOf(message)
      const holds = () => !bindsThinking || !data?.boundTo || data.boundTo === fingerprint()
      const keepsThinking = bareOf(message) !== message && at >= start && holds()
      unhashed.push({ message, at, isOwn: data !== undefined, keepsThinking })
      return keepsThinking ? message : bareOf(message)
    })
    return { messages: sifted, fingerprint }
  }

  function attempt(request: ModelRequest, restarted: boolean): AsyncIterable<ModelEvent> {
    const start = restarted
      ? Infinity
      : request.messages.findLastIndex((message) => dataOf(message)?.restarted)
    const { messages, fingerprint } =
      name === 'claude' || start >= 0 ? sift(request, start) : { messages: request.messages }

    const stamp = <Turn extends { providerData?: Json }>(turn: Turn): Turn => {
      const all = turn.providerData as Record<string, JsonObject> | null | undefined
      const data = all?.[key]
      if (!data || !(restarted || options.withoutThinking(data))) return turn
      const boundTo = name === 'claude' && fingerprint?.()
      const stamped = { ...data, ...(boundTo && { boundTo }), ...(restarted && { restarted }) }
      return { ...turn, providerData: { ...all, [key]: stamped } }
    }
    async function* stamped(): AsyncGenerator<ModelEvent> {
      const replySoFar: ModelRequest['replySoFar'] = (read) =>
        request.replySoFar?.((why) => stamp(read(why)))
      for await (const event of stream({ ...request, messages, replySoFar })) {
        yield event.type === 'finish' ? stamp(event) : event
      }
    }

    const hasThinking = (message: Message) => {
      const data = dataOf(message)
      return data !== undefined && options.withoutThinking(data) !== undefined
    }
    const events = fingerprint ? stamped() : stream(request)
    if (restarted || !messages.some(hasThinking)) return events
    return new Resending(events, {
      instead: ({ message, providerCode = '' }) =>
        THINKING_REFUSED.test(`${providerCode} ${message}`) ? attempt(request, true) : undefined,
    })
  }

  return (request) => attempt(request, false)
}

/** The last fingerprint that each snapshot was added to, and what that gave. */
const lastHashed = new WeakMap<Message, { before: string; flags: string; after: string }>()

/** Each thinking block is bound to the messages before it, and to the thinking that they kept. */
function fingerprintAfter(
  before: string,
  { message, isOwn, keepsThinking }: { message: Message; isOwn: boolean; keepsThinking: boolean },
): string {
  const flags = `${isOwn} ${keepsThinking}`
  const last = lastHashed.get(message)
  if (last?.before === before && last.flags === flags) return last.after
  const after = extendFingerprint(before, message, [contentOf(message), isOwn, keepsThinking])
  lastHashed.set(message, { before, flags, after })
  return after
}

function definitionOf({ name, description, schema, early }: ModelTool): unknown[] {
  return [name, description, schema, early]
}

function contentOf(message: Message): unknown[] {
  const { role, content } = message
  if (role === 'user') return [role, content]
  if (role === 'tool') return [role, content, message.callId, message.isError === true]
  const calls = (message.toolCalls ?? []).map((call) => [call.callId, call.toolName, call.args])
  return [role, content, calls]
}
