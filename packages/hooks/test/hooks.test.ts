import { afterEach, expect, test, vi } from 'vitest'
import { combineHooks, dispatchHook } from '@forerun/hooks'

const event = { context: 'app', agent: { name: 'a' }, runId: 'run', time: 0 }
const failing = (message) => ({ onAgentStart: () => Promise.reject(new Error(message)) })

afterEach(() => vi.restoreAllMocks())

test.each([
  ['dispatchHook', (a, b) => dispatchHook([a, undefined, b], 'onAgentStart', event)],
  ['combineHooks', (a, b) => combineHooks(a, undefined, b).onAgentStart(event)],
])('%s calls the sets concurrently, and awaits both', async (_, call) => {
  const log = []
  let open
  const second = new Promise((resolve) => (open = resolve))
  // The first can finish only if the second is called while it waits.
  await call(
    { onAgentStart: () => second.then(() => log.push('first')) },
    { onAgentStart: ({ context }) => open(log.push(`second ${context}`)) },
  )
  expect(log).toEqual(['second app', 'first'])
})

test('hooks may be methods of a class', async () => {
  class Counter {
    count = 0
    onAgentStart() {
      this.count++
    }
  }
  const counter = new Counter()
  await dispatchHook([counter, combineHooks(counter)], 'onAgentStart', event)
  expect(counter.count).toBe(2)
})

test('a combined set has only the hooks that some set has', () => {
  expect(Object.keys(combineHooks(failing(''), { onToolEnd: vi.fn() }))).toEqual([
    'onAgentStart',
    'onToolEnd',
  ])
})

test('each failure is reported by itself, at any depth, and stops no other hook', async () => {
  const healthy = { onAgentStart: vi.fn() }
  const onHookError = vi.fn()
  const sync = { onAgentStart: () => JSON.parse('') }
  const sets = [sync, combineHooks(failing('a'), combineHooks(failing('b'), failing('c'), healthy))]
  await dispatchHook(sets, 'onAgentStart', event, onHookError)
  expect(onHookError.mock.calls.map(([error]) => error.message)).toEqual([
    expect.stringContaining('JSON'),
    'a',
    'b',
    'c',
  ])
  expect(onHookError.mock.calls[0][1]).toEqual({ hook: 'onAgentStart', event })
  expect(healthy.onAgentStart).toHaveBeenCalledOnce()
})

test.each([
  ['no handler', undefined],
  ['a handler that throws', () => Promise.reject(new Error('worse'))],
])('with %s, the error goes to console.error', async (_, onHookError) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined)
  await dispatchHook([failing('bad')], 'onAgentStart', event, onHookError)
  expect(logged.mock.calls[0]).toContainEqual(new Error('bad'))
})
