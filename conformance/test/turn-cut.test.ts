import { expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { chat, messages as m, responses as r } from '../src/scripts.js'
import { serve, sse } from '../src/server.js'
import { modelRequest, modelTool, readTurn } from '../src/turn.js'

const tools = [modelTool('edit', 'path', 'text')]
const BEGUN = '{"path":"a","text":"lo'
const KEPT = { path: 'a' }

/** Cuts a stream at its first arguments, as the runner does, and sends the turn so far back. */
async function cutAndGoOn(api, events) {
  const adapter = adapters[api]
  const server = await serve(
    (response) => response.write(sse(...events.flat())),
    adapter.answer('Hm'),
  )
  const model = adapter.model(server)
  const controller = new AbortController()
  let readSoFar
  const replySoFar = (read) => (readSoFar = read)
  const request = modelRequest({ tools, signal: controller.signal, replySoFar })
  let content = ''
  let partial
  for await (const event of model.stream(request)) {
    if (event.type === 'text-delta') content += event.delta
    if (event.type !== 'tool-call-delta') continue
    partial = readSoFar('cut')
    controller.abort()
    break
  }
  const call = { callId: 'a', toolName: 'edit' }
  const messages = [
    ...request.messages,
    {
      role: 'assistant',
      content,
      toolCalls: [{ ...call, args: KEPT }],
      providerData: partial.providerData,
    },
    { role: 'tool', ...call, content: 'No such file.', isError: true },
  ]
  expect((await readTurn(model, { tools, messages })).text).toBe('Hm')
  return { usage: partial.usage, next: server.bodies[1] }
}

test('Messages: signed thinking and the input tokens are kept', async () => {
  const thinking = { type: 'thinking', thinking: 'Edit it.', signature: 'c2ln' }
  const { usage, next } = await cutAndGoOn('anthropic', [
    m.start({ input_tokens: 70, output_tokens: 1 }),
    m.block(0, thinking),
    m.text(1, 'Editing.'),
    m.call(2, 'a', 'edit'),
    m.args(2, BEGUN),
    m.call(3, 'unseen', 'edit'),
    m.block(4, { type: 'server_tool_use', id: 's', name: 'web_search' }),
    m.block(5, { type: 'thinking', thinking: 'And', signature: 'c2' }),
  ])
  expect(usage).toEqual({ inputTokens: 70, outputTokens: 1 })
  expect(next.messages[1].content).toEqual([
    thinking,
    { type: 'text', text: 'Editing.' },
    { type: 'tool_use', id: 'a', name: 'edit', input: KEPT },
  ])
  expect(next.messages[2].content).toMatchObject([{ type: 'tool_result', tool_use_id: 'a' }])
})

test('Responses: finished, encrypted reasoning is kept, and no item id', async () => {
  const sealed = { type: 'reasoning', summary: [], encrypted_content: 'sealed' }
  const message = r.message('Editing.', { phase: 'commentary' })
  const { next } = await cutAndGoOn('responses', [
    r.done(0, { type: 'reasoning', id: 'rs_0', summary: [] }),
    r.done(1, { type: 'web_search_call', id: 'ws_1' }),
    r.done(2, { ...sealed, id: 'rs_2' }),
    r.done(3, { ...message, id: 'msg_3' }),
    r.added(4, r.call('a', 'edit', '', { id: 'fc_4' })),
    r.args(4, BEGUN),
    r.added(5, { ...sealed, id: 'rs_5', encrypted_content: 'sea' }),
    r.added(6, r.call('unseen', 'edit')),
  ])
  expect(next.input.slice(1)).toEqual([
    sealed,
    message,
    r.call('a', 'edit', JSON.stringify(KEPT)),
    { type: 'function_call_output', call_id: 'a', output: 'No such file.' },
  ])
})

test("Chat: DeepSeek's reasoning, Gemini's signature and finished details are kept", async () => {
  const extra_content = { google: { thought_signature: 'c2ln' } }
  const signed = { type: 'reasoning.text', index: 0, text: 'Edit it.', signature: 'c2ln' }
  const { next } = await cutAndGoOn('chat', [
    chat.delta({ reasoning_content: 'Edit it.', reasoning_details: [signed] }),
    chat.call({ index: 0, id: 'a', name: 'edit', args: BEGUN, extra_content }),
    chat.call({ index: 1, id: 'unseen', name: 'edit', extra_content }),
    chat.delta({ reasoning_details: [{ type: 'reasoning.text', index: 1, text: 'And' }] }),
  ])
  expect(next.messages[1]).toEqual({
    role: 'assistant',
    content: null,
    reasoning_content: 'Edit it.',
    reasoning_details: [signed],
    tool_calls: [
      {
        id: 'a',
        type: 'function',
        function: { name: 'edit', arguments: JSON.stringify(KEPT) },
        extra_content,
      },
    ],
  })
})
