import { defineAgent, defineTool, resume, run, runStreamed } from '@forerun/runner'
import { describe, expect, test, vi } from 'vitest'
import { serveTurns } from '../src/scripted-model.js'
import { gate } from '../src/server.js'
import { targets } from '../src/targets.js'

const schema = { type: 'object', properties: {} }
const tool = (name, execute, rest = {}) => defineTool({ name, schema, execute, ...rest })
const calls = (...names) => ({
  thinks: true,
  calls: names.map((name) => ({ id: `${name}_1`, name, args: '{}' })),
})
const GREEN = expect.stringMatching(/\nall green$/)

/** An agent whose `tests` run in the background until the model waits, answers or asks to pay. */
async function setUp(target, turns, outcome = () => 'all green') {
  const server = await serveTurns(...turns)
  const work = gate()
  const execute = vi.fn(() => work.opened.then(outcome))
  const others = [tool('look', () => 'seen'), tool('pay', () => 'paid', { needsApproval: true })]
  const model = targets[target](server)
  const second = defineAgent({ name: 'second', model, tools: others })
  const tools = [tool('tests', execute, { background: true }), ...others]
  const agent = defineAgent({ name: 'first', model, tools, handoffs: [second] })
  const onModelEnd = ({ message: { toolCalls } }) => {
    if (toolCalls?.some(({ toolName }) => /wait|pay/.test(toolName)) ?? true) work.open()
  }
  return { server, agent, execute, work, options: { hooks: { onModelEnd } } }
}

/** A request's history, without the cache's mark, which moves on with each request. */
const entriesOf = (body) =>
  (body.messages ?? body.input ?? body.contents).map(({ content, parts, ...entry }) => {
    const inner = content ?? parts
    return {
      ...entry,
      content: Array.isArray(inner) ? inner.filter((part) => !part.cachePoint) : inner,
    }
  })
const blocksOf = (body) => body.messages.flatMap(({ content }) => content)
const resultsOf = (body) => blocksOf(body).filter(({ type }) => type === 'tool_result')
const stepsOf = ({ input }) =>
  input
    .filter(({ call_id }) => call_id)
    .map((item) => `${item.name ? 'call' : 'output'} ${item.call_id}`)

describe.each(Object.keys(targets))('%s', (target) => {
  test.each([
    ['waits', calls('wait')],
    ['answers', { thinks: true, text: 'Started.' }],
  ])('when the model %s, the result comes once, as tool output, by appending', async (_, turn) => {
    const { server, agent, options, execute } = await setUp(target, [calls('tests', 'look'), turn])
    const result = await run(agent, 'Go', options)
    expect([result.output, execute.mock.calls.length, server.bodies.length]).toEqual([
      'Done.',
      1,
      3,
    ])
    const [first, second, third] = server.bodies.map(entriesOf)
    expect(second.slice(0, first.length)).toEqual(first)
    expect(third.slice(0, second.length)).toEqual(second)
    for (const body of server.bodies) expect(body.tools).toEqual(server.bodies[0].tools)
    const flat = third.flatMap((entry) => (Array.isArray(entry.content) ? entry.content : entry))
    const holders = flat.filter((entry) => JSON.stringify(entry).includes('all green'))
    expect(holders.map((entry) => entry.type ?? entry.role ?? Object.keys(entry)[0])).toEqual([
      expect.stringMatching(
        /^(tool|tool_result|function_call_output|functionResponse|toolResult)$/,
      ),
    ])
  })
})

