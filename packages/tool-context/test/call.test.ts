import { getEventListeners } from 'node:events'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { begin, collect, gate, settle } from './support.js'

const schema = z.object({ a: z.string().min(1).optional(), b: z.string().optional() })
const execute = () => 'done'
const never = () => new Promise(() => undefined)

afterEach(() => vi.useRealTimers())

describe('when a tool starts', () => {
  test.each([
    [{ triggerFields: [] }, 0],
    [{ triggerFields: ['a'] }, 1],
    [{ triggerFields: ['a', 'b'] }, 2],
    [true, 3],
    [undefined, 4],
  ])('early: %j starts at step %i', async (early, expected) => {
    const { call, contexts } = begin({ schema, early, execute })
    const steps = [
      () => call.push('{"a":"x"'),
      () => call.push(',"b":"y"'),
      () => call.push('}'),
      () => call.confirm(),
    ]
    let taken = 0
    while (contexts.length === 0) await steps[taken++]()
    expect(taken).toBe(expected)
  })

  test('an absent trigger starts it on the complete arguments, and an invalid one never', () => {
    const early = { triggerFields: ['a'] }
    const absent = begin({ schema, early, execute })
    absent.call.push('{"b":"y"}')
    const invalid = begin({ schema, early, execute })
    for (const chunk of ['{"a":"",', '"b":"y"}']) invalid.call.push(chunk)
    expect([absent.events, invalid.events]).toEqual([['start 1 early'], []])
  })

  test('an async refinement holds the start back', async () => {
    const check = gate()
    const { call, events } = begin({
      schema: z.object({ a: z.string().refine(() => check.opened) }),
      early: { triggerFields: ['a'] },
      execute,
    })
    call.push('{"a":"x"')
    await settle()
    expect(events).toEqual([])
    check.open(true)
    await settle()
    expect(events).toEqual(['start 1 early'])
  })

  test('a held call waits for release, even when confirmed', async () => {
    const { call, events } = begin({ schema, early: true, execute }, { held: true })
    call.push('{}')
    await call.confirm()
    expect(events).toEqual([])
    call.release()
    expect(await call.result).toBe('done')
  })
})

describe('approval', () => {
  const guarded = {
    schema,
    early: { triggerFields: [] },
    needsApproval: ({ a }) => a === 'big',
    execute,
  }

  test('a call that needs it never runs without it', async () => {
    const { finish, events } = begin(guarded)
    await expect(finish('{"a":"big"}')).rejects.toMatchObject({ code: 'approval_required' })
    expect(events).toEqual([])
  })

  test('close tells whether it is needed, and confirm takes it', async () => {
    const { call, events } = begin(guarded)
    call.push('{"a":"big"}')
    expect(await call.close()).toEqual({ args: { a: 'big' }, needsApproval: true })
    await call.confirm({ approved: true })
    expect([await call.result, events]).toEqual(['done', ['start 1']])
  })

  test('a check that throws fails the call', async () => {
    const { finish, events } = begin({
      ...guarded,
      needsApproval: () => Promise.reject(new Error('no policy')),
    })
    await expect(finish('{}')).rejects.toThrow(/needsApproval.*no policy/)
    expect(events).toEqual([])
  })
})

