import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, run } from '@forerun/runner'
import { simulateReadableStream } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { describe, expect, it } from 'vitest'
import { z } from 'zod'
import { manualServer, searchTool, until } from './helpers.js'

async function begin({ settings, agent, input = 'go', ...options } = {}) {
  const server = await manualServer()
  const search = searchTool()
  const model = fromAiSdk(server.model, { maxRetries: 0, ...settings })
  const definition = { name: 'a', model, tools: [search.tool], ...agent }
  const result = run(defineAgent(definition), input, { maxRetries: 0, ...options }).catch((e) => e)
  return { server, result, ...search, turn: await server.next() }
}

describe('fromAiSdk', () => {
  it('runs an agent with early start, settings and usage', async () => {
    const { server, turn, attempts, result } = await begin({
      settings: { temperature: 0.5 },
      agent: { instructions: 'Be brief.' },
    })
    turn.text('Looking.').call('search', '{"query":"a"')
    await until(() => attempts.length === 1)
    const usage = {
      prompt_tokens: 10,
      completion_tokens: 5,
      prompt_tokens_details: { cached_tokens: 4 },
      completion_tokens_details: { reasoning_tokens: 2 },
    }
    turn.args('}').send({ choices: [], usage }).finish()
    await server.done()

    expect(await result).toMatchObject({
      status: 'completed',
      output: 'Done.',
      turns: [
        { usage: { inputTokens: 10, outputTokens: 5, cachedInputTokens: 4, reasoningTokens: 2 } },
        {},
      ],
    })
    expect(server.turns[1].body).toMatchObject({
      temperature: 0.5,
      tools: [{ function: { name: 'search', parameters: { required: ['query'] } } }],
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'go' },
        { content: 'Looking.', tool_calls: [{ function: { arguments: '{"query":"a"}' } }] },
        { role: 'tool', tool_call_id: 'call_0', content: 'hits for a' },
      ],
    })
  })

  it.each([
    ['search', '{"query":"a","li', 'length', 'cut off by the output limit'],
    ['search', '', 'length', 'cut off by the output limit'],
    ['search', '{"query":1}', 'tool_calls', 'do not fit the schema'],
    ['search', '{nope', 'tool_calls', 'not valid JSON'],
    ['made_up', '{}', 'tool_calls', 'There is no tool named'],
    ['search', '{"query":"a\nb"}', 'tool_calls', 'hits for a\nb'],
    ['search', '{ "query": "a" }', 'length', 'hits for a'],
  ])('leaves the verdict on %s %j (%s) to the runner', async (name, args, reason, told) => {
    const { server, turn } = await begin()
    turn.call(name, args).finish(reason)
    expect(await server.done()).toEqual([expect.stringContaining(told)])
  })

  it.each([
    ['length', 'truncated'],
    ['content_filter', 'refused'],
    ['eos', 'completed'],
  ])('takes an answer that ends with %s as %s', async (reason, status) => {
    const { turn, result } = await begin()
    turn.text('Hm').finish(reason)
    expect(await result).toMatchObject({ status })
  })

  const overloaded = { error: { message: 'Overloaded', type: 'server_error' } }
  it.each([
    ['401', (t) => t.refuse(401, 'Bad key'), { code: 'model_http', status: 401, retryable: false }],
    ['429', (t) => t.refuse(429, 'Slow'), { code: 'model_http', status: 429, retryable: true }],
    ['no answer', (t) => t.response.destroy(), { code: 'model_connection' }],
    ['an end without a reason', (t) => t.text('a').response.end(), { code: 'model_stream_cut' }],
    [
      'an error event',
      (t) => t.text('a').send(overloaded).response.end(),
      {
        code: 'model_stream_failed',
        retryable: true,
        message: expect.stringMatching(/Overloaded/),
      },
    ],
    [
      'a call with an unknown finish reason',
      (t) => t.call('search', '{"query":"a"}').finish('eos'),
      { code: 'model_stream_failed', providerCode: 'eos' },
    ],
  ])('gives a typed error for %s', async (_, answer, error) => {
    const { turn, result } = await begin()
    answer(turn)
    expect(await result).toMatchObject(error)
  })

  it('gives a typed error for a broken stream, and stops the early attempt', async () => {
    const { turn, attempts, result } = await begin()
    turn.call('search', '{"query":"a"')
    await until(() => attempts.length === 1)
    turn.response.destroy()
    expect(await result).toMatchObject({ code: 'model_stream_cut', retryable: true })
    expect(attempts[0].signal.aborted).toBe(true)
  })

  it("uses the SDK's retries", async () => {
    const { server, turn, result } = await begin({ settings: { maxRetries: 1 } })
    turn.refuse(429, 'Slow', { 'retry-after-ms': '1' })
    ;(await server.next()).refuse(503, 'Down')
    expect(await result).toMatchObject({ code: 'model_http', status: 503 })
  })

  it('ends the request on abort', async () => {
    const controller = new AbortController()
    const { turn, attempts, result } = await begin({ signal: controller.signal })
    turn.call('search', '{"query":"a"')
    await until(() => attempts.length === 1)
    controller.abort()
    expect(await result).toMatchObject({ code: 'aborted' })
    await until(() => turn.left)
  })

  it('asks for structured output', async () => {
    const { turn, result } = await begin({ agent: { output: z.object({ n: z.number() }) } })
    turn.text('{"n":3}').finish('stop')
    expect((await result).output).toEqual({ n: 3 })
    expect(turn.body.response_format).toMatchObject({
      type: 'json_schema',
      json_schema: { strict: false, schema: { required: ['n'] } },
    })
  })

  it('sends images', async () => {
    const inline = 'data:image/png;base64,AAAA'
    const content = [
      { type: 'image', data: 'AAAA', mediaType: 'image/png' },
      { type: 'image', url: inline },
      { type: 'image', url: 'http://127.0.0.1/a.png' },
    ]
    const { turn } = await begin({ input: [{ role: 'user', content }] })
    const urls = turn.body.messages[0].content.map(({ image_url }) => image_url.url)
    expect(urls).toEqual([inline, inline, 'http://127.0.0.1/a.png'])
  })

  it('names the provider and the model', async () => {
    const model = fromAiSdk(createOpenAI((await manualServer()).settings).responses('gpt'))
    expect(model).toMatchObject({ provider: 'openai.responses', modelId: 'gpt' })
  })
})