describe.each(['claude, async', 'responses, async'])('%s', (target) => {
  test('its history goes on at every other target, and theirs with it', async () => {
    for (const other of Object.keys(targets)) {
      for (const [from, to] of [
        [target, other],
        [other, target],
      ]) {
        const { server, agent, options } = await setUp(from, [
          calls('tests', 'look'),
          calls('wait'),
        ])
        const model = targets[to](server)
        const prepareTurn = ({ turn }) => (turn > 1 ? { model } : undefined)
        expect((await run(agent, 'Go', { ...options, prepareTurn })).output).toBe('Done.')
        expect(JSON.stringify(server.bodies.at(-1))).toContain('all green')
      }
    }
  })

  test('a result whose call was trimmed away answers a wait', async () => {
    const { server, agent, options } = await setUp(target, [calls('tests', 'look'), calls('wait')])
    const prepareTurn = ({ turn, messages }) => (turn > 2 ? { messages: messages.slice(-2) } : {})
    await run(agent, 'Go', { ...options, prepareTurn })
    expect(JSON.stringify(server.bodies.at(-1))).toMatch(/"tests_1_end1".*all green/)
  })

  test('a pause lets the call end, and the resumed run sends its result', async () => {
    const { server, agent, options, execute } = await setUp(target, [
      calls('tests', 'look'),
      calls('pay'),
    ])
    const { state } = await run(agent, 'Go', options)
    await resume(agent, JSON.parse(JSON.stringify(state)), { approvals: { pay_1: true } })
    expect(JSON.stringify(server.bodies.at(-1))).toMatch(/paid.*"tests_1".*all green/)
    expect(execute).toHaveBeenCalledOnce()
  })

  test('an agent without background tools sends what it does without the option', async () => {
    const server = await serveTurns()
    const tools = [tool('look', () => '')]
    for (const name of [target, target.replace(', async', '')]) {
      await run(defineAgent({ name: 'a', model: targets[name](server), tools }), 'Go')
    }
    expect({ ...server.bodies[0], model: '' }).toEqual({ ...server.bodies[1], model: '' })
  })
})

describe('Messages', () => {
  const target = 'claude, async'

  test.each([
    ['completed', () => 'all green'],
    ['failed', () => Promise.reject(new Error('all green'))],
  ])('a call is running, and then %s, and all thinking goes back', async (status, outcome) => {
    const { server, agent, options } = await setUp(target, [calls('tests'), calls('wait')], outcome)
    await run(agent, 'Go', options)
    const last = server.bodies.at(-1)
    expect(last.tools.filter(({ name }) => name === 'wait')).toEqual([
      { type: 'wait_20261101', name: 'wait' },
    ])
    expect(resultsOf(last).map((block) => [block.tool_use_id, block.status])).toEqual([
      ['tests_1', 'running'],
      ['wait_1', undefined],
      ['tests_1', status],
    ])
    expect(blocksOf(last).filter(({ type }) => type === 'thinking')).toHaveLength(2)
  })

  test('after a handoff to an agent without the tool, the call has the portable form', async () => {
    const turns = [calls('tests'), calls('transfer_to_second'), calls('wait')]
    const { server, agent, options } = await setUp(target, turns)
    await run(agent, 'Go', options)
    const results = resultsOf(server.bodies.at(-1))
    expect(results.filter(({ status }) => status)).toEqual([])
    expect(results.at(-1)).toMatchObject({ tool_use_id: 'tests_1_end1', content: GREEN })
  })

  test("a late result goes ahead of a user's message that came before it", async () => {
    const { server, agent, options } = await setUp(target, [calls('tests'), { text: 'Started.' }])
    const { messages } = await run(agent, 'Go', options)
    await run(agent, messages.slice(0, -1).toSpliced(4, 0, { role: 'user', content: 'Well?' }))
    expect(server.bodies.at(-1).messages.at(-1).content).toMatchObject([
      { content: GREEN },
      { text: 'Well?' },
    ])
  })
})

