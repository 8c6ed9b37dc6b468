import type {
  Base64ImageSource,
  ContentBlockParam,
  DocumentBlockParam,
  ImageBlockParam,
  MessageParam,
  TextBlockParam,
} from '@anthropic-ai/sdk/resources/messages'
import {
  type AssistantMessage,
  type ContentPart,
  type ImagePart,
  type JsonObject,
  type ModelRequest,
  type ToolCall,
} from '@forerun/runner'
import {
  inlineImage,
  NO_REASONING,
  portableHistory,
  providerDataOf,
  WireForms,
  type Origin,
  type RequestForm,
  type PortableResult,
  type PortableTurn,
} from '@forerun/runner/adapter'
import { sendableServerCalls, withServerCalls } from './server-calls.js'
import { MESSAGES_KEY, type Block, type MessagesData } from './wire.js'

const STAND_IN_THINKING = { type: 'thinking', thinking: NO_REASONING, signature: '' } as const

const wireForms = new WireForms<Block[]>()

function dataOf(message: AssistantMessage, origin: Origin): MessagesData | undefined {
  return providerDataOf(message, MESSAGES_KEY, origin) as MessagesData | undefined
}

function isThinking({ type }: { type: string }): boolean {
  return type === 'thinking' || type === 'redacted_thinking'
}

/** A turn's stored data without its thinking, if it has any. */
export function withoutThinking(data: JsonObject): JsonObject | undefined {
  const { blocks } = data as MessagesData
  if (!blocks.some(isThinking)) return undefined
  return { ...data, blocks: blocks.filter((block) => !isThinking(block)) }
}

/** Whether the server sent thinking with a message. */
export function hasThinking(message: AssistantMessage, origin: Origin): boolean {
  return dataOf(message, origin)?.blocks.some(isThinking) ?? false
}

interface Target {
  origin: Origin
  model: string
  /** The tools whose calls may have a `running` result in this request. */
  asyncNames: ReadonlySet<string>
  /** Whether the request has the server's tool that would run this call. */
  canRun: (call: Block) => boolean
}

/** The history, as Messages takes it: roles in turn, and no empty message or text. */
export function toMessages(
  request: ModelRequest,
  { origin, model, asyncNames, canRun }: Target,
  { cache, defersTools, needsReasoning }: RequestForm,
): MessageParam[] {
  const staysOpen = ({ callId, toolName }: ToolCall, message: AssistantMessage) => {
    const caller = dataOf(message, origin)?.blocks.find(({ id }) => id === callId)?.caller
    return asyncNames.has(toolName) && (caller?.type ?? 'direct') === 'direct'
  }
  const messages: { role: 'user' | 'assistant'; content: ContentBlockParam[] }[] = []
  const add = (role: 'user' | 'assistant', content: ContentBlockParam[]) => {
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...content)
    else if (content.length > 0) messages.push({ role, content })
  }
  const history = portableHistory(request, (id) => /^[\w-]{1,64}$/.test(id), model, {
    staysOpen,
    defersTools,
  })
  const storedOf = ({ message }: PortableTurn) => dataOf(message, origin)?.blocks ?? []
  const serverCalls = sendableServerCalls(history, storedOf, canRun)
  for (const entry of history) {
    if (entry.role === 'user') add('user', toContent(entry.content))
    else {
      const stored = withServerCalls(storedOf(entry), serverCalls)
      const text = dataOf(entry.message, origin)?.text
      const blocks = wireForms.of(entry, [stored, text], () => toBlocks(entry, stored, text))
      add('assistant', [...blocks] as ContentBlockParam[])
      // The blocks may have joined those of the turn before, so it is the message that is looked at.
      const sent = blocks.length > 0 && needsReasoning(entry) ? messages.at(-1)?.content : undefined
      if (sent && !sent.some(isThinking)) sent.unshift(STAND_IN_THINKING)
      add('user', entry.results.map(toResult))
    }
  }
  for (const { content } of messages) content.sort((a, b) => placeOf(a) - placeOf(b))
  if (cache?.on === 'message') {
    const last = messages.findLast(({ role }) => role === 'user')?.content.at(-1)
    Object.assign(last ?? {}, { cache_control: cache.control })
  }
  return messages
}

