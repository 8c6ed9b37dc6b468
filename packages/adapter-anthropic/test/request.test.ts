import { expect, test } from 'vitest'
import { m, tides, turnOf } from './helpers.js'

const bodyOf = async (request, settings?) =>
  (await turnOf([[m.start(), m.end()]], request, settings)).bodies[0]
const user = { role: 'user', content: 'Hello' }
const text = (text) => ({ type: 'text', text })
const toolCalls = [{ callId: 'a', toolName: 'tides', args: {} }]
const result = { role: 'tool', callId: 'a', toolName: 'tides', content: 'Cut', isError: true }
const thinking = (index, signature) => [
  m.block(index, { type: 'thinking', thinking: '', signature: '' }),
  ...['Ask ', 'it.'].map((thinking) => m.delta(index, { type: 'thinking_delta', thinking })),
  m.delta(index, { type: 'signature_delta', signature }),
]

async function nextBody(events, message, ...rest) {
  const { providerData } = await turnOf([[m.start(), ...events]])
  const messages = [user, { role: 'assistant', providerData, ...message }, ...rest]
  return bodyOf({ messages: JSON.parse(JSON.stringify(messages)) })
}

test('passes settings and server tools through', async () => {
  const webSearch = { type: 'web_search_20250305', name: 'web_search' }
  const settings = { tool_choice: { type: 'any' }, tools: [webSearch], extraBody: { seed: 1 } }
  const { bodies, model } = await turnOf(
    [[m.start(), m.end()]],
    { instructions: 'Be brief.' },
    settings,
  )
  expect(model).toMatchObject({ provider: 'anthropic', modelId: 'test-model' })
  expect(bodies[0]).toEqual({
    model: 'test-model',
    stream: true,
    cache_control: { type: 'ephemeral' },
    max_tokens: 16_384,
    seed: 1,
    system: 'Be brief.',
    messages: [{ role: 'user', content: [text('Hello')] }],
    tool_choice: { type: 'any' },
    tools: [{ name: 'tides', input_schema: tides.schema }, webSearch],
  })
})

test('the default max_tokens leaves room beyond the thinking budget', async () => {
  const thinking = { type: 'enabled', budget_tokens: 20_000 }
  expect((await bodyOf({}, { thinking })).max_tokens).toBe(36_384)
  expect((await bodyOf({}, { thinking, max_tokens: 21_000 })).max_tokens).toBe(21_000)
})

test('streams input eagerly for tools that start on fields', async () => {
  const tools = [false, true, { triggerFields: ['port'] }, { triggerFields: [] }].map((early) => ({
    ...tides,
    early,
  }))
  const eager = (await bodyOf({ tools })).tools.map((tool) => tool.eager_input_streaming)
  expect(eager).toEqual([undefined, undefined, true, true])
})

test('converts the schemas of strict tools and of output', async () => {
  const output = { name: 'answer', schema: tides.schema }
  const body = await bodyOf({ output }, { strict: true, output_config: { effort: 'low' } })
  const schema = { ...tides.schema, additionalProperties: false }
  expect(body.tools).toEqual([{ name: 'tides', strict: true, input_schema: schema }])
  expect(body.output_config).toEqual({ effort: 'low', format: { type: 'json_schema', schema } })
})

test('refuses output with a map, which the model could only leave empty', async () => {
  const map = { type: 'object', additionalProperties: { type: 'number' } }
  const output = { name: 'prices', schema: { type: 'object', properties: { map } } }
  const { error } = await turnOf([], { output })
  expect(error).toMatchObject({
    code: 'invalid_definition',
    message: expect.stringMatching(/"prices".*free keys/),
  })
})

