import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { expect, test } from 'vitest'
import { adapters, KEY } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'

const tools = ['look', 'pay'].map((name) =>
  defineTool({ name, schema: { type: 'object' }, execute: () => 'OK' }),
)
const calls = (name) => ({ calls: [{ id: name, name, args: '{}' }] })

function modelOf(api, { url }, choice) {
  if (api !== 'AI SDK') return adapters[api].model({ url }, { tool_choice: choice })
  const chat = createOpenAI({ baseURL: `${url}/v1`, apiKey: KEY }).chat('gpt-5')
  return fromAiSdk(chat, { toolChoice: choice })
}

/** For each request, whether it forces a call. */
const forcedIn = ({ bodies }) =>
  bodies.map(({ tool_choice = 'auto' }) => (tool_choice.type ?? tool_choice) !== 'auto')

test.each([
  ['chat', 'required', { type: 'function', function: { name: 'pay' } }],
  ['responses', 'required', { type: 'function', name: 'pay' }],
  ['anthropic', { type: 'any' }, { type: 'tool', name: 'pay' }],
  ['AI SDK', 'required', { type: 'tool', toolName: 'pay' }],
])('%s: a call is forced once for each message of the user', async (api, any, named) => {
  const turns = [calls('look'), { text: 'Seen.' }, calls('look'), calls('pay')]
  const server = await serveTurns(...turns)
  const [first, later] = [any, named].map((choice) => modelOf(api, server, choice))
  const agent = defineAgent({ name: 'a', model: first, tools })
  const { messages } = await run(agent, 'Look')
  await run(agent, [...messages, { role: 'user', content: 'Pay' }], {
    prepareTurn: ({ turn }) => ({ model: turn === 1 ? first : later }),
  })
  expect(forcedIn(server)).toEqual([true, false, true, true, false])
})

test('a handoff is not the call that the next agent is forced to make', async () => {
  const server = await serveTurns(calls('transfer_to_second'), calls('look'))
  const model = modelOf('chat', server, 'required')
  const handoffs = [defineAgent({ name: 'second', model, tools })]
  await run(defineAgent({ name: 'first', model, handoffs }), 'Go')
  expect(forcedIn(server)).toEqual([true, true, false])
})

test.each([
  ['chat', { tool_choice: 'none' }, 'none'],
  ['chat', { extraBody: { tool_choice: 'required' } }, 'required'],
  [
    'anthropic',
    { tool_choice: { type: 'any', disable_parallel_tool_use: true } },
    { type: 'auto', disable_parallel_tool_use: true },
  ],
])('%s: %j still counts after a call', async (api, settings, sent) => {
  const server = await serveTurns(calls('look'))
  const model = adapters[api].model({ url: server.url }, settings)
  await run(defineAgent({ name: 'a', model, tools }), 'Go')
  expect(server.bodies[1].tool_choice).toEqual(sent)
})
