import { ForerunRunner, forerunTool } from '@forerun/openai-agents'
import { agentAsTool, defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { defineTool } from '@forerun/tool-context'
import { Agent, Runner, RunState } from '@openai/agents'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { finished, gate, manualServer, MODES, searchTool, start, until } from './helpers.js'

const CHAT = { api: 'chat', stream: false }

function payTool(overrides = {}, paid = []) {
  const keys = []
  const defined = defineTool({
    name: 'pay',
    schema: z.object({ amount: z.number() }),
    needsApproval: true,
    execute({ amount }, ctx) {
      paid.push(amount)
      keys.push(ctx.idempotencyKey)
      return `Paid ${amount}.`
    },
    ...overrides,
  })
  return { tool: forerunTool(defined), defined, paid, keys }
}

function cappedTool() {
  const paid = []
  const needsApproval = (call) => paid.reduce((sum, each) => sum + each, call.amount) > 100
  return payTool({ sequential: true, needsApproval }, paid)
}

async function approved(agent, result) {
  const state = await RunState.fromString(agent, result.state.toString())
  for (const item of state.getInterruptions()) state.approve(item)
  return state
}

/** Calls of one response that pause it several times. */
const PAUSES = [
  ['a rule', () => cappedTool(), [90, 91, 92, 93]],
  ['sequential questions', () => payTool({ sequential: true }), [1, 2, 3]],
  [
    'a question behind a call that needs none',
    () => payTool({ sequential: true, needsApproval: ({ amount }) => amount !== 2 }),
    [1, 2, 3],
  ],
  [
    'questions and calls that need none in turn',
    () => payTool({ sequential: true, needsApproval: ({ amount }) => amount % 2 === 1 }),
    [1, 2, 3, 4, 5],
  ],
  ['questions side by side', () => payTool(), [1, 2, 3]],
]

describe.each(MODES)('$api, stream: $stream', (mode) => {
  test.each(PAUSES)(
    'with %s, a state can be saved at each pause of one response',
    async (_, make, amounts) => {
      for (const keepsLive of [false, true]) {
        const { tool, paid } = make()
        const { turn, server, ended, agent, run } = await start(mode, { tools: [tool] })
        for (const amount of amounts) turn.call('pay', JSON.stringify({ amount }))
        turn.finish()
        const done = server.done()
        for (let result = await ended; result.interruptions.length > 0;) {
          const saved = await RunState.fromString(agent, result.state.toString())
          const state = keepsLive ? result.state : saved
          state.approve(state.getInterruptions()[0])
          result = await run(state)
        }
        await done
        expect(paid).toEqual(amounts)
      }
    },
  )

  describe.each([1, 2])('%i deep in asTool agents', (depth) => {
    // With one of these, the SDK resumes only a state that says which items are the last response's.
    const outputGuardrails = [{ name: 'any', execute: async () => ({ tripwireTriggered: false }) }]

    test.each(PAUSES)('with %s, a state can be saved at each pause', async (_, make, amounts) => {
      for (const keepsLive of [false, true]) {
        const { tool, paid } = make()
        const servers = []
        let tools = [tool]
        while (servers.length < depth) {
          const name = `helper${servers.unshift(await manualServer(mode.api))}`
          const helper = new Agent({ name, model: servers[0].model, tools, outputGuardrails })
          tools = [helper.asTool({ toolName: 'ask' })]
        }
        const { turn, server, ended, agent, run } = await start(mode, { tools })
        let asked = turn
        for (const inner of servers) {
          asked.call('ask', '{"input":"pay"}').finish()
          asked = await inner.next()
        }
        for (const amount of amounts) asked.call('pay', JSON.stringify({ amount }))
        asked.finish()
        const told = Promise.all([server, ...servers].map((each) => each.done()))
        let result = await ended
        while (result.interruptions?.length > 0) {
          const saved = await RunState.fromString(agent, result.state.toString())
          const state = keepsLive ? result.state : saved
          state.approve(state.getInterruptions()[0])
          result = await run(state)
        }
        expect(result).not.toBeInstanceOf(Error)
        expect(paid).toEqual(amounts)
        expect((await told).at(-1)).toEqual(amounts.map((amount) => `Paid ${amount}.`))
      }
    })
  })

  test('a rule of "ask above 100 in all" asks about the second payment of 90', async () => {
    const { tool, paid } = cappedTool()
    const { turn, server, ended, agent, run } = await start(mode, { tools: [tool] })
    turn.call('pay', '{"amount":90}').call('pay', '{"amount":90}').finish()
    const result = await ended
    expect([paid, result.interruptions.length]).toEqual([[90], 1])
    void run(await approved(agent, result))
    expect(await server.done()).toEqual(['Paid 90.', 'Paid 90.'])
  })

  test('the person is shown a default, and that is what runs', async () => {
    let balance = 5
    const schema = z.object({ to: z.string(), amount: z.number().default(() => balance) })
    const { turn, server, ended, agent, run, fields } = await start(mode, {
      tools: [payTool({ schema }).tool],
    })
    turn.call('pay', '{"to":"Ada"}').finish()
    const result = await ended
    expect(result.interruptions[0].arguments).toBe('{"to":"Ada","amount":5}')
    expect(fields).toEqual(['to'])
    balance = 5000
    void run(await approved(agent, result))
    expect(await server.done()).toEqual(['Paid 5.'])
  })

  test('a state that is resumed twice pays once', async () => {
    const { tool, paid } = payTool()
    const { turn, server, ended, agent, run } = await start(mode, { tools: [tool] })
    turn.call('pay', '{"amount":5}').finish()
    const result = await ended
    const states = [await approved(agent, result), await approved(agent, result)]
    for (const state of states) void run(state)
    const told = [...(await server.done()), ...(await server.done())]
    expect(paid).toEqual([5])
    expect(told.sort()).toEqual(['Paid 5.', expect.stringContaining('did not run again')])
    expect(JSON.stringify(server.turns.map(({ body }) => body))).not.toContain('forerun')
  })
})

test('a default that is written into a call does not cost its early attempt', async () => {
  const { tool, paid } = payTool({
    schema: z.object({ amount: z.number(), currency: z.string().default('EUR') }),
    needsApproval: ({ amount }) => amount > 100,
    early: { triggerFields: ['amount'], when: ({ amount }) => amount <= 100 },
  })
  const { turn, server } = await start({ api: 'chat', stream: true }, { tools: [tool] })
  turn.call('pay', '{"amount":5,"unknown":true}')
  await vi.waitFor(() => expect(paid).toEqual([5]))
  turn.finish()
  expect([await server.done(), paid]).toEqual([['Paid 5.'], [5]])
})

test('two runs whose calls look alike each get their approval, under keys of their own', async () => {
  const { tool, keys } = payTool()
  const runs = [await start(CHAT, { tools: [tool] }), await start(CHAT, { tools: [tool] })]
  for (const { turn } of runs) turn.call('pay', '{"amount":5}').finish()
  for (const { server, ended, agent, run } of runs) {
    void run(await approved(agent, await ended))
    expect(await server.done()).toEqual(['Paid 5.'])
  }
  expect(new Set(keys).size).toBe(2)
})

test('an idempotent call keeps its key through a pause, and may run again', async () => {
  const early = { triggerFields: ['amount'], when: () => true }
  const { tool, keys } = payTool({ idempotent: true, early })
  const { turn, server, ended, agent, run } = await start(CHAT, { tools: [tool] })
  turn.call('pay', '{"amount":5}')
  await until(() => keys.length)
  turn.finish()
  for (let click = 0; click < 2; click++) {
    void run(await approved(agent, await ended))
    await server.done()
  }
  expect(keys).toEqual([keys[0], keys[0], keys[0]])
})

test('an approved call behind a late question is not told that it lacked approval', async () => {
  const { tool } = cappedTool()
  const tools = [tool, payTool({ name: 'tip' }).tool]
  const { turn, server, ended, run } = await start(CHAT, { tools })
  const [tip, pay] = ['{"amount":1}', '{"amount":90}']
  turn.call('tip', tip).call('pay', pay).call('pay', pay).call('tip', tip).finish()
  const first = await ended
  for (const item of first.interruptions) if (item.name === 'tip') first.state.approve(item)
  const { state, interruptions } = await run(first.state)
  for (const item of interruptions) state.approve(item)
  void run(state)
  expect((await server.done()).filter((result) => !result.startsWith('Paid'))).toEqual([
    expect.stringContaining('awaits approval'),
  ])
})

test('under a plain Runner, the rule is asked again before the second payment', async () => {
  const { tool, paid } = cappedTool()
  const server = await manualServer('chat')
  const ended = finished(
    new Runner(),
    new Agent({ name: 'a', model: server.model, tools: [tool] }),
    'go',
  )
  const first = await server.next()
  first.call('pay', '{"amount":90}').call('pay', '{"amount":90}').finish()
  const second = await server.next()
  expect(second.results).toEqual(['Paid 90.', expect.stringContaining('Call it again')])
  second.call('pay', '{"amount":90}').finish()
  expect([(await ended).interruptions.length, paid]).toEqual([1, [90]])
})

describe('inside asTool', () => {
  async function nested(tool, runner = new ForerunRunner()) {
    const [outer, inner] = [await manualServer('chat'), await manualServer('chat')]
    const helper = new Agent({ name: 'helper', model: inner.model, tools: [tool] })
    const asTool = helper.asTool({ parameters: z.object({ input: z.string() }) })
    const agent = new Agent({ name: 'main', model: outer.model, tools: [asTool] })
    const run = (input) => finished(runner, agent, input)
    return { outer, inner, agent, run, ended: run('go'), turn: await outer.next() }
  }

  test('the person is asked, and their approval counts once', async () => {
    const { tool, paid } = payTool()
    const { outer, inner, agent, run, ended, turn } = await nested(tool)
    turn.call('helper', '{"input":"pay"}').finish()
    const asked = await inner.next()
    asked.call('pay', '{"amount":5}').finish()
    for (const told of ['Paid 5.', 'did not run again']) {
      void run(await approved(agent, await ended))
      expect(await inner.done()).toEqual([expect.stringContaining(told)])
      await outer.done()
    }
    expect(paid).toEqual([5])
  })

  test.each([ForerunRunner, Runner])(
    'sequential calls of two agents never overlap: %o',
    async (Kind) => {
      const held = gate()
      const log = []
      async function execute({ amount }) {
        log.push(`start ${amount}`)
        await held.opened
        log.push(`end ${amount}`)
      }
      const { tool } = payTool({ needsApproval: false, sequential: true, execute })
      const { outer, inner, agent, turn } = await nested(tool, new Kind())
      const invoked = []
      const invoke = tool.invoke
      tool.invoke = (...args) => (invoked.push(agent), invoke(...args))
      turn.call('helper', '{"input":"a"}').call('helper', '{"input":"b"}').finish()
      const [one, two] = [await inner.next(), await inner.next()]
      one.call('pay', '{"amount":1}').finish()
      await until(() => log.length)
      two.call('pay', '{"amount":2}').finish()
      // Under a ForerunRunner the second call waits before it is invoked, so nothing marks the moment.
      await (Kind === Runner
        ? until(() => invoked.length === 2)
        : new Promise((r) => setTimeout(r, 100)))
      held.open()
      await Promise.all([inner.done(), inner.done(), outer.done()])
      expect(log).toEqual(['start 1', 'end 1', 'start 2', 'end 2'])
    },
  )
})

test('a sequential call whose invoke is wrapped does not wait for itself', async () => {
  const { tool } = payTool({ needsApproval: false, sequential: true })
  const invoke = tool.invoke
  tool.invoke = (context, _, details) => invoke(context, '{"amount":1}', details)
  const { turn, server } = await start(CHAT, { tools: [tool] })
  turn.call('pay', '{"amount":9}').finish()
  expect(await server.done()).toEqual(['Paid 1.'])
})

test('a timeout says that the call may have had an effect', async () => {
  const { tool } = searchTool({ timeoutMs: 5, execute: () => new Promise(() => {}) })
  const { turn, server } = await start(CHAT, { tools: [tool] })
  turn.call('search', '{"query":"a"}').finish()
  expect(await server.done()).toEqual([expect.stringContaining('may have had an effect')])
})

test.each([{}, { previousResponseId: 'resp_0' }])(
  'a call that fails three times is told so: %j',
  async (options) => {
    const { tool } = searchTool({ execute: () => Promise.reject(new Error('down')) })
    const run = await start({ api: 'responses', stream: false }, { tools: [tool] }, { options })
    const notes = []
    for (let { turn } = run; notes.length < 3;) {
      turn.call('search', '{"query":"a"}').finish()
      turn = await run.server.next()
      notes.push(turn.results.at(-1).includes('3 times in a row'))
    }
    expect(notes).toEqual([false, false, true])
  },
)

test("a spread event holds neither the context nor the model's key", async () => {
  const options = { context: { key: 'sk-secret' } }
  const { turn, server, events } = await start(CHAT, { tools: [searchTool().tool] }, { options })
  turn.call('search', '{"query":"a"}').finish()
  await server.done()
  const json = JSON.stringify(events.map((event) => ({ ...event })))
  expect(json).toContain('hits for a')
  expect(json).not.toMatch(/sk-secret|unused/)
})

test.each([
  [false, [{ step: 1 }], 'An output guardrail refused the result.'],
  [true, [{ step: 1 }, { card: '4111' }], 'Card 4111'],
])(
  'output guardrails and progress, streamUnchecked: %s',
  async (streamUnchecked, progress, content) => {
    const noCards = {
      name: 'no cards',
      run: async ({ output }) => ({
        behavior: output.includes('4111')
          ? { type: 'rejectContent', message: 'Hidden.' }
          : { type: 'allow' },
      }),
    }
    async function* execute() {
      yield* [{ step: 1 }, { card: '4111' }]
      return 'Card 4111'
    }
    const { tool } = searchTool({ execute }, { outputGuardrails: [noCards], streamUnchecked })
    const { turn, server, agent, events } = await start(CHAT, { tools: [tool] })
    const seen = []
    agent.on('agent_tool_progress', (_context, _tool, { data }) => seen.push(data))
    turn.call('search', '{"query":"a"}').finish()
    expect(await server.done()).toEqual(['Hidden.'])
    expect([seen, events.at(-1).content]).toEqual([progress, content])
    expect(JSON.stringify(events).includes('4111')).toBe(streamUnchecked)
  },
)

describe('an agent of the runner, as a tool', () => {
  function helperWith(tool) {
    const model = scriptedModel(({ messages }) =>
      messages.length === 1
        ? { toolCalls: [{ toolName: 'pay', args: { amount: Number(messages[0].content) } }] }
        : messages.at(-1).content,
    )
    return { model, agent: defineAgent({ name: 'helper', model, tools: [tool] }) }
  }

  test.each([
    [undefined, [], /call of "pay" did not run: it needs approval/],
    [() => true, [5], /^Paid 5\.$/],
  ])('ends with an answer if a call needs approval, approve: %s', async (approve, sums, told) => {
    const { defined, paid } = payTool()
    const helper = agentAsTool(helperWith(defined).agent, { name: 'helper', approve })
    const { turn, server, events } = await start(CHAT, { tools: [forerunTool(helper)] })
    turn.call('helper', '{"input":"5"}').finish()
    expect(await server.done()).toEqual([expect.stringMatching(told)])
    expect([paid, events.at(-1).status]).toEqual([sums, 'ok'])
  })

  test('never overlaps with another in a sequential call', async () => {
    const held = gate()
    const log = []
    async function execute({ amount }) {
      log.push(`start ${amount}`)
      await held.opened
      log.push(`end ${amount}`)
    }
    const { defined } = payTool({ needsApproval: false, sequential: true, execute })
    const { agent, model } = helperWith(defined)
    const helper = agentAsTool(agent, { name: 'helper' })
    const { turn, server } = await start(CHAT, { tools: [forerunTool(helper)] })
    turn.call('helper', '{"input":"1"}').call('helper', '{"input":"2"}').finish()
    // The inner runs need no timer, so by the next check both have got as far as they can.
    await until(() => model.requests.length === 2)
    await until(() => log.length)
    held.open()
    await server.done()
    expect(log).toEqual(['start 1', 'end 1', 'start 2', 'end 2'])
  })
})

test('expect and defer do nothing', async () => {
  const guess = vi.fn(() => 'hits for a')
  const { turn, server } = await start(CHAT, {
    tools: [searchTool({ expect: guess, defer: true }).tool],
  })
  expect(turn.body.tools.map((tool) => tool.function.name)).toEqual(['search'])
  turn.call('search', '{"query":"a"}').finish()
  expect(await server.done()).toEqual(['hits for a'])
  expect(guess).not.toHaveBeenCalled()
})
