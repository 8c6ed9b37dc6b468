import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { expect, test } from 'vitest'
import { adapters, KEY } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'
import { gate } from '../src/server.js'
import { targets } from '../src/targets.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const native = (api, settings) => (server) => adapters[api].model({ url: server.url }, settings)
const overSdk = (create, name, providerOptions) => (server) =>
  fromAiSdk(create({ baseURL: `${server.url}/v1`, apiKey: KEY })(name), { providerOptions })
const mcpServer = { type: 'url', name: 'notes', url: 'http://127.0.0.1/mcp' }

/** Runs a call that ends as expected, once the model has been asked on that guess. */
async function play(target) {
  const server = await serveTurns({ calls: [{ id: 'a', name: 'check', args: '{}' }] })
  const guessed = gate()
  const model = target(server)
  const stream = (request) => {
    if (request.guess) setImmediate(guessed.open)
    return model.stream(request)
  }
  const execute = () => guessed.opened.then(() => 'Passed.')
  const check = defineTool({
    name: 'check',
    schema: { type: 'object' },
    expect: 'Passed.',
    execute,
  })
  const errors = []
  const result = await run(defineAgent({ name: 'a', model: { stream }, tools: [check] }), 'Go', {
    hooks: { onModelError: ({ error }) => errors.push(error) },
  })
  return { ...result, errors, requests: server.bodies.length }
}

test.each(['claude', 'chat', 'responses', 'AI SDK gemini'])('%s takes a guess', async (name) => {
  const { output, turns, requests } = await play(targets[name])
  expect([output, requests]).toEqual(['Done.', 2])
  expect(turns[1].headStartMs).toBeGreaterThan(0)
})

test.each([
  ['Claude with search', targets['claude with search']],
  ['Claude with MCP', native('anthropic', { extraBody: { mcp_servers: [mcpServer] } })],
  ['Responses with search', native('responses', { tools: [{ type: 'web_search' }] })],
  ['Responses with a conversation', native('responses', { extraBody: { conversation: 'c' } })],
  ['Chat with search', native('chat', { web_search_options: {} })],
  ['a model that searches unasked', native('chat', { model: 'openai/gpt-5:online' })],
  [
    'the AI SDK with MCP',
    overSdk(createAnthropic, 'claude-sonnet-4-6', { anthropic: { mcpServers: [mcpServer] } }),
  ],
  [
    'the AI SDK with a previous response',
    overSdk(createOpenAI, 'gpt-5', { openai: { previousResponseId: 'resp_1' } }),
  ],
])('%s declines a guess, which costs nothing', async (_, target) => {
  const { output, turns, usage, errors, requests } = await play(target)
  expect([output, requests, errors]).toEqual(['Done.', 2, []])
  expect(turns[1]).not.toHaveProperty('headStartMs')
  expect(turns[1]).not.toHaveProperty('wrongGuess')
  expect(usage.inputTokens).toBe(turns[0].usage.inputTokens + turns[1].usage.inputTokens)
})
