// What takes seconds or minutes, on a fake clock.

import { withForerun } from '@forerun/ai-sdk'
import { defineTool } from '@forerun/tool-context'
import { createUIMessageStream, simulateReadableStream, streamText } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { recorder } from './helpers.js'

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => void vi.useRealTimers())

const write = defineTool({
  name: 'write',
  schema: z.object({ content: z.string() }),
  early: { triggerFields: [] },
  async execute(_, ctx) {
    let text = ''
    for await (const piece of ctx.text('content')) await ctx.sendProgress((text += piece))
    await ctx.confirmed()
    return `Wrote ${text.length}.`
  },
})

/** A model that writes a file of this length in 500 pieces, over this time. */
function modelWriting(length, ms) {
  const input = JSON.stringify({ content: 'x'.repeat(length) })
  const deltas = input.match(new RegExp(`.{1,${length / 500}}`, 'g'))
  const usage = { inputTokens: {}, outputTokens: {} }
  const chunks = [
    { type: 'tool-input-start', id: 'c', toolName: 'write' },
    ...deltas.map((delta) => ({ type: 'tool-input-delta', id: 'c', delta })),
    { type: 'tool-call', toolCallId: 'c', toolName: 'write', input },
    { type: 'finish', finishReason: { unified: 'tool-calls' }, usage },
  ]
  return new MockLanguageModelV4({
    doStream: async () => ({
      stream: simulateReadableStream({ chunks, chunkDelayInMs: ms / 500 }),
    }),
  })
}

async function readAll(stream) {
  const parts = []
  const reading = (async () => {
    for await (const part of stream) parts.push(part)
  })()
  await vi.runAllTimersAsync()
  await reading
  return parts
}

it('a live preview of 20 KB, written in 15 s, costs less than 2 MB', async () => {
  const model = modelWriting(20_000, 15_000)
  const parts = await readAll(
    createUIMessageStream({
      execute({ writer }) {
        const options = withForerun({ model, prompt: 'go' }, { tools: [write], writer })
        writer.merge(streamText(options).toUIMessageStream())
      },
    }),
  )
  const confirmed = parts.findIndex(({ type }) => type === 'tool-input-available')
  const previews = parts.slice(0, confirmed).filter(({ type }) => type === 'data-progress')
  expect(previews.length).toBeGreaterThan(50)
  expect(parts.findLast(({ type }) => type === 'data-progress').data.data).toHaveLength(20_000)
  expect(JSON.stringify(parts).length).toBeLessThan(2_000_000)
})

function started(ms, abortSignal) {
  const { hooks, events, lines } = recorder()
  const forerun = { tools: [write], hooks: { ...hooks, onToolProgress: undefined } }
  const options = withForerun({ model: modelWriting(500, ms), prompt: 'go', abortSignal }, forerun)
  return { stream: streamText(options).stream, events, lines }
}

it('an early attempt is thrown away when nobody reads, and runs anew if somebody does', async () => {
  const { stream, events, lines } = started(500)
  const reader = stream.getReader()
  const reading = (async () => {
    while ((await reader.read()).value.type !== 'tool-input-delta');
    reader.releaseLock()
  })()
  await vi.advanceTimersByTimeAsync(50_000)
  await reading
  expect(lines).toEqual(['write start 1 early'])
  await vi.advanceTimersByTimeAsync(20_000)
  expect(events[1].reason).toBe('nobody reads the stream')

  await readAll(stream)
  expect(lines.slice(1)).toEqual(['write discard 1', 'write start 2', 'write end ok'])
  expect(events.at(-1).result).toBe('Wrote 500.')
})

it('a slow model costs no attempt', async () => {
  const { stream, lines } = started(500 * 100_000)
  await readAll(stream)
  expect(lines).toEqual(['write start 1 early', 'write end ok'])
})

it('an abort leaves no timer, also if nobody reads', async () => {
  const controller = new AbortController()
  const { stream, lines } = started(500, controller.signal)
  const reader = stream.getReader()
  void (async () => {
    while ((await reader.read()).value.type !== 'tool-input-delta');
  })()
  await vi.advanceTimersByTimeAsync(1000)
  controller.abort()
  await vi.advanceTimersByTimeAsync(1000)
  expect([lines.at(-1), vi.getTimerCount()]).toEqual(['write end aborted aborted', 0])
})
