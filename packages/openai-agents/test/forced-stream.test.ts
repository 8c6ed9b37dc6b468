// A run that is not streamed asks for a stream, and must end as it does under the SDK's own runner.

import { ForerunRunner } from '@forerun/openai-agents'
import { Agent, OpenAIChatCompletionsModel, Runner } from '@openai/agents'
import OpenAI from 'openai'
import { expect, test } from 'vitest'
import { searchTool } from './helpers.js'

const call = (id, extras = {}) => ({
  id,
  type: 'function',
  function: { name: 'search', arguments: `{"query":"${id}"}` },
  ...extras,
})
const events = (deltas) => {
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: 'stop' }]
  const text = choices.map(
    (choice) => `data: ${JSON.stringify({ id: 'c', choices: [{ index: 0, ...choice }] })}\n\n`,
  )
  return new Response(text.join(''), { headers: { 'content-type': 'text/event-stream' } })
}
const whole = (message) =>
  Response.json({ id: 'c', choices: [{ index: 0, message, finish_reason: 'stop' }] })

/** Runs against a server whose first message is `first`, and gives the requests that it got. */
async function requestsOf(runner, first, toStream, Model = OpenAIChatCompletionsModel) {
  const bodies = []
  async function fetch(_, { body }) {
    const request = JSON.parse(body)
    bodies.push(request)
    const isFirst = request.messages.length === 1
    const message = { role: 'assistant', ...(isFirst ? first : { content: 'Done.' }) }
    if (!request.stream) return whole(message)
    return isFirst ? toStream(message) : events([message])
  }
  const client = new OpenAI({
    apiKey: 'unused',
    baseURL: 'http://127.0.0.1/v1',
    fetch,
    maxRetries: 0,
  })
  const agent = new Agent({ name: 'a', model: new Model(client, 'm'), tools: [searchTool().tool] })
  expect((await runner.run(agent, 'go')).finalOutput).toBe('Done.')
  return bodies
}

const signed = { extra_content: { google: { thought_signature: 'sig' } } }
const two = { content: null, tool_calls: [call('a', signed), call('b')] }
const numbered = (index) => (message) =>
  events(message.tool_calls.map((each, at) => ({ tool_calls: [{ ...each, index: index(at) }] })))
const refusal = {
  message: 'Your organization must be verified to stream this model.',
  param: 'stream',
}

test.each([
  ['signs a call', two, numbered((at) => at), [true, true]],
  ['gives every call the index 0', two, numbered(() => 0), [true, true]],
  ['gives no index', two, numbered(() => undefined), [true, true]],
  [
    'adds fields to its message',
    { content: 'Looking.', reasoning_content: 'Think hard.', tool_calls: [call('a')] },
    () =>
      events([
        { role: 'assistant', reasoning_content: 'Think ' },
        { reasoning_content: 'hard.', content: 'Looking.' },
        { tool_calls: [{ index: 0, ...call('a') }] },
      ]),
    [true, true],
  ],
  [
    'refuses to stream',
    two,
    () => Response.json({ error: refusal }, { status: 400 }),
    [true, false, false],
  ],
  ['answers whole when asked to stream', two, whole, [true, false, false]],
])('a server that %s gets the same history back', async (_, first, toStream, streams) => {
  const plain = await requestsOf(new Runner(), first, toStream)
  const bridged = await requestsOf(new ForerunRunner(), first, toStream)
  expect(bridged.at(-1).messages).toEqual(plain.at(-1).messages)
  expect(bridged.map(({ stream }) => stream)).toEqual(streams)
})

test('a model with a getResponse of its own is asked through it', async () => {
  let asked = 0
  class Checked extends OpenAIChatCompletionsModel {
    getResponse(request) {
      asked++
      return super.getResponse(request)
    }
  }
  await requestsOf(new ForerunRunner(), two, whole, Checked)
  expect(asked).toBe(2)
})

test('another refusal is not asked for twice', async () => {
  let asked = 0
  const refuse = () => (
    asked++,
    Response.json({ error: { message: 'Bad upstream.' } }, { status: 400 })
  )
  await expect(requestsOf(new ForerunRunner(), two, refuse)).rejects.toThrow('Bad upstream.')
  expect(asked).toBe(1)
})
