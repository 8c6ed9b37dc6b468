import OpenAI from 'openai'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startScriptedServer } from '../src/index.js'

const user = { role: 'user', content: 'Hi' }
const assistant = { role: 'assistant', content: 'Hello' }
const search = { name: 'search', arguments: '{"q":"a😀b"}' }

async function start(script) {
  const server = await startScriptedServer({ tokensPerSecond: Infinity, ...script })
  onTestFinished(server.close)
  const { completions } = new OpenAI({ baseURL: server.baseURL, apiKey: 'none' }).chat
  const ask = (rest = {}) => completions.create({ model: 'scripted', messages: [user], ...rest })
  return { server, ask }
}

async function streamed(script) {
  const { ask } = await start(script)
  const chunks = []
  for await (const chunk of await ask({ stream: true, stream_options: { include_usage: true } })) {
    chunks.push(chunk)
  }
  const calls = chunks.flatMap((chunk) => chunk.choices[0]?.delta.tool_calls ?? [])
  return { calls, finish: chunks.at(-2).choices[0].finish_reason, usage: chunks.at(-1).usage }
}

test('streams arguments in tokens of whole code points', async () => {
  const { calls, finish, usage } = await streamed({ turns: [{ toolCalls: [search] }] })
  expect(calls.map((call) => call.function.arguments)).toEqual(['', '{"q"', ':"a😀', 'b"}'])
  expect(finish).toBe('tool_calls')
  expect(usage.completion_tokens).toBe(3)
})

test('sends each call in one piece, for the same number of tokens', async () => {
  const turns = [{ toolCalls: [search, search], finishReason: 'length' }]
  const { calls, finish, usage } = await streamed({ turns, argumentsInOnePiece: true })
  expect(calls).toMatchObject([0, 1].map((index) => ({ index, function: search })))
  expect(calls[0].id).not.toBe(calls[1].id)
  expect(finish).toBe('length')
  expect(usage.completion_tokens).toBe(6)
})

test('picks the turn by the history, and repeats the last', async () => {
  const { ask } = await start({ turns: [{ text: 'one' }, { text: 'two' }] })
  const say = async (...messages) => (await ask({ messages })).choices[0].message.content
  expect(await say(user, assistant, user)).toBe('two')
  expect(await say(user)).toBe('one')
  expect(await say(user, assistant, user, assistant, user)).toBe('two')
})

test('takes turns from an async function of the request', async () => {
  const { ask, server } = await start({
    turns: async (body) => ({ text: `${body.messages[0].content}!` }),
  })
  expect((await ask()).choices[0].message.content).toBe('Hi!')
  expect(server.requests).toMatchObject([{ body: { messages: [user] }, aborted: false }])
})

test('holds a token until its time, and notes a client that leaves', async () => {
  const { ask, server } = await start({ turns: [{ text: 'late' }], tokensPerSecond: 0.001 })
  for await (const chunk of await ask({ stream: true })) {
    expect(chunk.choices[0].delta).toEqual({ role: 'assistant', content: null })
    break
  }
  await vi.waitFor(() => expect(server.requests[0].aborted).toBe(true), 30_000)
  expect(server.requests[0].endedAt).toBeUndefined()
})

test('names the cause of a bad request or script', async () => {
  const { ask } = await start({ turns: [] })
  await expect(ask()).rejects.toThrow('400 Scripted server: the script has no turns')
  await expect(ask({ messages: undefined })).rejects.toThrow('"messages" array')
  await expect(start({ turns: [], charsPerToken: 0 })).rejects.toThrow('charsPerToken')
  await expect(start({ turns: [], tokensPerSecond: 0 })).rejects.toThrow('tokensPerSecond')
})
