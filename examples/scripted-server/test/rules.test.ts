import OpenAI from 'openai'
import { describe, expect, onTestFinished, test } from 'vitest'
import { pairedIds, refusalOf, signThinking, startScriptedServer } from '../src/index.js'
import { rulesByPath } from '../src/rules/refusal.js'

const user = { role: 'user', content: 'Hi' }
const assistant = { role: 'assistant', content: 'Hello' }
const long = 'x'.repeat(10_485_761)
const closed = (field) => ({
  type: 'object',
  properties: { field },
  required: ['field'],
  additionalProperties: false,
})
const [reasoningId, messageId] = pairedIds(1, 'msg')

const openaiSchemas = [
  [{ ...closed({}), anyOf: [] }],
  [{ type: 'object' }],
  [closed({ $ref: '#/$defs/None' })],
  [closed({ type: 'array' })],
  [closed({ pattern: '^(?!a)' })],
  [closed({ type: 'object' }), true],
  [closed({ oneOf: [] }), true],
  [closed({ format: 'uri' }), true],
  [closed({ $ref: '#', description: 'More.' }), true],
  [closed({ const: 'a\nb' }), true],
  [closed({ enum: Array(251).fill('x'.repeat(60)) }), true],
  [closed({ enum: Array(1001).fill(1) }), true],
  [Array(12).fill().reduce(closed, { type: 'string' }), true],
]
const anthropicSchemas = [
  [{ type: 'object', oneOf: [] }],
  [{ type: 'object', properties: { $filter: {} } }],
  [closed({ $ref: '#/$defs/None' })],
  [closed({ items: [] })],
  [{ type: 'object' }, true],
  [closed({ minimum: 1 }), true],
  [closed({ type: 'string', anyOf: [] }), true],
  [closed({ allOf: [{ anyOf: [] }, {}] }), true],
  [closed({ $ref: 'other.json' }), true],
  [closed({ $ref: '#' }), true],
  [{ ...closed({}), properties: { ...Array(25).fill({}) } }, true],
]

const chatCall = (text) => ({
  role: 'assistant',
  tool_calls: [{ id: 'a', function: { arguments: text } }],
})
const chatResult = { role: 'tool', tool_call_id: 'a', content: '' }
const call = (text) => ({ type: 'function_call', call_id: 'a', arguments: text })
const output = { type: 'function_call_output', call_id: 'a', output: '' }
const use = (id) => ({ role: 'assistant', content: [{ type: 'tool_use', id }] })
const result = (id) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id }] })
const image = (source) => ({ messages: [{ role: 'user', content: [{ type: 'image', source }] }] })
const thought = {
  role: 'assistant',
  content: [{ type: 'thinking', signature: signThinking({ messages: [user] }) }],
}

const pdf = { filename: 'a.pdf', file_data: 'data:application/pdf;base64,JVBERi0=' }
const badFiles = [
  { ...pdf, filename: undefined },
  { ...pdf, file_data: 'JVBERi0=' },
]
const withParts = (...content) => ({ role: 'user', content })
const chatFile = (file) => ({ messages: [withParts({ type: 'file', file })] })
const wait = { type: 'wait_20261101', name: 'wait' }
const custom = (name?) => ({ name, input_schema: { type: 'object' } })
const state = (status, rest = {}) => ({ type: 'tool_result', tool_use_id: 'a', status, ...rest })
const running = [user, use('a'), withParts(state('running'))]
const deferred = { ...custom('moon'), defer_loading: true }
const reference = { type: 'tool_reference', tool_name: 'moon' }
const finds = (...content) => [user, use('a'), withParts(state(undefined, { content }))]
const additional = { type: 'additional_tools', role: 'developer', tools: [{ name: 'moon' }] }
const search = {
  role: 'assistant',
  content: [{ type: 'server_tool_use', id: 's', name: 'web_search' }],
}
const signedCall = {
  role: 'assistant',
  tool_calls: [{ ...chatCall('{}').tool_calls[0], extra_content: {} }],
}
const turn = (role, ...parts) => ({ role, parts })
const asks = turn('user', { text: 'Hi' })
const says = turn('model', { text: 'Hello' })
const calls = turn('model', { functionCall: {}, thoughtSignature: 's' })
const responds = turn('user', { functionResponse: {} })
const blocks = (role, ...content) => ({ role, content })
const greets = blocks('user', { text: 'Hi' })
const uses = blocks('assistant', { toolUse: { toolUseId: 'a' } })
const toolResult = (text) => ({ toolResult: { toolUseId: 'a', content: [{ text }] } })