describe('Responses', () => {
  const target = 'responses, async'

  test("an async call has no placeholder, and its output comes before the wait's", async () => {
    const { server, agent, options } = await setUp(target, [calls('tests', 'look'), calls('wait')])
    await run(agent, 'Go', options)
    const last = server.bodies.at(-1)
    expect(last.tools.filter((each) => each.async).map(({ name }) => name)).toEqual(['tests'])
    expect(stepsOf(last)).toEqual([
      ...['call tests_1', 'call look_1', 'output look_1'],
      ...['call wait_1', 'output tests_1', 'output wait_1'],
    ])
  })

  test('no request goes out while there is nothing new to tell', async () => {
    const { server, agent, options } = await setUp(target, [
      { ...calls('tests'), text: 'Started.' },
    ])
    expect((await run(agent, 'Go', options)).output).toBe('Done.')
    expect(server.bodies.map(stepsOf)).toEqual([[], ['call tests_1', 'output tests_1']])
  })

  test("a user's message is news", async () => {
    const { server, agent, work } = await setUp(target, [calls('tests')])
    server.turns.push({ text: 'Soon.', before: work.open })
    const onModelEnd = vi.fn(({ message }) => {
      if (onModelEnd.mock.calls.length === 2 && !message.content) stream.steer('Well?')
    })
    const stream = runStreamed(agent, 'Go', { hooks: { onModelEnd } })
    expect((await stream.result).output).toBe('Done.')
    expect(server.bodies[1].input.slice(-2)).toMatchObject([{ async: true }, { content: 'Well?' }])
  })

  test('a stored history that ends with an open call still gets an answer', async () => {
    const { agent, options } = await setUp(target, [calls('tests')])
    const { messages } = await run(agent, 'Go', options)
    expect((await run(agent, messages.slice(0, 3))).output).toBe('Done.')
  })

  test('a call that a gateway did not mark has the portable form', async () => {
    const { server, agent, options } = await setUp(target, [
      { ...calls('tests'), dropsAsync: true },
    ])
    await run(agent, 'Go', options)
    expect(stepsOf(server.bodies.at(-1))).toEqual([
      ...['call tests_1', 'output tests_1'],
      ...['call tests_1_end1', 'output tests_1_end1'],
    ])
  })

  test('without the option, a stored call loses its flag', async () => {
    const { server, agent, options } = await setUp(target, [calls('tests')])
    const { messages } = await run(agent, 'Go', options)
    await run(defineAgent({ name: 'a', model: targets.responses(server) }), messages)
    expect(JSON.stringify(server.bodies.at(-1))).not.toContain('"async"')
  })
})

test('the placeholder says that the result is pending, since models otherwise invent one', async () => {
  const { server, agent, options } = await setUp('chat', [calls('tests')])
  await run(agent, 'Go', options)
  expect(server.bodies[1].messages.at(-1).content).toMatch(/pending.*do not guess/)
})

test('a streamed run that has answered still gets the result, and reports it', async () => {
  const { agent, options } = await setUp('chat', [calls('tests'), { text: 'Started.' }])
  const stream = runStreamed(agent, 'Go', options)
  const ends = []
  for await (const event of stream) if (event.type === 'tool-end') ends.push(event)
  expect(ends).toMatchObject([{ callId: 'tests_1', status: 'ok', result: 'all green' }])
  expect((await stream.result).output).toBe('Done.')
})

test('Chat: a late result after an answer makes no two assistant messages in a row', async () => {
  const { server, agent, options } = await setUp('chat', [calls('tests'), { text: 'Started.' }])
  await run(agent, 'Go', options)
  expect(server.bodies.at(-1).messages.slice(3)).toMatchObject([
    { role: 'assistant', content: 'Started.', tool_calls: [{ function: { name: 'wait' } }] },
    { role: 'tool', content: GREEN },
  ])
})

test.each([
  ['chat with gemini', /thought_signature":"c2ln/g],
  ['responses', /"rs_pair\d+"/g],
  ['responses, async', /"async":true/g],
  ['AI SDK responses', /"rs_pair\d+"/g],
])('%s: a call whose id the runner replaced keeps its provider data', async (target, data) => {
  const again = calls('tests', 'look')
  const { server, agent, options } = await setUp(target, [again, again, { text: 'Started.' }])
  const { messages } = await run(agent, 'Go', options)
  expect(messages[4].toolCalls[0]).toMatchObject({ callId: 'tests_1_2', modelCallId: 'tests_1' })
  const count = (body) => JSON.stringify(entriesOf(body)).match(data).length
  expect(count(server.bodies[2])).toBe(2 * count(server.bodies[1]))
})
