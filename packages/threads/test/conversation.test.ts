import { defineAgent, ModelError } from '@forerun/runner'
import { checkStore } from '@forerun/threads/testing'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import {
  agentOf,
  calls,
  contents,
  gate,
  KEY,
  never,
  processOn,
  say,
  stores,
  text,
  tool,
  watching,
} from './support.js'

describe.each(stores)('on %s', (_, newStore) => {
  test('the store keeps its promises, and the check notices one that does not', async () => {
    const store = await newStore()
    await checkStore(store)
    const careless = {
      ...store,
      write: async (key, change) => (await store.write(key, change), true),
    }
    await expect(checkStore(careless)).rejects.toThrow('expects another version')
  })

  test('a conversation goes on from any process, with its context made there', async () => {
    const store = await newStore()
    const agent = agentOf([tool('who', (_, { context }) => ({ user: context.user }))])
    const context = ({ userId }) => ({ user: userId, secret: 'TOKEN' })
    const [a, b] = [0, 1].map(() => processOn(store, agent, { context }))
    expect(await a.thread.read()).toMatchObject({ status: 'idle', messages: [], pending: [] })
    await say(a.thread, 'Hi', { id: 'm1' })
    const state = await say(b.thread, 'use who')
    expect(contents(state)).toEqual([
      'Hi',
      'Got: Hi',
      'use who',
      '',
      '{"user":"ann"}',
      'Got: {"user":"ann"}',
    ])
    expect(state).toMatchObject({
      status: 'idle',
      lastRun: { status: 'completed', output: 'Got: {"user":"ann"}' },
    })
    expect([state.details[0], state.details[4]]).toMatchObject([
      { id: 'm1' },
      { status: 'ok', result: { user: 'ann' }, callMessageId: state.details[3].id },
    ])
    expect(agent.model.requests.at(-1).messages).toEqual(state.messages.slice(0, -1))
    expect(await a.thread.read()).toEqual(state)
    const { head, items } = await store.read(KEY, [{ from: '', to: '~' }])
    expect(head + JSON.stringify(items)).not.toMatch(/TOKEN|journal/)
  })

  test('an id counts once, also when two processes get it at once', async () => {
    const store = await newStore()
    const [a, b] = [0, 1].map(() => processOn(store, agentOf()))
    const sent = await Promise.all([a, b, a, b].map(({ thread }) => thread.send('Hi', { id: 'x' })))
    expect(sent.filter(Boolean)).toHaveLength(1)
    expect(contents(await b.thread.settled())).toEqual(['Hi', 'Got: Hi'])
    expect(await a.thread.send('Hi', { id: 'x' })).toBe(false)
  })

  test('messages during a run steer it, in order, and disturb no call', async () => {
    const [started, go] = [gate(), gate()]
    const slow = vi.fn(() => (started.open(), go.opened))
    const store = await newStore()
    const [a, b] = [0, 1].map(() => processOn(store, agentOf([tool('slow', slow)])))
    await a.thread.send('use slow')
    await started.opened
    await Promise.all(['one', 'two'].map((id) => b.thread.send(id, { id })))
    const during = await a.thread.read()
    expect([contents(during).slice(-2), during.details.at(-1)]).toEqual([
      ['one', 'two'],
      { id: 'two', queued: true },
    ])
    go.open('Slept.')
    const after = await b.thread.settled()
    expect(contents(after)).toEqual(['use slow', '', 'Slept.', 'one', 'two', 'Got: two'])
    expect([after.details[3], slow.mock.calls.length]).toEqual([{ id: 'one' }, 1])
  })

  test('users are kept apart, and each lists and deletes their own', async () => {
    const { threads, thread } = processOn(await newStore(), agentOf())
    await say(thread, '  Where is\nmy order? ')
    await say(threads.open({ ...KEY, threadId: 't2' }), 'Second')
    expect((await threads.open({ ...KEY, userId: 'bob' }).read()).messages).toEqual([])
    expect(await threads.list({ userId: 'bob' })).toEqual([])
    expect((await threads.list(KEY)).map(({ title }) => title).sort()).toEqual([
      'Second',
      'Where is my order?',
    ])
    await thread.delete()
    expect(await threads.list(KEY)).toMatchObject([{ threadId: 't2', status: 'idle' }])
    expect(contents(await say(thread, 'Anew'))).toEqual(['Anew', 'Got: Anew'])
  })

  test('deleting a thread aborts its run, which writes nothing more', async () => {
    const [started, aborted] = [gate(), gate()]
    const hang = tool(
      'hang',
      (_, { signal }) => (signal.addEventListener('abort', aborted.open), started.open(), never()),
    )
    const store = await newStore()
    const [a, b] = [0, 1].map(() => processOn(store, agentOf([hang])))
    await a.thread.send('use hang')
    await started.opened
    await b.thread.delete()
    await aborted.opened
    await a.threads.close()
    expect([await store.read(KEY, []), a.errors]).toEqual([undefined, []])
  })

  test('a stop from elsewhere keeps the text so far and the messages that waited', async () => {
    const script = (last) => (last === 'Write' ? [text('Once upon'), never] : undefined)
    const store = await newStore()
    const [a, b] = [0, 1].map(() => processOn(store, agentOf([], { script })))
    const watcher = watching(a.thread)
    await watcher.until('snapshot')
    await a.thread.send('Write')
    await watcher.until('text-delta')
    await b.thread.send('Shorter')
    await b.thread.stop()
    const state = await b.thread.read()
    expect(state).toMatchObject({
      status: 'idle',
      lastRun: { status: 'stopped' },
      usage: { incomplete: 1 },
    })
    expect(contents(state)).toEqual(['Write', 'Once upon', 'Shorter'])
    expect((await say(b.thread, 'Go on')).lastRun.output).toBe('Got: Go on')
    expect([...a.errors, ...b.errors]).toEqual([])
  })

  test('a stopped call gets a result, also one in the background', async () => {
    const started = gate()
    const tools = [
      tool('job', never, { background: true }),
      tool('hang', () => (started.open(), never())),
    ]
    const script = (last) => (/still running/.test(last) ? calls('hang') : undefined)
    const { thread } = processOn(await newStore(), agentOf(tools, { script }))
    await thread.send('use job')
    await started.opened
    await thread.stop()
    const { messages, details } = await thread.read()
    expect(messages.filter(({ isError }) => isError).map((m) => m.resultOf ?? m.callId)).toEqual([
      'hang',
      'job',
    ])
    expect(details.at(-1)).toMatchObject({ status: 'aborted', callMessageId: details[1].id })
    expect((await say(thread, 'Hi')).lastRun.status).toBe('completed')
  })

  test('a failed run is reported, and leaves a thread that goes on', async () => {
    const down = new ModelError('model_http', 'No quota.', { status: 402 })
    const agent = agentOf([], { script: (last) => (last === 'Hi' ? [down] : undefined) })
    const context = vi.fn().mockRejectedValueOnce(new Error('no user'))
    const { thread, errors } = processOn(await newStore(), agent, { context })
    expect((await say(thread, 'Hello')).lastRun.error).toEqual({
      code: 'callback_failed',
      message: 'context threw: no user',
    })
    expect((await say(thread, 'Hi')).lastRun).toEqual({
      status: 'failed',
      error: { code: 'model_http', message: 'No quota.' },
    })
    expect(contents(await say(thread, 'Again'))).toEqual(['Hello', 'Hi', 'Again', 'Got: Again'])
    expect(errors).toHaveLength(2)
  })

  test("the agent in charge stays in charge, under the first agent's checks", async () => {
    const noCard = ({ input, output }) =>
      /4111/.test(input ?? output) ? { reason: 'A card.' } : undefined
    const billing = agentOf([], {
      name: 'billing',
      script: (last) => (last === 'Card?' ? 'It is 4111.' : 'Billing here.'),
    })
    const triage = agentOf([], {
      handoffs: [billing],
      guardrails: { input: [noCard], output: [noCard] },
    })
    const { thread, threads } = processOn(await newStore(), triage)
    const watcher = watching(thread)
    await watcher.until('snapshot')
    expect(await say(thread, 'My card is 4111')).toMatchObject({
      messages: [],
      lastRun: { refusal: { reason: 'A card.' } },
    })
    await say(thread, 'use transfer_to_billing')
    expect(await say(thread, 'Hi')).toMatchObject({
      agent: 'billing',
      lastRun: { output: 'Billing here.' },
    })
    expect((await say(thread, 'It was 4111')).lastRun.status).toBe('refused')
    const state = await say(thread, 'Card?')
    expect([state.lastRun.status, contents(state).at(-1)]).toEqual(['refused', 'Card?'])
    await watcher.until(
      ({ lastRun }) =>
        lastRun?.status === 'refused' && watcher.events.some((e) => e.message?.content === 'Card?'),
    )
    const answers = watcher.events.filter(({ message }) => message?.role !== 'user')
    expect(
      JSON.stringify([state, await threads.list(KEY), billing.model.requests, answers]),
    ).not.toContain('4111')
  })

  test('a message whose check threw is checked by the next run', async () => {
    const check = vi.fn(({ input }) => (/4111/.test(input) ? { reason: 'A card.' } : undefined))
    check.mockRejectedValueOnce(new Error('down'))
    const agent = agentOf([], { guardrails: { input: [check] } })
    const { thread } = processOn(await newStore(), agent)
    expect((await say(thread, '4111')).lastRun.status).toBe('failed')
    expect((await say(thread, 'Hello?')).lastRun.status).toBe('refused')
    expect(agent.model.requests).toEqual([])
  })

  test('it keeps every message when the model has only a summary', async () => {
    const prepareTurn = ({ messages }) =>
      messages.length < 5
        ? undefined
        : { history: [{ role: 'user', content: 'Summary' }, messages.at(-1)] }
    const agent = agentOf()
    const store = await newStore()
    const { thread } = processOn(store, agent, { prepareTurn })
    for (const word of ['a', 'b', 'c']) await say(thread, word)
    const state = await say(processOn(store, agent).thread, 'd')
    expect(contents(state)).toEqual(['a', 'b', 'c', 'd'].flatMap((word) => [word, `Got: ${word}`]))
    expect(contents(agent.model.requests.at(-1))).toEqual(['Summary', 'c', 'Got: c', 'd'])
  })

  test('it may have a budget of its own, over all its runs', async () => {
    const usage = { inputTokens: 40, outputTokens: 10 }
    const agent = agentOf([], { script: () => ({ text: 'Yes.', usage }) })
    const { thread } = processOn(await newStore(), agent, { maxThreadTokens: 100 })
    for (const word of ['a', 'b']) await say(thread, word)
    expect(await say(thread, 'c')).toMatchObject({
      usage: { inputTokens: 80, outputTokens: 20 },
      usageByModel: [{ modelId: 'scripted', usage: { inputTokens: 80 } }],
      lastRun: { error: { code: 'limit_exceeded' } },
    })
  })

  test('a structured answer is the output, and a NUL or half an emoji is stored', async () => {
    const odd = tool('odd', () => ({ b: 'a\0b', a: '\ud83d' }))
    const script = (last) => (last.startsWith('{') ? '{"n":"\\u0000"}' : undefined)
    const agent = agentOf([odd], { script, output: z.object({ n: z.string() }) })
    const { thread } = processOn(await newStore(), agent)
    const { details, lastRun } = await say(thread, 'use odd')
    expect([JSON.stringify(details[2].result), lastRun.output]).toEqual([
      '{"b":"a\\u0000b","a":"\\ud83d"}',
      { n: '\0' },
    ])
  })

  test('an empty thread takes in a history from elsewhere', async () => {
    const agent = agentOf([tool('a')])
    const { thread, threads } = processOn(await newStore(), agent)
    const { messages } = await say(threads.open({ ...KEY, threadId: 'old' }), 'use a')
    expect([await thread.import(messages), await thread.import(messages)]).toEqual([true, false])
    const state = await say(thread, 'Hi')
    expect(state.messages.slice(0, -2)).toEqual(messages)
    expect(state.details[2]).toMatchObject({ status: 'ok', callMessageId: state.details[1].id })
    await expect(thread.import(messages.slice(0, 2))).rejects.toThrow('has no result')
  })

  test('a thread whose agent is gone goes back to the first', async () => {
    const store = await newStore()
    const before = agentOf([], { handoffs: [agentOf([], { name: 'old' })] })
    await say(processOn(store, before).thread, 'use transfer_to_old')
    const now = defineAgent({ ...before, handoffs: [] })
    expect(await say(processOn(store, now).thread, 'Hi')).toMatchObject({
      agent: 'main',
      lastRun: { output: 'Got: Hi' },
    })
  })
})