/** For each API: a request that is taken, and then for each rule in order, a change that breaks it. */
const cases = {
  '/v1/chat/completions': [
    { messages: [user, chatCall('{}'), chatResult, user, assistant] },
    { messages: [{ ...user, content: '\ud83d' }] },
    { messages: [{ ...user, content: long }] },
    { messages: [chatCall('{"a'), chatResult] },
    ...openaiSchemas.map(([parameters, strict]) => ({
      tools: [{ function: { parameters, strict } }],
    })),
    { messages: [chatCall('{}'), user, chatResult] },
    { model: 'claude-opus-4-6' },
    { model: 'claude-opus-4-6', messages: [{ ...assistant, content: '\n' }, user] },
    { model: 'mistral-small' },
    { model: 'mistral-small', messages: [chatCall('{}'), chatResult, user] },
    ...badFiles.map(chatFile),
    chatFile({ ...pdf, file_data: 'data:text/csv;base64,YQ==' }),
    { messages: [chatCall('{}'), { ...chatResult, content: [{ type: 'file', file: pdf }] }] },
    { model: 'gemini-3-pro', messages: [user, chatCall('{}'), chatResult] },
    { model: 'gemini-3-pro', messages: [user, assistant, signedCall, chatResult] },
    { model: 'gemini-3.6-flash' },
    { model: 'kimi-k2.6' },
    {
      model: 'deepseek-v4-pro',
      messages: [user, { ...chatCall('{}'), reasoning_content: '' }, chatResult],
    },
  ],
  ':streamGenerateContent': [
    { model: 'gemini-3.6-flash', contents: [asks, calls, responds] },
    { systemInstruction: '\ud83d' },
    { contents: [asks, calls] },
    { contents: [asks, turn('model', { functionCall: {} }), responds] },
    { contents: [calls, responds] },
    { contents: [asks, says] },
  ],
  '/converse-stream': [
    {
      model: 'claude-opus-4-8',
      toolConfig: {},
      messages: [greets, uses, blocks('user', toolResult('ok'), { text: 'Hi' })],
    },
    { system: '\ud83d' },
    { messages: [greets, greets] },
    { messages: [greets, uses, greets] },
    { toolConfig: undefined },
    { messages: [greets, uses, blocks('user', toolResult(''))] },
    { messages: [blocks('user', { document: {} })] },
    { model: 'meta.llama4' },
    { messages: [greets, blocks('assistant', { text: 'Hello' })] },
  ],
  '/v1/responses': [
    {
      input: [
        user,
        { type: 'reasoning', id: reasoningId },
        { ...assistant, id: messageId },
        call('{}'),
        output,
      ],
    },
    { instructions: '\udc00' },
    { input: [call('{}'), { ...output, output: long }] },
    { input: [call('{"a'), output] },
    ...openaiSchemas.map(([parameters, strict]) => ({ tools: [{ parameters, strict }] })),
    { input: [output] },
    { input: [{ type: 'reasoning', id: reasoningId }, assistant] },
    { input: [{ ...assistant, id: messageId }] },
    { store: false },
    { input: [{ type: 'reasoning', status: 'completed' }, assistant] },
    { input: [{ ...assistant, created_by: 'model' }] },
    ...badFiles.map((file) => ({ input: [withParts({ type: 'input_file', ...file })] })),
    { model: 'gpt-5.5', tools: [{ type: 'function', async: true }] },
    { tools: [{ type: 'web_search', async: true }] },
    { input: [{ ...additional, role: 'user' }] },
    { input: [additional, { ...call('{}'), name: 'moon' }, output] },
  ],
  '/v1/messages': [
    { model: 'claude-fable-5-1', messages: [user, thought, user, use('a'), result('a')] },
    { system: '\ud83d' },
    ...anthropicSchemas.map(([input_schema, strict]) => ({ tools: [{ input_schema, strict }] })),
    { messages: [user, use('a'), user] },
    { messages: [user, use('a:0'), result('a:0')] },
    { messages: [user, use('a'), result('a'), use('a'), result('a')] },
    { messages: [user, assistant] },
    { system: 'Changed.' },
    { messages: [{ ...user, content: ' ' }] },
    image({ media_type: 'image/svg+xml' }),
    image({ data: long }),
    image({ media_type: 'image/png', data: '/9j/4AAQ' }),
    {
      messages: [
        withParts({ type: 'document', source: { type: 'base64', media_type: 'text/csv' } }),
      ],
    },
    { model: 'claude-opus-4-7', tools: [wait] },
    { messages: running },
    { messages: [user], tools: [wait, custom('wait')] },
    { messages: running, tools: [wait, custom('other')] },
    { messages: [user, use('a'), withParts(state('failed', { is_error: true }))] },
    { messages: [user, search, user] },
    { messages: [user, search] },
    {
      messages: [
        user,
        blocks('assistant', { type: 'web_search_tool_result', tool_use_id: 's' }),
        user,
      ],
    },
    { model: 'us.anthropic.claude-opus-4-8', cache_control: {} },
    { model: 'deepseek-v4-pro', messages: [user, use('a'), result('a')] },
    { model: 'claude-opus-4-1', tools: [custom(), deferred] },
    { messages: [user], tools: [deferred] },
    { messages: finds(reference) },
    { messages: finds(reference, { type: 'text', text: 'Hi' }), tools: [custom(), deferred] },
  ],
}