describe('a call that fails', () => {
  test.each([
    ['bad JSON', (call) => call.push('oops'), 'invalid_json'],
    ['a second object', (call) => call.push('}{}'), 'invalid_json'],
    ['a violation', (call) => call.push(',"b":1}'), 'invalid_arguments'],
    ['a cut', (call) => call.confirm(), 'arguments_cut'],
    ['a discard', (call) => call.discard('no longer needed'), 'discarded'],
    ['too much depth', (call) => call.push(`,"b":${'['.repeat(200)}`), 'limit_exceeded'],
    ['too much text', (call) => call.push(`,"b":"${'x'.repeat(2 ** 24)}`), 'limit_exceeded'],
  ])('by %s aborts its attempt and rejects its reads', async (_, spoil, code) => {
    const { call, contexts, events } = begin({
      schema,
      early: { triggerFields: [] },
      execute: never,
    })
    call.push('{"a":"x"')
    const [ctx] = contexts
    const reads = Promise.allSettled([
      ctx.field('b'),
      ctx.confirmed(),
      collect(ctx.text('b')),
      collect(ctx.items('c')),
    ])
    // Reads that nobody awaits must not reject unhandled, which would fail this file.
    void [ctx.field('b'), ctx.confirmed(), ctx.text('b')[Symbol.asyncIterator]().next()]
    spoil(call)
    await expect(call.result).rejects.toMatchObject({ code })
    expect(ctx.signal.reason.code).toBe(code)
    expect((await reads).map(({ reason }) => reason.code)).toEqual(Array(4).fill(code))
    expect(events).toEqual(['start 1 early', expect.stringMatching(/^discard 1/)])
  })

  test('no text is {} only if the turn was not cut', async () => {
    expect(await begin({ schema, execute }).finish(' ')).toBe('done')
    const { call } = begin({ schema, execute })
    expect(await call.close({ cut: true })).toBeUndefined()
    await expect(call.result).rejects.toThrow('cut off by the output limit')
  })

  test('the error quotes the text, up to a limit and in whole characters', async () => {
    const { message } = await begin({ schema, execute })
      .finish(`{"a": "${'🌊'.repeat(5000)}`)
      .catch((e) => e)
    expect(message).toMatch(/Received: \{"a": "🌊+…$/u)
    expect(message.length).toBeLessThan(2200)
  })

  test('calls on one signal share a listener, and leave none', async () => {
    const controller = new AbortController()
    const calls = Array.from({ length: 50 }, () =>
      begin({ schema, execute }, { signal: controller.signal }),
    )
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1)
    await calls[0].finish('{}')
    controller.abort()
    await expect(calls[1].call.result).rejects.toMatchObject({ code: 'aborted' })
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(0)
  })

  test('text after confirm is a mistake of the caller', () => {
    const { call } = begin({ schema, execute: never })
    void call.confirm()
    expect(() => call.push('x')).toThrow('after close or confirm')
  })
})

describe('timeoutMs', () => {
  const slowHook = { onProgress: () => new Promise((resolve) => setTimeout(resolve, 500)) }

  test('counts from confirmation', async () => {
    vi.useFakeTimers()
    const { call, contexts } = begin({
      schema,
      early: { triggerFields: [] },
      timeoutMs: 100,
      execute: never,
    })
    await vi.advanceTimersByTimeAsync(5000)
    await call.confirm()
    await vi.advanceTimersByTimeAsync(99)
    expect(contexts[0].signal.aborted).toBe(false)
    await vi.advanceTimersByTimeAsync(1)
    await expect(call.result).rejects.toMatchObject({ code: 'tool_timeout' })
    expect(contexts.map(({ signal }) => signal.aborted)).toEqual([true])
  })

  test.each([
    ['leaves out the wait for a hook', (ctx) => ctx.sendProgress(1).then(never), 600],
    ['runs on while progress is not awaited', (ctx) => (void ctx.sendProgress(1), never()), 100],
  ])('%s', async (_, body, expected) => {
    vi.useFakeTimers()
    const { call } = begin({ schema, timeoutMs: 100, execute: (_, ctx) => body(ctx) }, slowHook)
    await call.confirm()
    await vi.runAllTimersAsync()
    const { error, confirmedAt, endedAt } = await call.outcome
    expect([error.code, endedAt - confirmedAt]).toEqual(['tool_timeout', expected])
  })
})

test('an observer that throws goes to onHookError', async () => {
  const errors = []
  const onProgress = () => Promise.reject(new Error('log is full'))
  const { finish } = begin(
    { schema, execute: (_, ctx) => ctx.sendProgress(1).then(execute) },
    { onProgress, onHookError: (e) => errors.push(e.message) },
  )
  expect([await finish('{}'), errors]).toEqual(['done', ['log is full']])
})
