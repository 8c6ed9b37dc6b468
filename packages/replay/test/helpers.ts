import { recordModel } from '@forerun/replay'
import { scriptedModel } from '@forerun/runner/testing'
import { afterEach, beforeEach, vi } from 'vitest'

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
export const wait = (ms) => () => sleep(ms)
export const text = (delta) => ({ type: 'text-delta', delta })
export const stop = { type: 'finish', reason: 'stop' }
export const never = () => new Promise(() => {})

export function ask(content = 'Hi', more = {}) {
  const { signal } = new AbortController()
  return { messages: [{ role: 'user', content }], tools: [], signal, ...more }
}

export function useFakeClock() {
  beforeEach(() => void vi.useFakeTimers())
  afterEach(() => void vi.useRealTimers())
}

/** Moves the fake clock on until `work` settles. */
export async function finish(work) {
  const [value] = await Promise.all([work, vi.runAllTimersAsync()])
  return value
}

/** Reads a stream, and gives each event with the time at which it came. */
export async function timed(stream, afterEvent = () => {}) {
  const start = performance.now()
  const seen = []
  for await (const event of stream) {
    seen.push([performance.now() - start, event.delta ?? event.type])
    await afterEvent(event)
  }
  return seen
}

/** The cassette of these steps, as a file would give it back. */
export async function record(steps, request = ask()) {
  const recorder = recordModel(scriptedModel([steps]))
  await finish(timed(recorder.stream(request)).catch(() => {}))
  return JSON.parse(JSON.stringify(recorder.cassette))
}