describe('fromAiSdk, on streams that OpenAI does not send', () => {
  const finish = (unified) => ({
    type: 'finish',
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
  })
  const call = { type: 'tool-call', toolCallId: 'c', toolName: 'search', input: '{"query":"a"}' }
  function runOn(...parts) {
    const text = [
      { type: 'text-start', id: 't' },
      { type: 'text-delta', id: 't', delta: 'Done.' },
    ]
    const turns = [
      [...parts, finish('tool-calls')],
      [...text, finish('stop')],
    ]
    const doStream = async () => ({ stream: simulateReadableStream({ chunks: turns.shift() }) })
    const model = fromAiSdk(new MockLanguageModelV4({ doStream }))
    return run(defineAgent({ name: 'a', model, tools: [searchTool().tool] }), 'go')
  }

  it('takes a call that comes only whole', async () => {
    expect((await runOn(call)).messages[2].content).toBe('hits for a')
  })

  it("never runs a provider's own tool", async () => {
    const start = { type: 'tool-input-start', id: 'c', toolName: 'search', providerExecuted: true }
    const delta = { type: 'tool-input-delta', id: 'c', delta: call.input }
    expect((await runOn(start, delta, { ...call, providerExecuted: true })).calls).toEqual([])
  })

  it('refuses final arguments that contradict the streamed ones', async () => {
    const start = { type: 'tool-input-start', id: 'c', toolName: 'search' }
    const delta = { type: 'tool-input-delta', id: 'c', delta: '{"query":"b"}' }
    await expect(runOn(start, delta, call)).rejects.toMatchObject({ code: 'model_protocol' })
  })
})