describe.each(Object.entries(rulesByPath))('%s', (path, rules) => {
  const [taken, ...changes] = cases[path]

  test('takes a sound request', () => {
    expect(refusalOf(path, taken)).toBeUndefined()
  })

  test.each(rules.map(({ name }, at) => [name, at]))('refuses unless %s', (name, at) => {
    expect(refusalOf(path, { ...taken, ...changes[at] })).toContain(name)
  })
})

test.each([
  ['stays open', [], true],
  ['ends later', [assistant, withParts(state('completed'))], true],
  [
    'has a result after its end',
    [assistant, withParts(state('completed'), state('failed'))],
    false,
  ],
  [
    'ends after a text',
    [assistant, withParts({ type: 'text', text: 'Hi' }, state('failed'))],
    false,
  ],
])('Messages: a running call that %s', (_, rest, isTaken) => {
  const body = {
    model: 'claude-opus-4-8',
    tools: [wait, custom()],
    messages: [...running, ...rest],
  }
  expect(refusalOf('/v1/messages', body) === undefined).toBe(isTaken)
})

test('Messages: a compaction may end a request, but text after it is a prefill', () => {
  const compaction = { type: 'compaction', content: 'So far' }
  const refusal = (...content) =>
    refusalOf('/v1/messages', {
      model: 'claude-opus-4-8',
      messages: [user, { role: 'assistant', content }],
    })
  expect(refusal(compaction)).toBeUndefined()
  expect(refusal(compaction, { type: 'text', text: 'Hm' })).toContain('end with the assistant')
})

test('Responses: only an async call may be without an output', () => {
  const refusal = (...input) => refusalOf('/v1/responses', { input })
  const open = { ...call('{}'), async: true }
  expect([refusal(open, user), refusal(open, user, output)]).toEqual([undefined, undefined])
  expect(refusal(call('{}'), user)).toContain('one output')
})

test('the scripted server answers a broken rule with status 400', async () => {
  const server = await startScriptedServer({ turns: [{ text: 'Hello' }] })
  onTestFinished(server.close)
  const { completions } = new OpenAI({ baseURL: server.baseURL, apiKey: 'none' }).chat
  await expect(completions.create({ model: 'scripted', messages: [chatResult] })).rejects.toThrow(
    /^400 .*one result/,
  )
})
