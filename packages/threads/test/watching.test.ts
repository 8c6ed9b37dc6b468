import { agentAsTool, fallbackModel, ModelError } from '@forerun/runner'
import { describe, expect, test, vi } from 'vitest'
import {
  agentOf,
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

const textOf = (events) =>
  events
    .filter((e) => e.type === 'text-delta' && !e.parentCallId)
    .map(({ delta }) => delta)
    .join('')

describe.each(stores)('on %s', (_, newStore) => {
  describe.each(['the same process', 'another process'])('a watcher in %s', (where) => {
    async function setUp(agent) {
      const store = await newStore()
      const { thread } = processOn(store, agent)
      return {
        store,
        thread,
        viewed: where === 'the same process' ? thread : processOn(store, agent).thread,
      }
    }

    test('gets a whole run as plain JSON, in order', async () => {
      const go = gate()
      const work = tool('work', async (_, ctx) => (await ctx.sendProgress({ done: 1 }), go.opened))
      const { thread, viewed } = await setUp(agentOf([work]))
      const { until, events } = watching(viewed)
      expect(await until('snapshot')).toMatchObject({ status: 'idle', messages: [], calls: [] })
      await thread.send('use work')
      expect(await until('tool-progress')).toMatchObject({
        callId: 'work',
        toolName: 'work',
        data: { done: 1 },
      })
      go.open({ rows: 2 })
      expect(await until('idle')).toMatchObject({ lastRun: { status: 'completed' } })

      const ofCall = events.filter(({ callId }) => callId).map(({ type }) => type)
      expect(ofCall).toEqual([
        'tool-call-start',
        'tool-call-delta',
        'tool-start',
        'tool-progress',
        'tool-end',
      ])
      expect(events.find(({ type }) => type === 'tool-end')).toMatchObject({
        status: 'ok',
        result: { rows: 2 },
      })
      const { messages } = await thread.read()
      expect(events.filter(({ type }) => type === 'message').map(({ message }) => message)).toEqual(
        messages,
      )
      expect([textOf(events), events[1].status]).toEqual([messages.at(-1).content, 'running'])
      expect(JSON.parse(JSON.stringify(events))).toEqual(events)
    })

    test('that comes late finds the text, the arguments and the latest progress so far', async () => {
      const [reported, go] = [gate(), gate()]
      const early = async (_, ctx) => {
        for (const step of [1, 2]) await ctx.sendProgress(step)
        reported.open()
        return 'Found.'
      }
      const turn = [
        text('Looking. '),
        { type: 'tool-call-start', callId: 'c', toolName: 'find' },
        { type: 'tool-call-delta', callId: 'c', delta: '{"n":1,' },
        () => go.opened,
        { type: 'tool-call-delta', callId: 'c', delta: '"x":2}' },
        { type: 'finish', reason: 'tool-calls' },
      ]
      const find = tool('find', early, { early: { triggerFields: ['n'] } })
      const { store, thread, viewed } = await setUp(
        agentOf([find], { script: (last) => (last === 'Go' ? turn : undefined) }),
      )
      await thread.send('Go')
      await reported.opened
      const { until, events } = watching(viewed)
      expect(await until('snapshot')).toMatchObject({
        status: 'running',
        reply: {
          text: 'Looking. ',
          calls: [{ callId: 'c', toolName: 'find', argsText: '{"n":1,' }],
        },
        calls: [{ callId: 'c', attempt: 1, progress: 2 }],
      })
      go.open()
      await until('idle')
      expect(textOf(events)).toBe('Got: Found.')
      expect((await store.read(KEY, [{ from: 'live', to: 'livf' }])).items).toEqual([])
    })

    test('that is slow holds up nobody, and skips to the latest progress', async () => {
      const [sent, go] = [gate(), gate()]
      const count = tool('count', async (_, ctx) => {
        for (let done = 1; done <= 5000; done++) await ctx.sendProgress(done)
        sent.open()
        return go.opened
      })
      const { thread, viewed } = await setUp(agentOf([count]))
      const { until, events } = watching(viewed)
      await until('snapshot')
      await thread.send('use count')
      await sent.opened
      await until(({ data }) => data === 5000)
      expect(events.length).toBeLessThan(15)
      go.open('Counted.')
    })

    test('is told to drop a reply that broke off', async () => {
      const seen = gate()
      const broken = new ModelError('model_stream_cut', 'Cut.', { retryable: true })
      const script = vi.fn().mockReturnValueOnce([text('Half'), () => seen.opened, broken])
      const { thread, viewed } = await setUp(agentOf([], { script }))
      const { until, events } = watching(viewed)
      await until('snapshot')
      await thread.send('Hi')
      const { messageId } = await until('text-delta')
      seen.open()
      expect(await until('reply-discard')).toMatchObject({ messageId })
      const from = events.length
      await until('idle')
      expect(textOf(events.slice(from))).toBe('Got: Hi')
    })

    test('sees a background call and an inner agent to their ends', async () => {
      const [dug, built] = [gate(), gate()]
      const dig = tool('dig', async (_, ctx) => (await ctx.sendProgress('deep'), dug.opened))
      const miner = agentAsTool(agentOf([dig], { name: 'miner' }), { name: 'miner' })
      const toolCalls = [
        { toolName: 'build', callId: 'b' },
        { toolName: 'miner', callId: 'm', args: { input: 'use dig' } },
      ]
      const tools = [tool('build', () => built.opened, { background: true }), miner]
      const { thread, viewed } = await setUp(
        agentOf(tools, { script: (last) => (last === 'Go' ? { toolCalls } : 'Ok.') }),
      )
      const { until, events } = watching(viewed)
      await until('snapshot')
      await thread.send('Go')
      expect(await until('tool-progress')).toMatchObject({
        callId: 'm/dig',
        parentCallId: 'm',
        data: 'deep',
      })
      dug.open('gold')
      expect(await until('tool-background')).toMatchObject({ callId: 'b' })
      built.open('Built.')
      await until('idle')
      const ends = events.filter(({ type }) => type === 'tool-end')
      expect(ends.map(({ callId, toolName }) => `${callId} ${toolName}`)).toEqual([
        'm/dig dig',
        'm miner',
        'b build',
      ])
    })

    test('may leave at any time, which stops nothing', async () => {
      const go = gate()
      const { thread, viewed } = await setUp(agentOf([tool('slow', () => go.opened)]))
      await thread.send('use slow')
      const [left, controller] = [viewed.watch(), new AbortController()]
      const aborted = viewed.watch({ signal: controller.signal })
      await Promise.all([left.next(), aborted.next()])
      controller.abort()
      await left.return()
      expect([(await left.next()).done, (await aborted.next()).done]).toEqual([true, true])
      go.open('Slept.')
      expect((await viewed.settled()).lastRun.output).toBe('Got: Slept.')
    })

    test('gets prose beside a call once it has passed, while the call runs', async () => {
      const script = () => ({ text: 'One moment.', toolCalls: [{ toolName: 'hang' }] })
      const { thread, viewed } = await setUp(
        agentOf([tool('hang', never)], { script, guardrails: { output: [() => undefined] } }),
      )
      const { until, events } = watching(viewed)
      await until('snapshot')
      await thread.send('Hi')
      await until(({ message }) => message?.content === 'One moment.')
      expect(textOf(events)).toBe('One moment.')
    })

    test('gets the end of a call again when a check takes back the text beside it', async () => {
      const verdict = gate()
      const script = (said) =>
        said === 'Hi' ? { text: 'Secret.', toolCalls: [{ toolName: 'look' }] } : undefined
      const check = ({ isAnswer }) => (isAnswer ? undefined : verdict.opened)
      const guardrails = { output: [check], streamUnchecked: true }
      const { thread, viewed } = await setUp(agentOf([tool('look')], { script, guardrails }))
      const { until, events } = watching(viewed)
      await until('snapshot')
      await thread.send('Hi')
      await until(({ message }) => message?.role === 'tool')
      verdict.open({ reason: 'It is secret.' })
      await until('idle')
      const types = events.map(({ type }) => type)
      const afresh = types.slice(types.indexOf('reply-discard'))
      expect(afresh.filter((type) => /^tool-(call-start|end)/.test(type))).toEqual([
        'tool-call-start',
        'tool-end',
      ])
    })

    test('gets a new snapshot when the thread is deleted', async () => {
      const { thread, viewed } = await setUp(agentOf())
      await say(thread, 'Hi')
      const { until } = watching(viewed)
      expect((await until('snapshot')).messages).toHaveLength(2)
      await thread.delete()
      expect((await until('snapshot')).messages).toEqual([])
    })
  })

  test('a watcher elsewhere gets no call of a try that broke off, once the next is stored', async () => {
    const store = await newStore()
    const broke = gate()
    const busy = new ModelError('model_stream_failed', 'Busy.', { retryable: true })
    const start = { type: 'tool-call-start', callId: 'lost', toolName: 'work' }
    const tries = [
      [start, { type: 'tool-call-delta', callId: 'lost', delta: '{}' }, () => broke.opened, busy],
    ]
    const work = tool('work', never, { early: true })
    const { model } = agentOf([], { script: () => tries.shift() })
    const agent = agentOf([work, tool('hang', never)], {
      model: fallbackModel([model, agentOf().model]),
    })
    // What is live stays as it was, as it does until the next write of it.
    let isStale = false
    const write = (key, change) =>
      store.write(
        key,
        isStale
          ? {
              ...change,
              remove: [],
              put: change.put.filter(({ name }) => !name.startsWith('live')),
            }
          : change,
      )
    const { thread } = processOn({ ...store, write }, agent)
    const { until, events } = watching(processOn(store, agent).thread)
    await until('snapshot')
    await thread.send('use hang')
    await until('tool-start')
    isStale = true
    broke.open()
    await until('reply-discard')
    const from = events.length
    await until('message')
    await thread.stop()
    await until('idle')
    expect(events.slice(from).filter(({ callId }) => callId === 'lost')).toEqual([])
  })

  test('without notices, polling finds the same', async () => {
    const store = { ...(await newStore()), subscribe: undefined }
    const work = tool('work', async (_, ctx) => (await ctx.sendProgress(1), never()))
    const [a, b] = [0, 1].map(() => processOn(store, agentOf([work])))
    const { until } = watching(b.thread)
    await until('snapshot')
    await a.thread.send('use work')
    await until('tool-progress')
    await b.thread.stop()
    expect(await until('tool-end')).toMatchObject({ status: 'aborted' })
  })
})
