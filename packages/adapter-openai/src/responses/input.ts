import type { AssistantMessage, ContentPart, ModelRequest, ToolCall } from '@forerun/runner'
import { portableHistory, providerDataOf, type PortableTurn } from '@forerun/runner/adapter'
import type { ResponseInputItem } from 'openai/resources/responses/responses'
import { imageUrl } from '../options.js'
import { RESPONSES_KEY, textOf, type Item, type ResponsesData } from './wire.js'

type SentItem = { type: string; id?: string; [field: string]: unknown }

/** The history, as Responses takes it. */
export function responsesInput(request: ModelRequest, provider: string): ResponseInputItem[] {
  const dataOf = (message: AssistantMessage) =>
    providerDataOf(message, RESPONSES_KEY, provider) as ResponsesData | undefined
  const history = portableHistory(
    request,
    (id, message) => /^[\w-]{1,64}$/.test(id) || dataOf(message) !== undefined,
  )
  const sent = new Set<string>()
  return history.flatMap((entry): ResponseInputItem[] => {
    if (entry.role === 'user') {
      return [{ type: 'message', role: 'user', content: toContent(entry.content) }]
    }
    const items = toItems(
      entry,
      dataOf(entry.message)?.items ?? [],
      request.output !== undefined,
    ).map((item) => {
      // The API refuses a history that holds one item id twice.
      const { id, ...rest } = item
      if (id === undefined || sent.has(id)) return rest
      sent.add(id)
      return item
    })
    return [
      ...(items as ResponseInputItem[]),
      ...entry.results.map(({ callId, content }): ResponseInputItem => ({
        type: 'function_call_output',
        call_id: callId,
        output: toContent(content),
      })),
    ]
  })
}

function toContent(content: string | ContentPart[]) {
  if (typeof content === 'string') return content
  if (content.length === 0) return ''
  return content.map((part) =>
    part.type === 'text'
      ? ({ type: 'input_text', text: part.text } as const)
      : ({ type: 'input_image', image_url: imageUrl(part), detail: 'auto' } as const),
  )
}

function toCall({ callId, toolName, args }: ToolCall): Item {
  return { type: 'function_call', call_id: callId, name: toolName, arguments: JSON.stringify(args) }
}

/** The stored items give the order and the reasoning. The history decides the text and the calls. */
function toItems(
  { message, calls }: PortableTurn,
  stored: Item[],
  structured: boolean,
): SentItem[] {
  const { content } = message
  const texts = stored.filter((item) => item.type === 'message')
  // Commentary is kept out of the text of a structured answer.
  const answers = texts.filter((item) => !structured || item.phase !== 'commentary')
  const unchanged = [texts, answers].some((some) => some.map(textOf).join('') === content)
  const unsent = new Map(calls)
  const items: SentItem[] = []
  for (const item of stored) {
    if (item.type === 'function_call') {
      const call = unsent.get(item.call_id ?? '')
      if (call) items.push({ ...item, ...toCall(call) })
      unsent.delete(item.call_id ?? '')
    } else if (item.type !== 'message' || unchanged) items.push(item)
    else if (item === texts.at(-1) && content) {
      items.push({ ...item, content: [{ type: 'output_text', text: content, annotations: [] }] })
    }
  }
  // The API refuses reasoning with nothing after it.
  while (items.at(-1)?.type === 'reasoning') items.pop()
  if (texts.length === 0 && content) items.unshift({ type: 'message', role: 'assistant', content })
  return [...items, ...Array.from(unsent.values(), toCall)]
}
