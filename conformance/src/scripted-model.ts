import { once } from 'node:events'
import { pairedIds, signThinking, waitingServerCalls } from '@forerun/scripted-server'
import { asConverse, asGemini } from './cloud-streams.js'
import { chat, messages, responses } from './scripts.js'
import { refusal, serveEach, sse } from './server.js'

/** One turn of a scripted model, whichever API asks for it. */
export interface Turn {
  thinks?: boolean
  text?: string
  calls?: { id: string; name: string; args: string }[]
  /** `length` ends the turn at the token limit. With `drop` the stream just stops, and with `hang` it stays open. */
  end?: 'length' | 'drop' | 'hang' | undefined
  /** Leaves `async` off the calls, as a gateway may. */
  dropsAsync?: boolean
  /** The error of a 400 to give in place of an answer. */
  refuses?: { message: string }
  /** Awaited before the answer. */
  before?: () => unknown
}

type Body = Omit<Parameters<typeof signThinking>[0], 'tools'> & {
  include?: string[]
  tools?: { name?: string; async?: boolean }[]
  input?: Pick<Body, 'tools'>[]
}

/** A strict server of every API. It plays what is put in `turns`, and then says "Done." */
export async function serveTurns(...turns: Turn[]) {
  let serial = 0
  /** For each turn that hung, the moment when the client closed its connection. */
  const hangUps: Promise<unknown>[] = []
  const server = await serveEach((body, url) => {
    const turn = turns.shift() ?? { thinks: true, text: 'Done.' }
    if (turn.refuses) return refusal(400, turn.refuses)
    const events = streamOf(turn, url, body as Body, ++serial)
    return async (response) => {
      await turn.before?.()
      if (turn.end !== 'hang') return response.end(events)
      hangUps.push(once(response, 'close'))
      return response.write(events)
    }
  })
  return { ...server, turns, hangUps }
}

function streamOf(turn: Turn, url: string, body: Body, serial: number): string | Buffer {
  const hangs = turn.end === 'hang'
  const played: Turn = hangs ? { ...turn, end: 'drop' } : turn
  if (url.includes('/messages')) return asMessages(played, body, serial)
  if (url.includes('/responses')) return asResponses(played, body, serial, hangs)
  if (url.includes('/converse-stream')) return asConverse(played, hangs)
  return url.includes(':streamGenerateContent') ? asGemini(played, hangs) : asChat(played, body)
}

function asChat({ thinks, text, calls = [], end }: Turn, body: Body): string {
  const signed = body.model.startsWith('gemini') && {
    extra_content: { google: { thought_signature: 'c2ln' } },
  }
  return sse(
    chat.delta({ role: 'assistant', ...(thinks && { reasoning_content: 'Hm.' }) }),
    chat.text(text ?? ''),
    ...calls.map((call, index) => chat.call({ index, type: 'function', ...call, ...signed })),
    ...(end === 'drop' ? [] : chat.end(end ?? (calls.length > 0 ? 'tool_calls' : 'stop'))),
  )
}

function asMessages({ thinks, text, calls = [], end }: Turn, body: Body, serial: number): string {
  const events = [messages.start()]
  let index = 0
  const add = (block: Record<string, unknown>, ...deltas: Record<string, unknown>[]) => {
    events.push(
      messages.block(index, block),
      ...deltas.map((delta) => messages.delta(index, delta)),
    )
    events.push({ type: 'content_block_stop', index: index++ })
  }
  for (const { call } of waitingServerCalls(body)) {
    add({ type: 'web_search_tool_result', tool_use_id: call.id, content: [] })
  }
  if (thinks) {
    const signature = { type: 'signature_delta', signature: signThinking(body) }
    add({ type: 'thinking', thinking: '' }, { type: 'thinking_delta', thinking: 'Hm.' }, signature)
  }
  if (text) add({ type: 'text', text: '' }, { type: 'text_delta', text })
  // A model that can search does so beside each call.
  if (calls.length > 0 && body.tools?.some(({ name }) => name === 'web_search')) {
    add({ type: 'server_tool_use', id: `srvtoolu_${serial}`, name: 'web_search', input: {} })
  }
  for (const { id, name, args } of calls) {
    add({ type: 'tool_use', id, name, input: {} }, { type: 'input_json_delta', partial_json: args })
  }
  const reason = end ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn'
  return sse(...events, ...(end === 'drop' ? [] : messages.end(reason, { output_tokens: 1 })))
}

function asResponses(turn: Turn, body: Body, serial: number, hangs: boolean): string {
  const { thinks, text, calls = [], end, dropsAsync } = turn
  const [reasoningId, nextId] = pairedIds(serial, text ? 'msg' : 'fc')
  const events: Record<string, unknown>[] = []
  let index = 0
  const idOf = (prefix: string) => (thinks && index === 1 ? nextId : `${prefix}_${serial}_${index}`)
  const add = (item: Record<string, unknown>, start: object, delta?: Record<string, unknown>) => {
    events.push(responses.added(index, { ...item, ...start }))
    if (delta) events.push({ ...delta, item_id: item.id })
    events.push(responses.done(index++, { ...item, status: 'completed', created_by: 'model' }))
  }
  if (thinks) {
    const sealed = body.include?.includes('reasoning.encrypted_content')
    add(
      {
        type: 'reasoning',
        id: reasoningId,
        summary: [],
        ...(sealed && { encrypted_content: 'sealed' }),
      },
      {},
    )
  }
  if (text)
    add(responses.message(text, { id: idOf('msg') }), { content: [] }, responses.text(index, text))
  for (const { id, name, args } of calls) {
    const isAsync = !dropsAsync && body.tools?.some((tool) => tool.name === name && tool.async)
    const isAdded = body.input?.some(({ tools }) => tools?.some((tool) => tool.name === name))
    add(
      responses.call(id, name, args, {
        id: idOf('fc'),
        ...(isAdded && { namespace: name }),
        ...(isAsync && { async: true }),
      }),
      { arguments: '' },
      responses.args(index, args),
    )
  }
  // The last item is still being written.
  if (hangs) events.pop()
  const usage = { input_tokens: 1, output_tokens: 1 }
  const last = end
    ? responses.end('incomplete', { usage, incomplete_details: { reason: 'max_output_tokens' } })
    : responses.end('completed', { usage })
  return sse(...events, ...(end === 'drop' ? [] : [last]))
}
