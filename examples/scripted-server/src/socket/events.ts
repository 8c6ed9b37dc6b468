import { pairedIds } from '../rules/responses.js'
import type { Item, ResponsesRequest, ResponsesTurn } from './types.js'

/** A turn's items. Their ids depend on the history alone, so that two runs can be compared. */
export function outputOf(turn: ResponsesTurn, { input, include, tools }: ResponsesRequest): Item[] {
  const at = input.length
  const added = input.flatMap((item) => (item.tools ?? []) as { name: string }[])
  const items: Item[] = (turn.toolCalls ?? []).map((call, index) => ({
    id: `fc_${at}_${index}`,
    type: 'function_call',
    status: 'completed',
    arguments: call.arguments,
    call_id: call.id ?? `call_${at}_${index}`,
    name: call.name,
    ...(added.some(({ name }) => name === call.name) && { namespace: call.name }),
    ...(tools?.some((tool) => tool.name === call.name && tool.async) && { async: true }),
  }))
  if (turn.text !== undefined) {
    const content = [{ type: 'output_text', annotations: [], text: turn.text }]
    const id = `msg_${at}`
    items.unshift({ id, type: 'message', status: 'completed', content, role: 'assistant' })
  }
  const [first, ...others] = items
  if (turn.reasoning === undefined || !first) return items
  const [id, next] = pairedIds(at, first.type === 'message' ? 'msg' : 'fc')
  const reasoning = {
    id,
    type: 'reasoning',
    summary: [{ type: 'summary_text', text: turn.reasoning }],
    ...(include?.includes('reasoning.encrypted_content') && { encrypted_content: `sealed-${at}` }),
  }
  return [reasoning, { ...first, id: next }, ...others]
}

/** The events of a response, which are the same over a socket and over HTTP. */
export function eventsOf(id: string, turn: ResponsesTurn, output: Item[]): object[] {
  const head = { id, object: 'response', created_at: 1, model: 'scripted' }
  const status = turn.incomplete ? 'incomplete' : 'completed'
  const response = {
    ...head,
    status,
    output,
    incomplete_details: turn.incomplete ? { reason: turn.incomplete } : null,
    usage: { input_tokens: 1, output_tokens: output.length, total_tokens: output.length + 1 },
  }
  return [
    { type: 'response.created', response: { ...head, status: 'in_progress', output: [] } },
    ...output.flatMap((item, output_index) => {
      const [start, type, text] = streamOf(item, turn)
      const deltas = text.match(/.{1,16}/gsu) ?? []
      return [
        { type: 'response.output_item.added', output_index, item: { ...item, ...start } },
        ...deltas.map((delta) => ({ type, output_index, item_id: item.id, delta })),
        { type: 'response.output_item.done', output_index, item },
      ]
    }),
    { type: `response.${status}`, response },
  ].map((event, sequence_number) => ({ ...event, sequence_number }))
}

function streamOf(item: Item, turn: ResponsesTurn): [start: object, type: string, text: string] {
  const status = 'in_progress'
  if (item.type === 'reasoning') {
    return [{ summary: [] }, 'response.reasoning_summary_text.delta', turn.reasoning ?? '']
  }
  return item.type === 'message'
    ? [{ status, content: [] }, 'response.output_text.delta', turn.text ?? '']
    : [{ status, arguments: '' }, 'response.function_call_arguments.delta', String(item.arguments)]
}
