import { expect, test } from 'vitest'
import { chat, messages, responses } from '../src/scripts.js'
import { serve, sse } from '../src/server.js'
import { targets } from '../src/targets.js'
import { readTurn } from '../src/turn.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const error = { type: 'server_error', code: 'server_error', message: 'Down.' }
const opening = messages.start({ input_tokens: 4, cache_read_input_tokens: 3, output_tokens: 2 })
const overloaded = { type: 'error', error }

async function usageAfter(target, events) {
  let read
  const model = targets[target](await serve(sse(...events)))
  const turn = await readTurn(model, { replySoFar: (given) => (read = given) })
  return read(turn.error).usage
}

test.each([
  ['claude', [opening, overloaded]],
  [
    'AI SDK claude',
    [
      { ...opening, message: { ...opening.message, id: 'm' } },
      ...messages.text(0, 'Hi'),
      overloaded,
    ],
  ],
  ['chat', [chat.text('Hi'), { error, usage: { prompt_tokens: 7, completion_tokens: 2 } }]],
  ['responses', [responses.end('failed', { error, usage: { input_tokens: 7, output_tokens: 2 } })]],
])('%s gives the usage of a request that failed', async (target, events) => {
  expect(await usageAfter(target, events)).toMatchObject({ inputTokens: 7, outputTokens: 2 })
})

test.each(['claude', 'chat', 'responses', 'AI SDK claude'])(
  '%s gives no usage if its server reported none',
  async (target) => {
    expect(await usageAfter(target, [overloaded])).toBeUndefined()
  },
)
