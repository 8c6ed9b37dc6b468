import { readFileSync } from 'node:fs'
import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, run } from '@forerun/runner'
import { describe, expect, it } from 'vitest'
import { manualServer, searchTool } from './helpers.js'

const stored = () =>
  JSON.parse(readFileSync(new URL('fixtures/history-v1.json', import.meta.url), 'utf8'))
const claude = (settings) => createAnthropic(settings)('claude-sonnet-4-5')

async function begin(provider, input, settings) {
  const server = await manualServer()
  const model = fromAiSdk(provider(server.settings), { maxRetries: 0, ...settings })
  const agent = defineAgent({ name: 'a', model, tools: [searchTool().tool] })
  const failure = run(agent, input).catch((error) => error)
  /** The next request's body. The run ends there. */
  const lastBody = async () => {
    const turn = await server.next()
    turn.refuse(400, 'Enough.')
    await failure
    return turn.body
  }
  return { server, failure, lastBody }
}

const block = (index, content_block, ...deltas) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
]
const thinking = { type: 'thinking', thinking: 'Search first.', signature: 'signed' }
const toolUse = { type: 'tool_use', id: 'toolu_1', name: 'search', input: { query: 'a' } }

describe('provider metadata', () => {
  it("takes Anthropic's thinking signature back on the next turn", async () => {
    const { server, failure, lastBody } = await begin(claude, 'go')
    const turn = await server.next()
    turn.send(
      { type: 'message_start', message: { id: 'm', model: 'c', usage: { input_tokens: 1 } } },
      ...block(
        0,
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: 'Search first.' },
        { type: 'signature_delta', signature: 'signed' },
      ),
      ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Looking.' }),
      ...block(
        2,
        { ...toolUse, input: {} },
        { type: 'input_json_delta', partial_json: '{"query":"a"}' },
      ),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    )
    turn.response.end()

    const { messages, tools } = await lastBody()
    expect(messages[1].content).toEqual([thinking, { type: 'text', text: 'Looking.' }, toolUse])
    expect(tools[0].eager_input_streaming).toBe(true)
    expect((await failure).messages).toMatchObject(stored())
  })

  it("takes OpenAI's encrypted reasoning back on the next turn", async () => {
    const providerOptions = { openai: { store: false } }
    const responses = (settings) => createOpenAI(settings).responses('gpt-5')
    const { server, lastBody } = await begin(responses, 'go', { providerOptions })
    const reasoning = { type: 'reasoning', id: 'rs_1', encrypted_content: 'sealed', summary: [] }
    const call = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'search' }
    const whole = { ...call, arguments: '{"query":"a"}', status: 'completed' }
    const item = (state, output_index, item) => ({
      type: `response.output_item.${state}`,
      output_index,
      item,
    })
    const turn = await server.next()
    turn.send(
      { type: 'response.created', response: { id: 'r', created_at: 1, model: 'gpt-5' } },
      item('added', 0, reasoning),
      item('done', 0, reasoning),
      item('added', 1, { ...call, arguments: '' }),
      item('done', 1, whole),
      { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
    )
    turn.response.end()

    expect((await lastBody()).input.slice(1)).toMatchObject([
      { type: 'reasoning', encrypted_content: 'sealed' },
      { type: 'function_call', call_id: 'call_1', arguments: '{"query":"a"}' },
      { type: 'function_call_output', call_id: 'call_1', output: 'hits for a' },
    ])
  })

  it('goes back from a stored history, whose text and calls the app may have edited', async () => {
    const history = stored()
    history[1].content = 'Edited.'
    history[1].toolCalls[0].args = { query: 'b' }
    const { messages } = await (await begin(claude, history)).lastBody()
    expect(messages[1].content).toEqual([
      thinking,
      { type: 'text', text: 'Edited.' },
      { ...toolUse, input: { query: 'b' } },
    ])
  })

  it('is kept from another provider', async () => {
    const body = await (await begin((s) => createOpenAI(s).chat('gpt'), stored())).lastBody()
    expect(body.messages[1]).toMatchObject({ content: 'Looking.', tool_calls: [{ id: 'toolu_1' }] })
    expect(JSON.stringify(body)).not.toMatch(/signed|Search first/)
  })
})
