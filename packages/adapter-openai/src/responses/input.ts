import type {
  AssistantMessage,
  ContentPart,
  JsonObject,
  ModelRequest,
  ModelTool,
  ToolCall,
} from '@forerun/runner'
import {
  portableHistory,
  providerDataOf,
  wellFormed,
  WireForms,
  type Origin,
  type PortableTurn,
} from '@forerun/runner/adapter'
import type { ResponseInputItem, Tool } from 'openai/resources/responses/responses'
import { urlOf } from '../options.js'
import { isAsync, resultsBeforeWait } from './async-calls.js'
import { RESPONSES_KEY, textOf, type Item, type ResponsesData } from './wire.js'

type SentItem = { type: string; id?: string; [field: string]: unknown }

const wireForms = new WireForms<SentItem[]>()

interface Target {
  origin: Origin
  model: string
  /** Whether the server keeps its items, so that an id is enough to name one. */
  stored: boolean
  pdf: boolean | undefined
  asyncTools: boolean
  defersTools: boolean
  toTool: (tool: ModelTool) => Tool
}

/** A turn's stored data without its reasoning and the ids that bind items to it, if it has any. */
export function withoutThinking(data: JsonObject): JsonObject | undefined {
  const { items } = data as ResponsesData
  if (!items.some(isReasoning)) return undefined
  const rest = items.filter((item) => !isReasoning(item))
  return { ...data, items: rest.map((item) => (isWrittenByModel(item) ? withoutId(item) : item)) }
}

/** The history, as Responses takes it. */
export function responsesInput(
  request: ModelRequest,
  { origin, model, stored, pdf, asyncTools, defersTools, toTool }: Target,
): ResponseInputItem[] {
  const dataOf = (message: AssistantMessage) =>
    providerDataOf(message, RESPONSES_KEY, origin) as ResponsesData | undefined
  const history = portableHistory(
    request,
    (id, message) => /^[\w-]{1,64}$/.test(id) || dataOf(message) !== undefined,
    model,
    {
      pdf,
      defersTools,
      staysOpen: (call, message) => asyncTools && isAsync(call, message, origin),
    },
  )
  const sent = new Set<string>()
  const added = new Set<unknown>()
  const waitName = request.tools.find((tool) => tool.waits)?.name
  const structured = request.output !== undefined
  const input: ResponseInputItem[] = []
  for (const entry of resultsBeforeWait(history, waitName)) {
    if (entry.role === 'user') {
      input.push({ type: 'message', role: 'user', content: toContent(entry.content) })
      continue
    }
    const data = dataOf(entry.message)
    const items = wireForms.of(entry, [data, stored, asyncTools, structured], () => {
      const isEdited = !isTextOf(data, entry.message.content, structured)
      return toItems(entry, replayable(data?.items ?? [], stored, asyncTools), isEdited)
    })
    for (const kept of items) {
      // The API puts an added tool in a namespace of its name, and refuses a call without that.
      const isAdded = kept.type === 'function_call' && added.has(kept.name)
      const item = isAdded ? { namespace: kept.name, ...kept } : kept
      // The API refuses a history that holds one item id twice.
      input.push((item.id && sent.has(item.id) ? withoutId(item) : item) as ResponseInputItem)
      if (item.id) sent.add(item.id)
    }
    for (const { callId, content, native, running } of entry.results) {
      if (native && running) continue
      input.push({ type: 'function_call_output', call_id: callId, output: toContent(content) })
    }
    const found = entry.results.flatMap((result) => result.found ?? [])
    if (found.length === 0) continue
    input.push({
      type: 'additional_tools',
      role: 'developer',
      tools: wellFormed(found.map(toTool)),
    })
    for (const { name } of found) added.add(name)
  }
  return input
}

function isReasoning({ type }: Item): boolean {
  return type === 'reasoning'
}

function isWrittenByModel({ type }: Item): boolean {
  return type === 'message' || type === 'function_call'
}

function withoutId<Some extends { id?: string }>({ id, ...item }: Some): Some {
  return item as Some
}

/** Whether `content` is still the text that the stored messages gave. */
function isTextOf(data: ResponsesData | undefined, content: string, structured: boolean): boolean {
  const texts = data?.items.filter((item) => item.type === 'message') ?? []
  // Commentary is kept out of the text of a structured answer.
  const answers = texts.filter((item) => !structured || item.phase !== 'commentary')
  return (
    data?.text === content || [texts, answers].some((some) => some.map(textOf).join('') === content)
  )
}

/** Output items as input. An item's id binds it to the reasoning before it, so they go together. */
function replayable(items: Item[], stored: boolean, asyncTools: boolean): Item[] {
  let lostReasoning = false
  return items.flatMap((output) => {
    const { created_by, ...item }: Item & JsonObject = output
    if (isReasoning(item)) {
      delete item.status
      lostReasoning = !stored && !item.encrypted_content && !item.content?.length
      return lostReasoning ? [] : [item]
    }
    if (!asyncTools) delete item.async
    if (lostReasoning && isWrittenByModel(item)) delete item.id
    if (item.type === 'shell_call_output' && Array.isArray(item.output)) {
      item.output = (item.output as JsonObject[]).map(({ created_by, ...chunk }) => chunk)
    }
    return [item]
  })
}

function toContent(content: string | ContentPart[]) {
  if (typeof content === 'string') return content
  return content.map((part) => {
    if (part.type === 'text') return { type: 'input_text', text: part.text } as const
    return part.type === 'file'
      ? ({ type: 'input_file', filename: part.filename, file_data: urlOf(part) } as const)
      : ({ type: 'input_image', image_url: urlOf(part), detail: 'auto' } as const)
  })
}

function toCall({ callId, toolName, args }: ToolCall): Item {
  return { type: 'function_call', call_id: callId, name: toolName, arguments: JSON.stringify(args) }
}

/** The stored items give the order and the reasoning. The history decides the text and the calls. */
function toItems({ message, calls }: PortableTurn, stored: Item[], isEdited: boolean): SentItem[] {
  const { content } = message
  const texts = stored.filter((item) => item.type === 'message')
  const unsent = new Map(calls)
  const items: SentItem[] = []
  // The API takes reasoning only together with the item that followed it.
  let reasoning: Item[] = []
  const add = (item: SentItem) => items.push(...reasoning, item)
  for (const item of stored) {
    if (isReasoning(item)) {
      reasoning.push(item)
      continue
    }
    if (item.type === 'function_call') {
      const call = unsent.get(item.call_id ?? '')
      if (call) add({ ...item, ...toCall(call) })
      unsent.delete(item.call_id ?? '')
    } else if (item.type !== 'message' || !isEdited) add(item)
    else if (item === texts.at(-1) && content) {
      add({ ...item, content: [{ type: 'output_text', text: content, annotations: [] }] })
    }
    reasoning = []
  }
  if (texts.length === 0 && content) items.unshift({ type: 'message', role: 'assistant', content })
  return [...items, ...Array.from(unsent.values(), toCall)]
}
