import { agentAsTool } from '@forerun/runner'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import {
  agentOf,
  calls,
  contents,
  gate,
  KEY,
  processOn,
  say,
  stores,
  tool,
  watching,
} from './support.js'

describe.each(stores)('on %s', (_, newStore) => {
  async function setUp(others = [], payOptions = {}, script = undefined) {
    const paid = vi.fn(({ n }) => `Paid ${n ?? 'it'}.`)
    const agent = agentOf([tool('pay', paid, { needsApproval: true, ...payOptions }), ...others], {
      script,
    })
    const store = await newStore()
    const [a, b] = [0, 1].map(() => processOn(store, agent))
    return { paid, store, agent, a, b }
  }

  test('a thread that waits holds no process, and of four clicks one counts', async () => {
    const { paid, store, agent, a, b } = await setUp()
    const state = await say(a.thread, 'use pay')
    expect(state).toMatchObject({
      status: 'waiting',
      pending: [{ callId: 'pay', toolName: 'pay', args: {} }],
    })
    expect(contents(state)).toEqual(['use pay', ''])
    await a.threads.close()
    expect(await store.expired('main', 10)).toEqual([])

    const c = processOn(store, agent)
    const counted = await Promise.all([b, c, b, c].map(({ thread }) => thread.decide('pay', true)))
    expect(counted.filter(Boolean)).toHaveLength(1)
    expect((await b.thread.settled()).lastRun.output).toBe('Got: Paid it.')
    expect([await c.thread.decide('pay', false), paid.mock.calls.length]).toEqual([false, 1])
  })

  test.each([
    ['in the background', { background: true }],
    ['of the same turn', {}],
  ])('a question and its answer count at once, while a call %s runs', async (_, options) => {
    const go = gate()
    const { a, b } = await setUp([tool('slow', () => go.opened, options)])
    const watcher = watching(b.thread)
    await watcher.until('snapshot')
    await a.thread.send('use slow pay')
    await watcher.until('pending')
    expect(await b.thread.read()).toMatchObject({ status: 'running', pending: [{ callId: 'pay' }] })
    expect(await b.thread.decide('pay', true)).toBe(true)
    expect(await watcher.until('tool-end')).toMatchObject({ callId: 'pay', status: 'ok' })
    go.open('Slept.')
    expect((await b.thread.settled()).lastRun.status).toBe('completed')
  })

  test('a new message denies what waits, and is answered', async () => {
    const { paid, a, b } = await setUp()
    await say(a.thread, 'use pay')
    const state = await say(b.thread, 'Never mind')
    expect(contents(state).slice(2)).toEqual([
      expect.stringMatching(/denied.*new message/),
      'Never mind',
      'Got: Never mind',
    ])
    expect([state.pending, await a.thread.decide('pay', true), paid.mock.calls]).toEqual([
      [],
      false,
      [],
    ])
  })

  test('a message that came while the call was being written denies it too', async () => {
    const [asked, go] = [gate(), gate()]
    const turn = [
      asked.open,
      () => go.opened,
      { type: 'tool-call-start', callId: 'pay', toolName: 'pay' },
      { type: 'finish', reason: 'tool-calls' },
    ]
    const { a } = await setUp([], {}, (last) => (last === 'Pay' ? turn : undefined))
    await a.thread.send('Pay')
    await asked.opened
    await a.thread.send("Don't")
    go.open()
    expect((await a.thread.settled()).lastRun.output).toBe("Got: Don't")
  })

  test('a stop ends the wait, and tells the model that the call did not run', async () => {
    const { a, b } = await setUp()
    await say(a.thread, 'use pay')
    await b.thread.stop()
    const state = await a.thread.read()
    expect(state).toMatchObject({ status: 'idle', pending: [], lastRun: { status: 'stopped' } })
    expect(contents(state).at(-1)).toBe('The call did not run: the user stopped the run.')
  })

  test('a bad decision is refused by name, and the question stays open', async () => {
    const { a, b } = await setUp()
    await say(a.thread, 'use pay')
    await expect(b.thread.decide('nope', true)).rejects.toThrow('no call "nope"')
    for (const decision of ['yes', undefined, { approved: true, reason: 'x' }]) {
      await expect(b.thread.decide('pay', decision)).rejects.toThrow('must be true, false')
    }
    await expect(b.thread.decide('pay', { args: { n: 'many' } })).rejects.toThrow(
      'do not fit the schema',
    )
    expect(await b.thread.decide('pay', true, { questionId: 'another' })).toBe(false)
    expect(await b.thread.decide('pay', { args: { n: 3 } })).toBe(true)
    expect((await a.thread.settled()).lastRun.output).toMatch(/Paid 3\.$/)
  })

  test('arguments that have changed since the question are asked about again', async () => {
    let price = 5
    const { paid, a } = await setUp([], {
      schema: z.object({ n: z.number().default(() => price) }),
    })
    const [first] = (await say(a.thread, 'use pay')).pending
    price = 5000
    await a.thread.decide('pay', true)
    const [second] = (await a.thread.settled()).pending
    expect([first.args, second.args, paid.mock.calls]).toEqual([{ n: 5 }, { n: 5000 }, []])
    expect(await a.thread.decide('pay', true, first)).toBe(false)
    await a.thread.decide('pay', true, second)
    expect((await a.thread.settled()).lastRun.output).toBe('Got: Paid 5000.')
  })

  test('two questions are answered one by one, and the other keeps its id and its diff', async () => {
    const stage = async (_, ctx) => (
      await ctx.sendProgress({ diff: '+1' }),
      await ctx.confirmed(),
      'Edited.'
    )
    const edit = tool('edit', stage, {
      needsApproval: true,
      early: { triggerFields: [], when: () => true },
    })
    const { a, b } = await setUp([edit])
    const { pending } = await say(a.thread, 'use edit pay')
    const staged = pending.find(({ callId }) => callId === 'edit')
    expect([pending.length, staged.progress]).toEqual([2, { diff: '+1' }])
    await b.thread.decide('pay', { reason: 'Too dear.' })
    expect((await a.thread.settled()).pending).toEqual([staged])
    await a.thread.decide('edit', true)
    expect(contents(await b.thread.settled()).slice(2, 4)).toEqual([
      'Edited.',
      expect.stringMatching(/Too dear/),
    ])
  })

  test.each([false, true])(
    "an inner agent's call is asked about (background: %s)",
    async (background) => {
      const paid = vi.fn(() => 'Paid.')
      const inner = agentOf([tool('pay', paid, { needsApproval: true })], { name: 'inner' })
      const delegate = {
        toolCalls: [{ toolName: 'clerk', callId: 'clerk', args: { input: 'use pay' } }],
      }
      const script = (last) =>
        last === 'Go' ? delegate : /still running/.test(last) ? calls('wait') : undefined
      const store = await newStore()
      const agent = agentOf([agentAsTool(inner, { name: 'clerk', background })], { script })
      const [a, b] = [0, 1].map(() => processOn(store, agent))
      const { status, pending, details } = await say(a.thread, 'Go')
      expect([status, pending]).toMatchObject([
        'waiting',
        [{ callId: 'clerk/pay', parentCallId: 'clerk', messageId: details[1].id }],
      ])
      await b.thread.decide('clerk/pay', true)
      expect((await b.thread.settled()).lastRun.output).toMatch(/Got: Paid\.$/)
      expect([paid.mock.calls.length, await a.thread.decide('clerk/pay', true)]).toEqual([1, false])
    },
  )

  test("the app's own approve is asked first", async () => {
    const { store, agent } = await setUp([tool('ship', undefined, { needsApproval: true })])
    const approve = ({ toolName }) => (toolName === 'ship' ? true : undefined)
    const { pending, messages } = await say(
      processOn(store, agent, { approve }).threads.open(KEY),
      'use ship pay',
    )
    expect([pending.map(({ callId }) => callId), messages.at(-1).content]).toEqual([
      ['pay'],
      'ship done',
    ])
  })

  test('an inner agent asks too when only prepareTurn gives its tool', async () => {
    const inner = { ...agentOf([tool('pay', undefined, { needsApproval: true })]), name: 'inner' }
    const tools = [agentAsTool(inner, { name: 'helper' })]
    const ask = {
      toolCalls: [{ toolName: 'helper', callId: 'helper', args: { input: 'use pay' } }],
    }
    const agent = agentOf([], { script: (said) => (said === 'Go' ? ask : undefined) })
    const { thread } = processOn(await newStore(), agent, { prepareTurn: () => ({ tools }) })
    expect((await say(thread, 'Go')).pending).toMatchObject([{ callId: 'helper/pay' }])
    await thread.decide('helper/pay', true)
    expect((await thread.settled()).lastRun.output).toBe('Got: Got: pay done')
  })
})
