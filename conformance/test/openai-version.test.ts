import { expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { serve } from '../src/server.js'
import { readTurn } from '../src/turn.js'

const major = process.env.FORERUN_OPENAI_MAJOR ?? '6'

test.each([adapters.chat, adapters.responses])(
  `$api is being tested on openai ${major}`,
  async (adapter) => {
    const server = await serve(adapter.answer('Hi'))
    await readTurn(adapter.model(server))
    expect(server.headers[0]['user-agent']).toContain(`OpenAI/JS ${major}.`)
  },
)

test.skipIf(major === '6')('a refusal without an `error` key keeps its message', async () => {
  const server = await serve((response) =>
    response.writeHead(404).end('{"message":"No such model"}'),
  )
  const { error } = await readTurn(adapters.chat.model(server))
  expect(error.message).toBe("The model's server answered 404: No such model")
})
