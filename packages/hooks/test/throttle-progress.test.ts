import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { throttleProgress } from '@forerun/hooks'

let sent, throttle
beforeEach(() => {
  vi.useFakeTimers()
  sent = []
  throttle = throttleProgress((update) => sent.push(update))
})
afterEach(() => vi.useRealTimers())

test("a call's first update goes at once, and its latest follows unasked", () => {
  for (const update of ['a1', 'a2', 'b1', 'a3']) throttle.push(update[0], update)
  expect(sent).toEqual(['a1', 'b1'])
  vi.runAllTimers()
  expect(sent).toEqual(['a1', 'b1', 'a3'])
})

test('flush sends what waits, drop does not, and neither leaves a timer', () => {
  for (const call of 'abc') for (const n of [1, 2]) throttle.push(call, call + n)
  throttle.flush('a')
  throttle.drop('b')
  expect(vi.getTimerCount()).toBe(1)
  throttle.drop()
  expect(vi.getTimerCount()).toBe(0)
  expect(sent).toEqual(['a1', 'b1', 'c1', 'a2'])
})

test.each([20_000, 200_000])('a preview that grows to %i in 15 s costs under 1.5 MB', (size) => {
  for (let step = 1; step <= 1250; step++) {
    throttle.push('call', 'x'.repeat((size * step) / 1250))
    vi.advanceTimersByTime(12)
  }
  throttle.flush('call')
  expect(sent.join('').length).toBeLessThan(1_500_000)
  expect(sent.length).toBeGreaterThan(10)
  expect(sent.at(-1)).toHaveLength(size)
})

test('an update need not be JSON', () => {
  for (const update of [1n, undefined]) throttle.push('call', update)
  vi.runAllTimers()
  expect(sent).toEqual([1n, undefined])
})
