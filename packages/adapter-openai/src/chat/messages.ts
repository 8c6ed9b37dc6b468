import type {
  AssistantMessage,
  ContentPart,
  JsonObject,
  ModelRequest,
  ToolMessage,
} from '@forerun/runner'
import {
  answerResults,
  isLateTurn,
  modelFamily,
  NO_REASONING,
  portableHistory,
  providerDataOf,
  wellFormed,
  WireForms,
  type CacheControl,
  type Origin,
  type PortableTurn,
  type RequestForm,
} from '@forerun/runner/adapter'
import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionContentPart,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions'
import { urlOf } from '../options.js'
import { CHAT_KEY, PORTABLE_ID, type ChatData } from './wire.js'

const MISTRAL_ID = /^[a-zA-Z0-9]{9}$/
/** What Gemini takes in place of its signature, on a call that it did not write. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } }

type Assistant = ChatCompletionAssistantMessageParam & { reasoning_content?: string }

const wireForms = new WireForms<Assistant>()

interface Target {
  origin: Origin
  model: string
  pdf: boolean | undefined
}

/** A turn's stored data without its reasoning and signatures, if any of that is signed. */
export function withoutThinking(data: JsonObject): JsonObject | undefined {
  const { fields, calls, ...rest } = data as ChatData
  return fields?.reasoning_details || fields?.extra_content || calls ? rest : undefined
}

/** Whether the server sent `reasoning_content` with a message. */
export function hasReasoning(message: AssistantMessage, origin: Origin): boolean {
  return dataOf(message, origin)?.fields?.reasoning_content !== undefined
}

function dataOf(message: AssistantMessage, origin: Origin): ChatData | undefined {
  return providerDataOf(message, CHAT_KEY, origin) as ChatData | undefined
}

/** The instructions and the history, as Chat Completions takes them. */
export function chatMessages(
  request: ModelRequest,
  { origin, model, pdf }: Target,
  { cache, needsReasoning }: RequestForm,
): ChatCompletionMessageParam[] {
  const family = modelFamily(model)
  const accepts = (id: string, message: AssistantMessage) =>
    family.name === 'mistral'
      ? MISTRAL_ID.test(id)
      : PORTABLE_ID.test(id) || dataOf(message, origin) !== undefined
  const messages: ChatCompletionMessageParam[] = []
  if (request.instructions)
    messages.push({ role: 'system', content: wellFormed(request.instructions) })
  for (const entry of portableHistory(request, accepts, model, { pdf })) {
    if (entry.role === 'user') {
      const { content } = entry
      messages.push({
        role: 'user',
        content: typeof content === 'string' ? content : content.map(toPart),
      })
      continue
    }
    const { content } = entry.message
    const text = family.takesBlankText || content.trim() ? content : ''
    if (!text && entry.calls.size === 0) continue
    const data = dataOf(entry.message, origin)
    const needsSignature = family.name === 'gemini'
    let sent = wireForms.of(entry, [text, data, needsSignature], () => {
      const own = toAssistant(entry, text, data, needsSignature)
      return data?.fields ? { ...data.fields, ...own } : own
    })
    if (needsReasoning(entry) && !sent.reasoning_content) {
      // A turn that was aborted has its reasoning, but no provider data.
      const { providerData, reasoning } = entry.message
      sent = { ...sent, reasoning_content: (!providerData && reasoning) || NO_REASONING }
    }
    const answer = messages.at(-1)
    // Gemini and many chat templates refuse two assistant messages in a row.
    if (answer?.role === 'assistant' && isLateTurn(entry)) {
      messages[messages.length - 1] = { ...sent, ...answer }
    } else messages.push(sent)
    messages.push(...toResults(entry.results))
  }
  if (cache?.on === 'message') markForCache(messages, cache.control)
  return answerResults(messages, model)
}

/** Gateways take Claude's mark on a text part. */
function markForCache(messages: ChatCompletionMessageParam[], cache_control: CacheControl): void {
  const last = messages.findLast(({ role, content }) => role !== 'assistant' && content)
  if (!last?.content) return
  if (typeof last.content === 'string') last.content = [{ type: 'text', text: last.content }]
  Object.assign(last.content.findLast(({ type }) => type === 'text') ?? {}, { cache_control })
}

function toPart(part: ContentPart): ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text }
  return part.type === 'file'
    ? { type: 'file', file: { filename: part.filename, file_data: urlOf(part) } }
    : { type: 'image_url', image_url: { url: urlOf(part) } }
}

function toAssistant(
  { calls }: PortableTurn,
  text: string,
  data: ChatData | undefined,
  needsSignature: boolean,
): Assistant {
  if (calls.size === 0) return { role: 'assistant', content: text }
  return {
    role: 'assistant',
    content: text || null,
    tool_calls: Array.from(calls, ([storedId, call], at) => ({
      id: call.callId,
      type: 'function',
      function: { name: call.toolName, arguments: JSON.stringify(call.args) },
      extra_content:
        data?.calls?.find(({ callId }) => callId === storedId)?.extra_content ??
        (at === 0 && needsSignature && !data?.fields?.reasoning_details ? UNSIGNED : undefined),
    })),
  }
}

/** A tool message holds only text, so images and files follow in a user message after the last result. */
function toResults(results: ToolMessage[]): ChatCompletionMessageParam[] {
  const shown: ChatCompletionContentPart[] = []
  const messages = results.map(({ callId, toolName, content }): ChatCompletionMessageParam => {
    if (typeof content === 'string') return { role: 'tool', tool_call_id: callId, content }
    const attached = content.filter((part) => part.type !== 'text')
    if (attached.length > 0) {
      const kind = attached.some((part) => part.type === 'file') ? 'Files' : 'Images'
      const text = `${kind} in the result of ${toolName} (${callId}):`
      shown.push({ type: 'text', text }, ...attached.map(toPart))
    }
    const lines = content.map((part) =>
      part.type === 'text' ? part.text : `[${part.type}, shown below]`,
    )
    return { role: 'tool', tool_call_id: callId, content: lines.join('\n') }
  })
  return shown.length > 0 ? [...messages, { role: 'user', content: shown }] : messages
}
