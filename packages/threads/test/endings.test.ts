import { ModelError } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import {
  agentOf,
  calls,
  gate,
  never,
  processOn,
  say,
  stores,
  text,
  tool,
  watching,
} from './support.js'

const endings = ({ details }) => details.map(({ ending }) => ending?.status)

describe.each(stores)('on %s', (_, emptyStore) => {
  test('how a run ended stays on its last message', async () => {
    const script = (content) =>
      ({ slow: [text('So'), never], bad: [new ModelError('model_http', 'No')] })[content]
    const { thread } = processOn(await emptyStore(), agentOf([], { script }))
    const watcher = watching(thread)
    await watcher.until('snapshot')
    await thread.send('slow')
    await watcher.until('text-delta')
    await thread.stop()
    await say(thread, 'bad')

    const state = await say(thread, 'Hi')
    expect(endings(state)).toEqual([undefined, 'stopped', 'failed', undefined, undefined])
  })

  test('a refusal is noted on the question, and not on an earlier run', async () => {
    const refusing = (word) => (given) =>
      String(given.output ?? given.input).includes(word) ? { reason: 'No.' } : undefined
    const guardrails = { input: [refusing('rude')], output: [refusing('secret')] }
    const { thread } = processOn(await emptyStore(), agentOf([], { guardrails }))
    await say(thread, 'Hi')
    expect(endings(await say(thread, 'rude'))).toEqual([undefined, undefined])
    expect(endings(await say(thread, 'secret'))).toEqual([undefined, undefined, 'refused'])
  })

  test("a tool's own rejection can be told from an error", async () => {
    const tools = [
      tool('picky', (_, ctx) => ctx.reject('Too big.')),
      tool('broken', () => Promise.reject(new Error('private'))),
    ]
    const { thread } = processOn(await emptyStore(), agentOf(tools))
    const watcher = watching(thread)
    await watcher.until('snapshot')
    const { details } = await say(thread, 'use picky broken')
    await watcher.until('idle')

    const marks = (list) => list.map(({ rejected }) => rejected)
    expect(marks(details.filter(({ status }) => status))).toEqual([true, undefined])
    expect(marks(watcher.events.filter(({ type }) => type === 'tool-end'))).toEqual([
      true,
      undefined,
    ])
  })

  test('a background call that ends before a pause keeps its end and its result', async () => {
    const end = gate()
    const tools = [
      tool('job', () => end.opened, { background: true, toModelOutput: () => 'Built.' }),
      tool('pay', undefined, { needsApproval: true }),
    ]
    const script = (_, { messages }) => (messages.at(-1).running ? calls('pay') : undefined)
    const { thread } = processOn(await emptyStore(), agentOf(tools, { script }))
    const watcher = watching(thread)
    await watcher.until('snapshot')
    await thread.send('use job')
    await watcher.until('pending')
    end.open({ files: 3 })
    const ended = { status: 'ok', result: { files: 3 } }
    expect((await thread.settled()).details[2].end).toEqual({ ...ended, content: 'Built.' })

    await watcher.until('waiting')
    await thread.decide('pay', true)
    expect((await thread.settled()).details.at(-2)).toMatchObject(ended)
    await watcher.until('idle')
    const types = watcher.events.filter(({ callId }) => callId === 'job').map(({ type }) => type)
    expect(types.slice(-2)).toEqual(['tool-background', 'tool-end'])
  })
})