test("sends blocks back whole and in order, with the history's input", async () => {
  const redacted = { type: 'redacted_thinking', data: 'ZW5j' }
  const citation = { type: 'char_location', cited_text: 'noon' }
  const events = [
    thinking(0, 'c2ln'),
    m.block(1, redacted),
    m.text(2, 'Checking.'),
    m.delta(2, { type: 'citations_delta', citation }),
    m.call(3, 'a', 'tides'),
    m.args(3, '{"port":"Le'),
    m.end('max_tokens'),
  ]
  const body = await nextBody(events, { content: 'Checking.', toolCalls }, result, user)
  expect(body.messages.slice(1)).toEqual([
    {
      role: 'assistant',
      content: [
        { type: 'thinking', thinking: 'Ask it.', signature: 'c2ln' },
        redacted,
        { ...text('Checking.'), citations: [citation] },
        { type: 'tool_use', id: 'a', name: 'tides', input: {} },
      ],
    },
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'a', content: 'Cut', is_error: true },
        text('Hello'),
      ],
    },
  ])
})

test.each([
  ['thinking without a signature', thinking(1, '')],
  ['thinking with nothing after it', thinking(1, 'c2ln')],
  [
    'a server tool without a result',
    [m.block(1, { type: 'server_tool_use', id: 's', input: {} }), m.args(1, '{"q')],
  ],
])('after a cut, leaves out %s', async (_name, events) => {
  const body = await nextBody(
    [m.text(0, 'Well'), events, m.end('max_tokens')],
    { content: 'Well' },
    user,
  )
  expect(body.messages[1].content).toEqual([text('Well')])
})

test('sends the text that an app has edited, and not the stored one', async () => {
  const body = await nextBody(
    [thinking(0, 'c2ln'), m.text(1, 'Private'), m.end()],
    { content: '[removed]' },
    user,
  )
  expect(body.messages[1].content).toMatchObject([{ type: 'thinking' }, text('[removed]')])
})

test("answers a call from the server's code in the same container", async () => {
  const caller = { type: 'code_execution_20250825', tool_id: 's' }
  const code = { type: 'server_tool_use', id: 's', name: 'code_execution', input: {} }
  const { providerData } = await turnOf([
    [
      m.start(),
      m.block(0, code),
      m.block(1, { type: 'tool_use', id: 'a', name: 'tides', input: {}, caller }),
      m.end('tool_use', {}, { container: { id: 'box' } }),
    ],
  ])
  const messages = [user, { role: 'assistant', content: '', toolCalls, providerData }, result]
  const settings = { tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] }
  expect(await bodyOf({ messages }, settings)).toMatchObject({
    container: 'box',
    messages: [{}, { content: [code, { caller }] }, {}],
  })

  // The code cannot go on behind a user's message, so the call counts as the model's own.
  const steered = await bodyOf({ messages: [...messages, user] }, settings)
  expect(steered).not.toHaveProperty('container')
  expect(steered.messages[1].content).toEqual([
    { type: 'tool_use', id: 'a', name: 'tides', input: {} },
  ])
})

test('sends images in user messages and in results', async () => {
  const content = [
    { type: 'image', url: 'https://example.com/a.png' },
    { type: 'image', url: 'data:image/png;base64,aGk=' },
    { type: 'image', data: 'aGk=', mediaType: 'image/png' },
  ]
  const inline = {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: 'aGk=' },
  }
  const sent = [
    { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } },
    inline,
    inline,
  ]
  const messages = [
    { role: 'user', content },
    { role: 'assistant', content: '', toolCalls },
    { ...result, content },
  ]
  expect((await bodyOf({ messages })).messages).toMatchObject([
    { content: sent },
    {},
    { content: [{ content: sent }] },
  ])
})

test('sends no empty message or text', async () => {
  const messages = [
    user,
    { role: 'assistant', content: '' },
    user,
    { role: 'assistant', content: '\n', toolCalls },
    { ...result, content: '', isError: false },
  ]
  expect((await bodyOf({ messages })).messages).toEqual([
    { role: 'user', content: [text('Hello'), text('Hello')] },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'tides', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a' }] },
  ])
})
