// The floor: the least code that finishes a scenario. It validates nothing and cannot be aborted.
import { ok } from 'node:assert'
import OpenAI from 'openai'
import type {
  ChatCompletionChunk,
  ChatCompletionCreateParamsStreaming as Body,
  ChatCompletionMessageFunctionToolCall as Call,
} from 'openai/resources/chat/completions'
import { z } from 'zod'
import type { Work } from '../scenarios.js'
import type { Runtime } from './index.js'
import { performWhole } from './whole.js'

export const bareFetch: Runtime = (baseURL, works) =>
  loop(works, (body) =>
    fetch(`${baseURL}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: 'Bearer unused' },
      body: JSON.stringify(body),
    }),
  )

/** The same loop, with the request made as Forerun's adapter makes it: with a signal of its own. */
export const bareClient: Runtime = (baseURL, works) => {
  const client = new OpenAI({ baseURL, apiKey: 'unused', maxRetries: 0 })
  return loop(works, (body) =>
    client.chat.completions.create(body, { signal: new AbortController().signal }).asResponse(),
  )
}

function loop(works: Work[], send: (body: Body) => Promise<Response>): () => Promise<string> {
  const tools = works.map(({ name, parameters }) => ({
    type: 'function' as const,
    function: { name, parameters: z.toJSONSchema(parameters) },
  }))
  const settings = { model: 'scripted', tools, stream_options: { include_usage: true } }
  return async () => {
    const messages: Body['messages'] = [{ role: 'user', content: 'go' }]
    for (;;) {
      const { text, calls } = await readTurn(await send({ ...settings, messages, stream: true }))
      if (calls.length === 0) return text
      messages.push({ role: 'assistant', tool_calls: calls })
      for (const { id, function: call } of calls) {
        const work = works.find(({ name }) => name === call.name)
        ok(work)
        const content = await performWhole(
          work,
          JSON.parse(call.arguments) as Record<string, unknown>,
        )
        messages.push({ role: 'tool', tool_call_id: id, content })
      }
    }
  }
}

async function readTurn(response: Response): Promise<{ text: string; calls: Call[] }> {
  ok(response.ok && response.body, `The server answered ${response.status}`)
  const reader = response.body.getReader()
  const utf8 = new TextDecoder()
  const calls: Call[] = []
  let text = ''
  let rest = ''
  for (let chunk; !(chunk = await reader.read()).done;) {
    const events = (rest + utf8.decode(chunk.value, { stream: true })).split('\n\n')
    rest = events.pop() ?? ''
    for (const event of events) {
      if (event === 'data: [DONE]') continue
      const delta = (JSON.parse(event.slice('data: '.length)) as ChatCompletionChunk).choices[0]
        ?.delta
      text += delta?.content ?? ''
      for (const { index, id = '', function: piece } of delta?.tool_calls ?? []) {
        calls[index] ??= {
          id,
          type: 'function',
          function: { name: piece?.name ?? '', arguments: '' },
        }
        calls[index].function.arguments += piece?.arguments ?? ''
      }
    }
  }
  return { text, calls }
}