/** A message begins with the results of the calls just before it. Late results come next, then the rest. */
function placeOf(block: ContentBlockParam): number {
  if (block.type !== 'tool_result') return 2
  return block.status === 'completed' || block.status === 'failed' ? 1 : 0
}

/** The container whose code may be waiting for the results that end the history. */
export function activeContainer({ messages }: ModelRequest, origin: Origin): string | undefined {
  const last = messages.findLast((message) => message.role !== 'tool')
  return last?.role === 'assistant' ? dataOf(last, origin)?.container : undefined
}

type PartBlock = TextBlockParam | ImageBlockParam | DocumentBlockParam

function toContent(content: string | ContentPart[]): PartBlock[] {
  if (typeof content === 'string') return content.trim() ? [{ type: 'text', text: content }] : []
  return content.flatMap((part): PartBlock[] => {
    if (part.type === 'image') return [{ type: 'image', source: toSource(part) }]
    if (part.type === 'file') {
      const source = { type: 'base64', media_type: 'application/pdf', data: part.data } as const
      return [{ type: 'document', source, title: part.filename }]
    }
    return part.text.trim() ? [{ type: 'text', text: part.text }] : []
  })
}

function toSource(image: ImagePart): ImageBlockParam['source'] {
  const inline = inlineImage(image)
  if (!inline) return { type: 'url', url: 'url' in image ? image.url : '' }
  const media_type = inline.mediaType as Base64ImageSource['media_type']
  return { type: 'base64', media_type, data: inline.data }
}

function toResult({
  callId,
  content,
  isError,
  native,
  running,
  found,
}: PortableResult): ContentBlockParam {
  if (found) {
    // The API refuses any other content beside these.
    const references = found.map(({ name }) => ({
      type: 'tool_reference' as const,
      tool_name: name,
    }))
    return { type: 'tool_result', tool_use_id: callId, content: references }
  }
  const blocks = toContent(content)
  // An empty result may have no content at all, but an error has to have some.
  const fallback = isError ? 'The tool failed.' : undefined
  const status = running ? 'running' : isError ? 'failed' : 'completed'
  return {
    type: 'tool_result',
    tool_use_id: callId,
    content: blocks.length === 0 ? fallback : typeof content === 'string' ? content : blocks,
    // The API refuses the two together.
    ...(native ? { status } : isError && { is_error: true }),
  }
}

function toCall({ callId, toolName, args }: ToolCall): Block {
  return { type: 'tool_use', id: callId, name: toolName, input: args }
}

/** The stored blocks give the order and the thinking. The history decides the text and the calls. */
function toBlocks({ message, calls }: PortableTurn, stored: Block[], storedText?: string): Block[] {
  const texts = stored.filter(({ type }) => type === 'text')
  const unchanged = (storedText ?? texts.map(({ text }) => text).join('')) === message.content
  const unsent = new Map(calls)
  const blocks = stored.flatMap((block) => {
    if (block.type === 'text') return unchanged ? [block] : []
    if (block.type !== 'tool_use') return [block]
    const call = unsent.get(block.id ?? '')
    unsent.delete(block.id ?? '')
    return call ? [{ ...block, ...toCall(call) }] : []
  })
  if (!unchanged) {
    const at = blocks.findIndex(({ type }) => type === 'tool_use')
    blocks.splice(at < 0 ? blocks.length : at, 0, { type: 'text', text: message.content })
  }
  blocks.push(...Array.from(unsent.values(), toCall))
  const sent = blocks.filter(({ type, text }) => type !== 'text' || text?.trim())
  // The API refuses a message that ends in thinking.
  return sent.slice(0, sent.findLastIndex((block) => !isThinking(block)) + 1)
}
