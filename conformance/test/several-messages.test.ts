import { defineAgent, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { messages as m, responses as r } from '../src/scripts.js'
import { serveEach, sse } from '../src/server.js'
import { targets } from '../src/targets.js'
import { readTurn } from '../src/turn.js'

globalThis.AI_SDK_LOG_WARNINGS = false

const output = z.object({ port: z.string() })
const LEITH = '{"port":"Leith"}'
const usage = { input_tokens: 1, output_tokens: 1 }
const more = { role: 'user', content: 'More' }

/** A response of these messages. Each is a text, or a text and its phase. */
function response(...messages) {
  const events = messages.flatMap((message, at) => {
    const [text, phase] = [message].flat()
    const item = r.message(text, { id: `msg_${at}`, phase })
    return [
      r.added(at, { ...item, content: [] }),
      { ...r.text(at, text), item_id: item.id },
      r.done(at, item),
    ]
  })
  return sse(...events, r.end('completed', { usage }))
}

describe.each(['responses, not stored', 'AI SDK responses, not stored'])('%s', (target) => {
  async function setUp(messages, rest = {}) {
    const server = await serveEach(() => response(...messages))
    return { server, agent: defineAgent({ name: 'a', model: targets[target](server), ...rest }) }
  }

  test.each([
    [
      [
        ['Looking.', 'commentary'],
        ['Noon.', 'final_answer'],
      ],
      'Noon.',
    ],
    [
      [
        ['Looking.', 'commentary'],
        ['Still.', 'commentary'],
      ],
      'Looking.\n\nStill.',
    ],
    [['High at noon.', 'Low at six.'], 'High at noon.\n\nLow at six.'],
  ])('the text of %j', async (messages, expected) => {
    const { agent } = await setUp(messages)
    expect((await run(agent, 'Go')).output).toBe(expected)
  })

  test.each([
    [
      [
        ['{"port":"?"}', 'commentary'],
        [LEITH, 'final_answer'],
      ],
    ],
    [['Let me search.', LEITH]],
    [[LEITH, 'Anything else?']],
    [['{"port":', '"Leith"}']],
  ])('the structured answer of %j', async (messages) => {
    const { agent } = await setUp(messages, { output })
    expect((await run(agent, 'Go')).output).toEqual({ port: 'Leith' })
  })

  test('each message goes back, unless the app has edited the text', async () => {
    const { server, agent } = await setUp([['Looking.', 'commentary'], 'Noon.'])
    const [question, answer] = (await run(agent, 'Go')).messages
    expect(answer.reasoning).toBe('Looking.')
    await run(agent, [question, answer, more])
    await run(agent, [question, { ...answer, content: '[removed]' }, more])
    const [, kept, edited] = server.bodies.map((body) =>
      JSON.stringify(body).match(/Looking|Noon|removed/g),
    )
    expect([kept, edited]).toEqual([['Looking', 'Noon'], ['removed']])
  })
})

test("Claude's remark before a search is no part of a structured answer", async () => {
  const search = { type: 'server_tool_use', id: 's', name: 'web_search', input: {} }
  const found = { type: 'web_search_tool_result', tool_use_id: 's', content: [] }
  const events = [
    m.start(),
    ...m.text(0, 'Let me search.'),
    m.block(1, search),
    m.block(2, found),
    ...m.text(3, LEITH),
    ...m.end(),
  ]
  const model = targets['claude with search'](await serveEach(() => sse(...events)))
  const turn = await readTurn(model, { output: { name: 'output', schema: z.toJSONSchema(output) } })
  expect(turn).toMatchObject({ text: LEITH, reasoning: 'Let me search.' })
})
