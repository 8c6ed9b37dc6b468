import { describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  agentOf,
  contents,
  freezable,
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

const leaseMs = 200

describe.each(stores)('on %s', (_, newStore) => {
  /** A process that can be frozen. Its threads are thawed before they are closed. */
  function mortal(store, agent) {
    const { store: own, freeze, thaw } = freezable(store)
    const process = processOn(own, agent, { leaseMs })
    onTestFinished(thaw)
    return { ...process, freeze, thaw }
  }

  test('a frozen process confirms nothing more, once another has taken up its run', async () => {
    const [asked, go] = [gate(), gate()]
    const paid = vi.fn(() => 'Paid.')
    const turn = [
      asked.open,
      () => go.opened,
      { type: 'tool-call-start', callId: 'pay', toolName: 'pay' },
      { type: 'finish', reason: 'tool-calls' },
    ]
    const store = await newStore()
    const a = mortal(store, agentOf([tool('pay', paid)], { script: () => turn }))
    await a.thread.send('use pay')
    await asked.opened
    a.freeze()
    go.open()
    const b = processOn(store, agentOf([tool('pay', paid)]), { leaseMs })
    const state = await b.thread.settled()
    a.thaw()
    await a.threads.close()
    expect([contents(state), paid.mock.calls.length]).toEqual([
      ['use pay', '', 'Paid.', 'Got: Paid.'],
      1,
    ])
    expect([await b.thread.read(), a.errors]).toEqual([state, []])
  })

  test.each([
    [false, 1, /may have had an effect/],
    [true, 2, /^Paid/],
  ])(
    'a write that was cut short (idempotent: %s) runs %i times in all',
    async (idempotent, times, told) => {
      const keys = []
      const pay = tool(
        'pay',
        (_, ctx) => (keys.push(ctx.idempotencyKey) > 1 ? 'Paid.' : (a.freeze(), never())),
        { idempotent },
      )
      const store = await newStore()
      const a = mortal(store, agentOf([pay]))
      await a.thread.send('use pay')
      await vi.waitUntil(() => keys.length)
      const b = processOn(store, agentOf([pay]), { leaseMs })
      await b.thread.send('And then?')
      const state = await b.thread.settled()
      expect(contents(state).slice(2)).toEqual([
        expect.stringMatching(told),
        'And then?',
        'Got: And then?',
      ])
      expect([keys.length, new Set(keys).size]).toEqual([times, 1])
    },
  )

  test('a watcher drops the text of a lost process, and gets that of the next', async () => {
    const store = await newStore()
    const a = mortal(store, agentOf([], { script: () => [text('Half'), never] }))
    const { until } = watching(processOn(store, agentOf(), { leaseMs }).thread)
    await until('snapshot')
    await a.thread.send('Hi')
    await until('text-delta')
    a.freeze()
    await until('reply-discard')
    expect((await until('idle')).lastRun.output).toBe('Got: Hi')
  })

  test('a run that loses every process ends up failed, and the thread goes on', async () => {
    const store = await newStore()
    let starts = 0
    const spawn = () => {
      const kill = tool('kill', () => (starts++, own.freeze(), spawn(), never()), {
        idempotent: true,
      })
      const own = mortal(store, agentOf([kill]))
      processes.push(own)
    }
    const processes = []
    spawn()
    await processes[0].thread.send('use kill')
    await vi.waitUntil(() => processes.at(-1).errors.length, { timeout: 20_000 })
    const { thread } = processes.at(-1)
    expect([(await thread.settled()).lastRun.error.code, starts]).toEqual(['process_lost', 4])
    expect(contents(await say(thread, 'Hi')).slice(2)).toEqual([
      expect.stringMatching(/may have had an effect/),
      'Hi',
      'Got: Hi',
    ])
  })

  test('a process that closes lets its tool end, and hands the run over', async () => {
    const [started, go] = [gate(), gate()]
    const agent = agentOf([tool('pay', () => (started.open(), go.opened))])
    const store = await newStore()
    const a = processOn(store, agent)
    await a.thread.send('use pay')
    await started.opened
    const closed = a.threads.close({ graceMs: 60_000 })
    go.open('Paid.')
    await closed
    expect(agent.model.requests).toHaveLength(1)
    await expect(a.thread.send('Hi')).rejects.toThrow('closed')
    expect((await processOn(store, agent).thread.settled()).lastRun.output).toBe('Got: Paid.')
  })

  test('a result outlasts a database that is down, and a write whose answer is lost', async () => {
    const real = await newStore()
    let failures = 0
    const write = async (key, change) => {
      if (failures === 0) return real.write(key, change)
      if (--failures === 0) await real.write(key, change)
      throw new Error('connection lost')
    }
    const paid = vi.fn(() => ((failures = 3), 'Paid.'))
    const { thread } = processOn({ ...real, write }, agentOf([tool('pay', paid)]))
    expect(contents(await say(thread, 'use pay'))).toEqual(['use pay', '', 'Paid.', 'Got: Paid.'])

    failures = 2
    const send = () => thread.send('Again', { id: 'm' })
    for (let tries = 0; tries < 2; tries++) {
      await expect(send()).rejects.toMatchObject({
        code: 'store_failed',
        message: /connection lost/,
      })
    }
    expect([await send(), contents(await thread.read()).slice(4, 6)]).toEqual([false, ['Again']])
  })

  test('a damaged journal fails its run by name, and the thread goes on', async () => {
    const store = await newStore()
    const { thread } = processOn(store, agentOf([tool('pay', undefined, { needsApproval: true })]))
    await say(thread, 'use pay')
    const { version, head } = await store.read(KEY, [])
    const put = [{ name: 'journal/0000000000', body: '{}' }]
    await store.write(KEY, { expected: version, version: 'x', head, put, remove: [] })
    await thread.decide('pay', true)
    expect((await thread.settled()).lastRun.error.message).toMatch(/Entry 0 of the journal/)
    expect((await say(thread, 'Hi')).lastRun.output).toBe('Got: Hi')
  })
})
