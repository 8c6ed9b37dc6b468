import { expect, test } from 'vitest'
import { chat, chatTurn, tools } from './helpers.js'

const bodyOf = async (request, settings?) => (await chatTurn([chat.end()], request, settings)).body
const user = { role: 'user', content: 'Hello' }
const exchange = (callId, rest = {}, content: unknown = 'High at noon') => [
  {
    role: 'assistant',
    content: '',
    toolCalls: [{ callId, toolName: 'tides', args: { port: 'Leith' } }],
    ...rest,
  },
  { role: 'tool', callId, toolName: 'tides', content },
]

test('passes settings through and always sends strict', async () => {
  const settings = {
    temperature: 0.2,
    tool_choice: 'required',
    extraBody: { top_k: 5 },
    provider: 'local',
  }
  const request = {
    instructions: 'Be brief.',
    tools: [{ ...tools[0], description: 'Tide times.' }],
  }
  const { body, model } = await chatTurn([chat.end()], request, settings)
  expect(model).toMatchObject({ provider: 'local', modelId: 'test-model' })
  expect(body).toEqual({
    model: 'test-model',
    temperature: 0.2,
    tool_choice: 'required',
    top_k: 5,
    stream: true,
    stream_options: { include_usage: true },
    messages: [{ role: 'system', content: 'Be brief.' }, user],
    tools: [
      {
        type: 'function',
        function: {
          name: 'tides',
          description: 'Tide times.',
          parameters: tools[0].schema,
          strict: false,
        },
      },
    ],
  })
})

test('leaves out settings for tools when there are none, and stream_options when null', async () => {
  const settings = { tool_choice: 'auto', parallel_tool_calls: false, stream_options: null }
  expect(await bodyOf({ tools: [] }, settings)).toEqual({
    model: 'test-model',
    stream: true,
    messages: [user],
  })
})

test('asks for structured output', async () => {
  const output = { name: 'answer', schema: tools[0].schema }
  expect((await bodyOf({ output })).response_format).toEqual({
    type: 'json_schema',
    json_schema: { ...output, strict: false },
  })
})

test('sends reasoning and signatures back whole, and only to the provider that made them', async () => {
  const signature = { google: { thought_signature: 'c2ln' } }
  const piece = (rest) => ({ type: 'reasoning.text', index: 0, format: 'f', ...rest })
  const encrypted = { type: 'reasoning.encrypted', index: 0, data: 'ZW5j' }
  const { providerData } = await chatTurn([
    chat.delta({
      reasoning_content: 'Ask ',
      reasoning_details: [piece({ text: 'Ask ', signature: '' })],
    }),
    chat.delta({ reasoning_content: 'it.', reasoning_details: [piece({ text: 'it.' })] }),
    chat.delta({
      reasoning_details: [piece({ signature: 'c2ln', format: null }), encrypted, encrypted],
    }),
    chat.call({ index: 0, id: 'a', name: 'tides', args: '{"port": "Leith"}' }),
    chat.call({ index: 0, extra_content: signature }),
    chat.end('stop'),
  ])
  const messages = JSON.parse(JSON.stringify([user, ...exchange('a', { providerData })]))
  const call = {
    id: 'a',
    type: 'function',
    function: { name: 'tides', arguments: '{"port":"Leith"}' },
  }

  expect((await bodyOf({ messages })).messages.slice(1)).toEqual([
    {
      role: 'assistant',
      content: null,
      reasoning_content: 'Ask it.',
      reasoning_details: [piece({ text: 'Ask it.', signature: 'c2ln' }), encrypted, encrypted],
      tool_calls: [{ ...call, extra_content: signature }],
    },
    { role: 'tool', tool_call_id: 'a', content: 'High at noon' },
  ])
  expect((await bodyOf({ messages }, { provider: 'other' })).messages[1]).toEqual({
    role: 'assistant',
    content: null,
    tool_calls: [call],
  })
})

test('gives DeepSeek the reasoning of a turn that has no provider data', async () => {
  const messages = [user, ...exchange('a', { reasoning: 'Ask' })]
  const sent = async (model) =>
    (await bodyOf({ messages }, { model })).messages[1].reasoning_content
  expect(await sent('deepseek-reasoner')).toBe('Ask')
  expect(await sent('gpt-4.1')).toBeUndefined()
})

test('returns an unusual id to the server that made it, and replaces it for others', async () => {
  const id = 'functions.tides:0'
  const { providerData } = await chatTurn([chat.call({ id, name: 'tides' }), chat.end()])
  const messages = [user, ...exchange(id, { providerData })]
  const sent = async (settings) => (await bodyOf({ messages }, settings)).messages[2].tool_call_id
  expect(await sent({})).toBe(id)
  expect(await sent({ provider: 'other' })).toMatch(/^\w{9}$/)
})

test('gives Mistral ids of nine letters and digits', async () => {
  const body = await bodyOf({ messages: [user, ...exchange('call_a')] }, { model: 'mistral-small' })
  expect(body.messages[1].tool_calls[0].id).toMatch(/^[a-z0-9]{9}$/)
  expect(body.messages[2].tool_call_id).toBe(body.messages[1].tool_calls[0].id)
})

test('sends images, those of a result after the results', async () => {
  const text = { type: 'text', text: 'Chart' }
  const messages = [
    { role: 'user', content: [text, { type: 'image', url: 'https://example.com/a.png' }] },
    ...exchange('a', {}, [text, { type: 'image', data: 'aGk=', mediaType: 'image/png' }]),
  ]
  const sent = (await bodyOf({ messages })).messages
  expect(sent[0].content).toEqual([
    text,
    { type: 'image_url', image_url: { url: 'https://example.com/a.png' } },
  ])
  expect(sent.slice(2)).toEqual([
    { role: 'tool', tool_call_id: 'a', content: 'Chart\n[image, shown below]' },
    {
      role: 'user',
      content: [
        { type: 'text', text: 'Images in the result of tides (a):' },
        { type: 'image_url', image_url: { url: 'data:image/png;base64,aGk=' } },
      ],
    },
  ])
})
