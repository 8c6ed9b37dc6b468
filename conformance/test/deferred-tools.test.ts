import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { adapters } from '../src/adapters.js'
import { serveTurns } from '../src/scripted-model.js'

const tools = ['sun', 'moon', 'tides'].map((name) =>
  defineTool({ name, schema: { type: 'object' }, defer: true, execute: () => `${name} is up` }),
)
const calls = (name, args = {}) => ({
  thinks: true,
  calls: [{ id: `${name}_${args.query}`, name, args: JSON.stringify(args) }],
})
const finds = (query) => calls('find_tools', { query })
const TURNS = [finds('moon'), calls('moon'), finds('sun moon'), calls('sun')]
const CLAUDE = { model: 'claude-fable-5-1' }
const GPT = { model: 'gpt-5.4', provider: 'openai' }

async function play(api, settings, turns = TURNS, input = 'Go', options = {}) {
  const server = await serveTurns(...turns)
  const model = adapters[api].model({ url: server.url }, settings)
  const result = await run(defineAgent({ name: 'a', model, tools }), input, options)
  expect([result.output, server.refusals]).toEqual(['Done.', []])
  return { ...result, bodies: server.bodies, last: server.bodies.at(-1) }
}

const upFront = (body) => body.tools.filter((tool) => !tool.defer_loading).map(({ name }) => name)
const historyOf = (body) => body.messages ?? body.input
const NATIVE = /defer_loading|tool_reference|additional_tools/

describe.each([
  ['anthropic', CLAUDE],
  ['responses', GPT],
])('%s', (api, settings) => {
  test('finding a tool only appends to the request', async () => {
    const { bodies, last } = await play(api, settings)
    expect(bodies).toHaveLength(5)
    for (const body of bodies) {
      expect(upFront(body)).toEqual(['find_tools'])
      expect(historyOf(last).slice(0, historyOf(body).length)).toEqual(historyOf(body))
    }
  })

  test('a server that refuses the form gets plain tools from then on', async () => {
    const [first, ...rest] = TURNS.map((turn) => ({ ...turn, thinks: false }))
    const { bodies, last } = await play(api, settings, [
      first,
      { refuses: { message: 'No.' } },
      ...rest,
    ])
    expect(bodies).toHaveLength(6)
    expect(JSON.stringify(bodies[1])).toMatch(NATIVE)
    expect(JSON.stringify(bodies.slice(2))).not.toMatch(NATIVE)
    expect(upFront(last).toSorted()).toEqual(['find_tools', 'moon', 'sun'])
  })

  test('a safety stop is not sent again in another form', async () => {
    const refuses = {
      message: 'Stopped.',
      code: 'misalignment_policy_violation',
      type: 'misalignment_policy_violation',
    }
    await expect(play(api, settings, [finds('moon'), { refuses }])).rejects.toThrow('Stopped.')
  })

  test('a tool whose search was trimmed away goes up front', async () => {
    const prepareTurn = ({ messages, turn }) =>
      turn === 5 ? { messages: messages.toSpliced(1, 6) } : {}
    const { last } = await play(api, settings, TURNS, 'Go', { prepareTurn })
    expect(upFront(last)).toEqual(['find_tools', 'sun', 'moon'])
  })

  test("another provider's searches and calls are taken", async () => {
    const { messages } = await play('chat', {})
    const { last } = await play(api, settings, [], [...messages, { role: 'user', content: 'More' }])
    expect(upFront(last)).toEqual(['find_tools'])
  })
})

test('Claude gets a reference to each new tool, and keeps its thinking', async () => {
  const { bodies, last } = await play('anthropic', CLAUDE)
  const blocks = last.messages.flatMap(({ content }) => content)
  expect(blocks.filter(({ type }) => type === 'tool_result').map(({ content }) => content)).toEqual(
    [
      [{ type: 'tool_reference', tool_name: 'moon' }],
      'moon is up',
      [{ type: 'tool_reference', tool_name: 'sun' }],
      'sun is up',
    ],
  )
  expect(blocks.filter(({ type }) => type === 'thinking')).toHaveLength(4)
  // Even the first has a deferred tool, or its start would differ from the others'.
  expect(bodies.map((body) => body.tools.length - upFront(body).length)).toEqual([1, 2, 2, 3, 3])
})

test("Claude's thinking is left out from where a found tool has changed", async () => {
  const changed = tools.with(0, { ...tools[0], description: 'New.' })
  const prepareTurn = ({ turn }) => (turn === 5 ? { tools: changed } : {})
  const { last } = await play('anthropic', CLAUDE, TURNS, 'Go', { prepareTurn })
  const turns = last.messages.filter(({ role }) => role === 'assistant')
  expect(turns.map(({ content }) => content[0].type === 'thinking')).toEqual([
    true,
    true,
    true,
    false,
  ])
})

test('OpenAI gets each new tool right after its search', async () => {
  const { last } = await play('responses', GPT)
  const added = last.input.flatMap(({ tools }, at) =>
    tools ? [[last.input[at - 1].output, ...tools.map(({ name }) => name)]] : [],
  )
  expect(added).toEqual([
    ['{"found":["moon"]}', 'moon'],
    ['{"found":["sun","moon"]}', 'sun'],
  ])
})

test.each([
  ['anthropic', { model: 'claude-opus-4-1' }],
  ['anthropic', { model: 'claude-sonnet-4-20250514' }],
  ['anthropic', { model: 'deepseek-v4-pro' }],
  ['responses', { ...GPT, model: 'gpt-5.2' }],
  ['responses', { model: GPT.model }],
])('%s with %j gets plain tools', async (api, settings) => {
  const { bodies, last } = await play(api, settings)
  expect(JSON.stringify(bodies)).not.toMatch(NATIVE)
  expect(upFront(last).toSorted()).toEqual(['find_tools', 'moon', 'sun'])
})
