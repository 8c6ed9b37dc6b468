import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { createVertex } from '@ai-sdk/google-vertex'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { KEY } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'
import { targets } from '../src/targets.js'
import { readTurn } from '../src/turn.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const schema = {
  type: 'object',
  properties: { path: { type: 'string' }, text: { type: 'string' } },
}

// The settings that docs/providers.md shows.
test.each([
  [
    'Vertex',
    (connection) =>
      fromAiSdk(createVertex(connection)('gemini-3.6-flash'), {
        providerOptions: { vertex: { streamFunctionCallArguments: true } },
      }),
    { toolConfig: { functionCallingConfig: { streamFunctionCallArguments: true } } },
  ],
  [
    'Bedrock',
    (connection) =>
      fromAiSdk(createAmazonBedrock(connection)('us.anthropic.claude-sonnet-4-6'), {
        providerOptions: { bedrock: { anthropicBeta: ['fine-grained-tool-streaming-2025-05-14'] } },
      }),
    {
      additionalModelRequestFields: { anthropic_beta: ['fine-grained-tool-streaming-2025-05-14'] },
    },
  ],
])(
  '%s is asked for arguments in pieces, and a tool starts on the first field',
  async (_, modelOf, asks) => {
    const server = await serveTurns({
      calls: [{ id: 'a', name: 'edit', args: '{"path":"a","text":"lo' }],
      end: 'hang',
    })
    const execute = ({ path }, ctx) => ctx.reject(`No file ${path}.`)
    const tools = [
      defineTool({ name: 'edit', schema, early: { triggerFields: ['path'] }, execute }),
    ]
    const model = modelOf({ baseURL: server.url, apiKey: KEY })
    const { messages } = await run(defineAgent({ name: 'a', model, tools }), 'Go')
    expect(server.bodies[0]).toMatchObject(asks)
    expect(messages[2].content).toContain('No file a.')
  },
)

const call = { callId: 'a', toolName: 'look' }
const history = (args) => [
  { role: 'user', content: 'Go' },
  { role: 'assistant', content: '', toolCalls: [{ ...call, args }] },
  { role: 'tool', ...call, content: 'High at noon.' },
]

test('an agent without tools on Bedrock still reads the results in its history', async () => {
  const server = await serveTurns()
  await readTurn(targets['AI SDK bedrock claude'](server), { messages: history({ port: 'Leith' }) })
  expect(JSON.stringify(server.bodies[0])).toMatch(/Leith.*High at noon\./)
})

test.each(['AI SDK claude', 'AI SDK chat', 'AI SDK responses', 'AI SDK gemini'])(
  '%s takes an echoed key out of an error',
  async (target) => {
    const refuses = {
      type: 'error',
      code: 400,
      status: 'INVALID_ARGUMENT',
      message: `Bad key ${KEY}.`,
    }
    const { error } = await readTurn(targets[target](await serveTurns({ refuses })))
    expect(error.message).toContain('Bad key [redacted].')
    expect(inspect(error, { depth: 20 })).not.toContain(KEY)
  },
)

test('taking a key out of an error leaves the history as it is', async () => {
  const server = await serveTurns({ refuses: { type: 'error', message: 'No.' } })
  const model = targets['AI SDK claude'](server)
  const messages = history({ note: 'sk-is-not-a-key' })
  await readTurn(model, { messages })
  await readTurn(model, { messages })
  expect(server.bodies[1]).toEqual(server.bodies[0])
})
