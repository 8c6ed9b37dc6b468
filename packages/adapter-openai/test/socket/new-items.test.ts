import { agentAsTool, fallbackModel, resume, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { readTurn } from '../helpers.js'
import { call, calling, compare, resultsIn, start, tides } from './helpers.js'

const CHAINED = ['0 all', '0 new', '0 new']
const WHOLE = ['0 all', '0 all', '0 all']

describe('a request that extends the last one', () => {
  test('holds the new items and the settings, without stream', async () => {
    const { server, outcome, warn } = await compare(
      () => ({ temperature: 0 }),
      ({ agent }) => run(agent({ instructions: 'Be brief.' }), 'Go'),
    )
    const [first, second] = server.requests.map(({ sent }) => sent)
    expect(first).toMatchObject({ type: 'response.create', instructions: 'Be brief.' })
    expect(first).not.toHaveProperty('stream')
    expect(second).toEqual({
      ...first,
      previous_response_id: 'resp_00000001',
      input: [{ type: 'function_call_output', call_id: 'call_1_0', output: 'High at noon.' }],
    })
    expect(outcome.output).toBe('Done.')
    expect(warn).not.toHaveBeenCalled()
  })

  test('does not grow in 100 turns', async () => {
    const { server, agent } = await start({ turns: calling(100) })
    await run(agent(), 'Go', { maxTurns: 101 })
    const sizes = server.requests.slice(1).map(({ bytes }) => bytes)
    expect(sizes).toHaveLength(100)
    // The ids of calls gain digits.
    expect(Math.max(...sizes) - Math.min(...sizes)).toBe(2)
    expect(server.connections).toHaveLength(1)
  })

  test.each([
    ['text and a call', { text: 'Ça va 🌊\r\n', toolCalls: [call()] }, {}],
    ['stored reasoning', { reasoning: 'Hm.' }, {}],
    ['encrypted reasoning', { reasoning: 'Hm.' }, { store: false, model: 'gpt-5' }],
    ['an unknown tool', { toolCalls: [call('wind')] }, {}],
    [
      'notices of a gateway',
      { rewrite: (all) => [{ type: 'quota' }, ...all, { type: 'quota' }] },
      {},
    ],
    ['indented events', { rewrite: (all) => all.map((each) => JSON.stringify(each, null, 1)) }, {}],
  ])('is short after %s', async (_, turn, settings) => {
    const { routes } = await compare(() => ({ turns: calling(2, turn), ...settings }))
    expect(routes()).toEqual(CHAINED)
  })

  test('is short after a strict call whose nulls the history leaves out', async () => {
    const schema = z.object({ port: z.string(), day: z.string().optional() })
    const turns = calling(2, { toolCalls: [call('tides', '{"port":"Brest","day":null}')] })
    const { routes, outcome } = await compare(
      () => ({ turns, strict: true }),
      ({ agent }) => run(agent({ tools: [tides(undefined, { schema })] }), 'Go'),
    )
    expect(outcome.messages[1].toolCalls[0].args).toEqual({ port: 'Brest' })
    expect(routes()).toEqual(CHAINED)
  })
})

describe('everything is sent', () => {
  test.each([
    ['arguments that are not JSON', { toolCalls: [call('tides', '{"port":')] }, {}],
    ['reasoning that cannot go back', { reasoning: 'Hm.' }, { store: false }],
    ['a response in a conversation', {}, { extraBody: { conversation: 'conv_1' } }],
  ])('after %s', async (_, turn, settings) => {
    const { routes } = await compare(() => ({ turns: calling(2, turn), ...settings }))
    expect(routes()).toEqual(WHOLE)
  })

  const edit = (role, change) => (messages) => ({
    history: messages.map((each) => (each.role === role ? { ...each, ...change(each) } : each)),
  })
  test.each([
    ['the tools change', () => ({ tools: [tides(undefined, { description: 'New.' })] })],
    ['the instructions change', () => ({ instructions: 'New.' })],
    ['the prompt is edited', edit('user', () => ({ content: 'Stop' }))],
    ["the model's last text is edited", edit('assistant', () => ({ content: 'No.' }))],
    [
      "the model's last call is edited",
      edit('assistant', ({ toolCalls }) => ({ toolCalls: [{ ...toolCalls[0], args: {} }] })),
    ],
  ])('when %s', async (_, change) => {
    const prepareTurn = ({ turn, messages }) => (turn > 1 ? change(messages) : undefined)
    const { routes } = await compare(
      () => ({ turns: calling(1, { text: 'Yes.' }) }),
      ({ agent }) => run(agent(), 'Go', { prepareTurn }),
    )
    expect(routes()).toEqual(['0 all', '0 all'])
  })

  test('once, when the history is replaced', async () => {
    const history = [{ role: 'user', content: 'A summary.' }]
    const prepareTurn = ({ turn }) => (turn === 3 ? { history } : undefined)
    const { routes } = await compare(undefined, ({ agent }) => run(agent(), 'Go', { prepareTurn }))
    expect(routes()).toEqual(['0 all', '0 new', ...CHAINED])
  })

  test('once, after a handoff', async () => {
    const turns = (body) =>
      body.input.length === 1 ? { toolCalls: [call('transfer_to_port', '{}')] } : calling(2)(body)
    const { routes } = await compare(
      () => ({ turns }),
      ({ agent }) => run(agent({ handoffs: [agent({ name: 'port' })] }), 'Go'),
    )
    expect(routes()).toEqual(['0 all', '0 all', '0 new'])
  })
})

describe('each run has a socket of its own', () => {
  test('also among twenty at once on one model', async () => {
    const turns = (body) => ({ ...calling(2)(body), text: body.input[0].content })
    const prompts = Array.from({ length: 20 }, (_, at) => `Run ${at}`)
    const { server, outcome } = await compare(
      () => ({ turns }),
      async ({ agent }) => {
        const results = await Promise.all(prompts.map((prompt) => run(agent(), prompt)))
        return { output: results.map(({ output }) => output) }
      },
    )
    expect(outcome.output).toEqual(prompts)
    expect(server.connections).toHaveLength(20)
    expect(server.requests.filter(({ sent }) => sent.previous_response_id)).toHaveLength(40)
  })

  test('also an inner one, whose socket closes first', async () => {
    const turns = (body) =>
      body.instructions === 'Ask.' && resultsIn(body).length === 0
        ? { toolCalls: [call('ask', '{"input":"Tides?"}')] }
        : calling(1)(body)
    const { routes } = await compare(
      () => ({ turns }),
      ({ agent, server }) => {
        const tools = [agentAsTool(agent({ name: 'inner' }), { name: 'ask', description: '' })]
        const prepareTurn = () => server.connections[1]?.closed
        return run(agent({ instructions: 'Ask.', tools }), 'Go', { prepareTurn })
      },
    )
    expect(routes()).toEqual(['0 all', '1 all', '1 new', '0 new'])
  })

  test('also behind fallbackModel', async () => {
    const { routes } = await compare(undefined, ({ agent, model }) =>
      run(agent({ model: fallbackModel([model, model]) }), 'Go'),
    )
    expect(routes()).toEqual(CHAINED)
  })

  test('which closes at a pause', async () => {
    const { routes } = await compare(undefined, async ({ agent, allClosed }) => {
      const { state } = await run(agent(), 'Go', { stopWhen: () => true })
      await allClosed()
      return resume(agent(), state)
    })
    expect(routes()).toEqual(['0 all', '1 all', '1 new'])
  })

  test('and a second request of it at the same time goes over HTTP', async () => {
    const { agent, model, routes } = await start({ turns: calling(0) })
    async function* stream(request) {
      const [{ text }] = await Promise.all([readTurn(model, request), readTurn(model, request)])
      yield* [
        { type: 'text-delta', delta: text },
        { type: 'finish', reason: 'stop' },
      ]
    }
    expect((await run(agent({ model: { ...model, stream } }), 'Go')).output).toBe('Done.')
    expect(routes().sort()).toEqual(['0 all', 'http'])
  })

  test('and a request outside a run goes over HTTP', async () => {
    const { model, routes } = await start({ turns: calling(0) })
    expect((await readTurn(model)).text).toBe('Done.')
    expect(routes()).toEqual(['http'])
  })
})

test('requests stay short when a deferred tool is found and called', async () => {
  const steps = [call('find_tools', '{"query":"tides"}'), call('tides', '{"port":null}')]
  const turns = (body) => {
    const step = steps[resultsIn(body).length]
    return step ? { toolCalls: [step] } : { text: 'Done.' }
  }
  const tools = [
    tides(undefined, { defer: true, schema: z.object({ port: z.string().optional() }) }),
  ]
  const { routes, outcome } = await compare(
    () => ({ turns, model: 'gpt-5.4', strict: true }),
    ({ agent }) => run(agent({ tools }), 'Go'),
  )
  expect(outcome.messages.at(-2).content).toBe('High at noon.')
  expect(routes()).toEqual(['0 all', '0 new', '0 new'])
})
