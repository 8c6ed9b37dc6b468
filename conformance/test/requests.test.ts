import { createOpenAI } from '@ai-sdk/openai'
import Anthropic from '@anthropic-ai/sdk'
import { fromAiSdk } from '@forerun/ai-sdk'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { adapters } from '../src/adapters.js'
import { betaModel } from '../src/beta-client.js'
import { closedSchemas } from '../src/schemas.js'
import { serveTurns } from '../src/scripted-model.js'
import { chat } from '../src/scripts.js'
import { serve, sse } from '../src/server.js'
import { targets } from '../src/targets.js'
import { readTurn } from '../src/turn.js'

const echo = (name, schema) => defineTool({ name, schema, execute: (args) => JSON.stringify(args) })
const calling = (name, args) => ({ calls: [{ id: 'a', name, args }] })
const ask = (model, rest = {}) => run(defineAgent({ name: 'a', model, ...rest }), 'Go')

describe('schemas', () => {
  const tools = [echo('lamp', closedSchemas.zod_union)]

  test('a root union goes out as one object, and calls are judged by the original', async () => {
    const server = await serveTurns(calling('lamp', '{"op":"dim"}'))
    const { calls } = await ask(targets.claude(server), { tools })
    expect(calls).toMatchObject([{ status: 'error' }])
    expect(server.bodies[0].tools[0].input_schema).toMatchObject({
      properties: { op: { anyOf: [{ const: 'on' }, { const: 'dim' }] }, level: {}, seconds: {} },
      required: ['op'],
      description: expect.stringContaining('{ op: "on" } or { op: "dim", level, seconds? }'),
    })
  })

  test("in strict mode, the nulls for another branch's fields are taken out", async () => {
    const server = await serveTurns(calling('lamp', '{"op":"on","level":null,"seconds":null}'))
    const { messages } = await ask(targets['chat, strict'](server), { tools })
    expect(messages[1].toolCalls[0].args).toEqual({ op: 'on' })
  })

  describe.each(['claude, strict', 'chat, strict', 'responses, strict'])('%s', (target) => {
    test.each([
      { type: 'object' },
      { type: ['object', 'null'], properties: {} },
      { type: 'array', items: { type: 'object' } },
    ])('refuses the free-form %j', async (config) => {
      const tools = [echo('set', { type: 'object', properties: { config } })]
      await expect(ask(targets[target](await serveTurns()), { tools })).rejects.toMatchObject({
        code: 'invalid_definition',
        message: expect.stringMatching(/"set".*\/properties\/config.*free keys/),
      })
    })
  })
})

test.each(['claude', 'chat', 'responses', 'AI SDK responses'])(
  '%s cuts a huge stored result',
  async (target) => {
    const server = await serveTurns()
    const call = { callId: 'a', toolName: 'dump' }
    const messages = [
      { role: 'user', content: 'Go' },
      { role: 'assistant', content: '', toolCalls: [{ ...call, args: {} }] },
      { role: 'tool', ...call, content: 'x'.repeat(11_000_000) },
    ]
    expect((await readTurn(targets[target](server), { messages })).text).toBe('Done.')
    expect(
      JSON.stringify(server.bodies[0]).includes('[1000000 more characters were left out.]'),
    ).toBe(true)
  },
)

test.each(['claude', 'chat', 'responses', 'AI SDK chat'])(
  '%s sends what the app has edited in place',
  async (target) => {
    const server = await serveTurns()
    const model = targets[target](server)
    const call = { callId: 'a', toolName: 'look' }
    const file = { type: 'file', mediaType: 'text/plain', data: btoa('old') }
    const messages = [
      { role: 'user', content: [file] },
      { role: 'assistant', content: 'old', toolCalls: [{ ...call, args: { at: ['old'] } }] },
      { role: 'tool', ...call, content: [{ type: 'text', text: 'old' }] },
    ]
    await readTurn(model, { messages })
    await readTurn(model, { messages })
    file.data = btoa('new')
    messages[1].toolCalls[0].args.at[0] = 'new'
    messages[2].content[0].text = 'new'
    await readTurn(model, { messages })
    const words = server.bodies.map((body) =>
      JSON.stringify(body)
        .match(/old|new/g)
        .join(),
    )
    expect(words).toEqual(['old,old,old,old', 'old,old,old,old', 'new,old,new,new'])
  },
)

describe("a provider's tool that waits for the client", () => {
  const nowhere = { url: 'http://127.0.0.1' }
  const mcp = { type: 'mcp', server_label: 'docs' }
  const bash = { type: 'bash_20250124', name: 'bash' }

  test.each([
    ...['apply_patch', 'shell', 'local_shell', 'computer', 'computer_use_preview'].map((type) => ({
      type,
    })),
    { type: 'tool_search', execution: 'client' },
    mcp,
  ])('Responses refuses $type', (tool) => {
    expect(() => adapters.responses.model(nowhere, { tools: [tool] })).toThrow(
      `"${tool.type}" waits`,
    )
  })

  test('Responses takes the forms that the server runs', async () => {
    const tools = [
      { ...mcp, require_approval: 'never' },
      { type: 'shell', environment: { type: 'container_auto' } },
    ]
    const server = await serveTurns()
    await ask(adapters.responses.model(server, { tools }))
    expect(server.bodies[0].tools).toEqual(tools)
  })

  test("Anthropic's is run by the agent's tool of that name, and fails without one", async () => {
    const server = await serveTurns(calling('bash', '{"command":"ls"}'))
    const model = adapters.anthropic.model(server, { tools: [bash] })
    const { messages } = await ask(model, { tools: [echo('bash', { type: 'object' })] })
    expect(server.bodies[0].tools).toEqual([bash])
    expect(messages[2].content).toBe('{"command":"ls"}')
    await expect(ask(model)).rejects.toMatchObject({ code: 'invalid_definition' })
    expect(() =>
      adapters.anthropic.model(nowhere, { tools: [{ type: 'browser_toolset_20260801' }] }),
    ).toThrow('waits')
  })
})

test('reasoning that streams as delta.reasoning goes back', async () => {
  const first =
    sse(chat.delta({ reasoning: 'Hm.' })) + adapters.chat.call('a', 'look') + adapters.chat.end()
  const server = await serve(first, adapters.chat.answer('Done.'))
  await ask(adapters.chat.model(server), { tools: [echo('look', { type: 'object' })] })
  expect(server.bodies[1].messages[1].reasoning).toBe('Hm.')
})

describe('fromAiSdk', () => {
  test("leaves strict output off when Azure's options are set", async () => {
    const server = await serveTurns({ text: '{}' })
    const azure = createOpenAI({ name: 'azure', baseURL: `${server.url}/v1`, apiKey: 'none' })
    const model = fromAiSdk(azure('gpt-5'), { providerOptions: { azure: { user: 'u' } } })
    await ask(model, { output: z.object({ n: z.number().optional() }) })
    expect(server.bodies[0]).toMatchObject({ user: 'u', text: { format: { strict: false } } })
  })

  test('names Anthropic as its own adapter does', () => {
    expect(targets['AI SDK claude']({ url: 'http://127.0.0.1' }).provider).toBe('anthropic')
  })
})

test("Anthropic's beta client sends its betas as a header", async () => {
  const server = await serveTurns()
  await ask(betaModel(new Anthropic({ baseURL: server.url, apiKey: 'none' }), ['some-beta']))
  expect(server.headers[0]['anthropic-beta']).toBe('some-beta')
})
