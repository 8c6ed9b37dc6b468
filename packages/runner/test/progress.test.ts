import { describe, expect, test } from 'vitest'
import { run, runStreamed } from '@forerun/runner'
import {
  agentOf,
  calls,
  collect,
  failure,
  gate,
  never,
  resultsOf,
  settle,
  tool,
} from './support.js'

const counting = tool('count', async function* () {
  yield 1
  yield 2
  return 'counted'
})

describe.each([
  ['run', run],
  ['runStreamed', (...args) => runStreamed(...args).result],
])('%s', (_, start) => {
  test('works when nobody listens', async () => {
    expect(resultsOf(await start(agentOf([calls('count'), 'ok'], [counting]), 'go'))).toEqual([
      'counted',
    ])
  })

  test('run hooks and agent hooks get the same events', async () => {
    const seen = { run: [], agent: [] }
    const hooks = (level) => ({ onToolProgress: (event) => seen[level].push(event) })
    const agent = agentOf([calls('count'), 'ok'], [counting], { hooks: hooks('agent') })
    await start(agent, 'go', { hooks: hooks('run'), context: 'app' })
    expect(seen.run).toMatchObject(
      [1, 2].map((data) => ({
        context: 'app',
        agent,
        tool: counting,
        callId: 'count',
        attempt: 1,
        data,
      })),
    )
    expect(seen.agent).toEqual(seen.run)
  })

  test('both levels overlap, and the tool waits for both', async () => {
    const log = []
    const gates = { run: gate(), agent: gate() }
    const hooks = (level, other) => ({
      async onToolProgress() {
        gates[level].open()
        await gates[other].opened.then(settle)
        log.push('hook')
      },
    })
    const once = tool('once', (_, ctx) => ctx.sendProgress(1).then(() => log.push('tool')))
    await start(agentOf([calls('once'), 'ok'], [once], { hooks: hooks('agent', 'run') }), 'go', {
      hooks: hooks('run', 'agent'),
    })
    expect(log).toEqual(['hook', 'hook', 'tool'])
  })

  test('parallel calls of one tool keep their identity', async () => {
    const both = gate()
    const seen = []
    const echo = tool('echo', async ({ q }, ctx) => {
      await ctx.sendProgress(`${q}1`)
      await both.opened
      await ctx.sendProgress(`${q}2`)
    })
    const toolCalls = ['a', 'b'].map((q) => ({ toolName: 'echo', callId: q, args: { q } }))
    const onToolProgress = ({ callId, data }) => seen.push(`${callId}:${data}`) === 2 && both.open()
    await start(agentOf([{ toolCalls }, 'ok'], [echo]), 'go', { hooks: { onToolProgress } })
    expect(seen).toEqual(['a:a1', 'b:b1', 'a:a2', 'b:b2'])
  })
})

describe('the stream', () => {
  test('has the deltas and every hook event, in order', async () => {
    const turn = { reasoning: 'hm', toolCalls: [{ toolName: 'count', args: '{"q":""}' }] }
    const events = await collect(runStreamed(agentOf([turn, 'ok'], [counting]), 'go'))
    expect(events.map(({ type }) => type).join(' ')).toBe(
      'agent-start model-start reasoning-delta tool-call-start tool-call-delta tool-call-delta tool-field model-end ' +
        'tool-start tool-progress tool-progress tool-end model-start text-delta model-end agent-end',
    )
  })

  test('a slow reader slows sendProgress', async () => {
    let sent = 0
    const busy = tool('busy', async (_, ctx) => {
      while (sent < 50) await ctx.sendProgress(++sent)
    })
    let lead = 0
    for await (const event of runStreamed(agentOf([calls('busy'), 'ok'], [busy]), 'go')) {
      await settle()
      if (event.type === 'tool-progress') lead = Math.max(lead, sent - event.data)
    }
    expect([sent, lead]).toEqual([50, 1])
  })

  test('leaving the loop aborts the run', async () => {
    let signal
    const stream = runStreamed(
      agentOf([calls('slow')], [tool('slow', (_, ctx) => ((signal = ctx.signal), never()))]),
      'go',
    )
    for await (const { type } of stream) if (type === 'tool-start') break
    expect(signal.aborted).toBe(true)
    expect((await failure(stream.result)).code).toBe('aborted')
  })

  test('leaving does not wait behind a pending read', async () => {
    const iterator = runStreamed(agentOf([[never]]), 'go')[Symbol.asyncIterator]()
    const reads = Promise.all([iterator.next(), iterator.next(), iterator.next()])
    await settle()
    await iterator.return()
    expect((await reads).map(({ done }) => done)).toEqual([false, false, true])
  })

  test('a failure is thrown from the loop, after its events', async () => {
    const types = []
    const read = async () => {
      for await (const { type } of runStreamed(agentOf([[new Error('down')]]), 'go'))
        types.push(type)
    }
    await expect(read()).rejects.toMatchObject({ code: 'model_failed' })
    expect(types.slice(-2)).toEqual(['model-error', 'agent-error'])
  })

  test('a reader that comes after the end misses nothing', async () => {
    const stream = runStreamed(agentOf([calls('count'), 'ok'], [counting]), 'go')
    await stream.result
    expect((await collect(stream)).filter(({ type }) => type === 'tool-progress')).toHaveLength(2)
  })
})
