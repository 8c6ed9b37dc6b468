import { ModelError } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { agentOf, never, processOn, say, stores, text, tool, watching } from './support.js'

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
})
