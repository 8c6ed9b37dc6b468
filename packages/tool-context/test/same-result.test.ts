import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { begin, collect, gate, settle } from './support.js'

const schema = z.object({
  q: z.string(),
  limit: z.number().optional(),
  tags: z.array(z.string()).optional(),
  note: z.string().optional(),
})
const early = { triggerFields: ['q'] }

describe('promise 1: same result as waiting', () => {
  test.each([
    ['a read of an absent field', (args) => args.limit ?? 20, 5],
    ['a spread', (args) => ({ ...args }), { q: 'a', limit: 5 }],
    ['in', (args) => 'limit' in args, true],
    ['Object.keys', (args) => Object.keys(args), ['q', 'limit']],
    ['Object.hasOwn', (args) => Object.hasOwn(args, 'limit'), true],
    ['JSON.stringify', (args) => JSON.stringify(args), '{"q":"a","limit":5}'],
    ['Object.freeze', (args) => Object.freeze(args).limit, 5],
    ['Object.preventExtensions', (args) => Object.preventExtensions(args), { q: 'a', limit: 5 }],
    ['a default written in', (args) => (args.limit ??= 20), 5],
  ])('%s is noted, and the discard names the field', async (_, execute, result) => {
    const { finish, events, contexts } = begin({ schema, early, execute })
    expect(await finish('{"q":"a",', '"limit":5}')).toEqual(result)
    expect(events).toEqual([
      'start 1 early',
      expect.stringMatching(/^discard 1: "limit"/),
      'start 2 early',
    ])
    expect(contexts.map(({ attempt, signal }) => [attempt, signal.aborted])).toEqual([
      [1, true],
      [2, false],
    ])
  })

  test('a field that was never looked at, or that stays absent, discards nothing', async () => {
    const { finish, events } = begin({ schema, early, execute: ({ q, note }) => [q, note] })
    expect(await finish('{"q":"a",', '"limit":5}')).toEqual(['a', undefined])
    expect(events).toEqual(['start 1 early'])
  })

  test('args that were closed to new keys keep their fields', async () => {
    const { finish } = begin({ schema, early, execute: (args) => Object.preventExtensions(args) })
    expect(await finish('{"q":"a"', '}')).toEqual({ q: 'a' })
  })

  test('args is live, so a field read after it came is no miss', async () => {
    const later = gate()
    const { call, finish, events } = begin({
      schema,
      early,
      execute: (args) => later.opened.then(() => args.limit),
    })
    call.push('{"q":"a",')
    call.push('"limit":5,')
    later.open()
    expect(await finish('', '"note":""}')).toBe(5)
    expect(events).toEqual(['start 1 early'])
  })

  test.each([
    ['a default', z.object({ q: z.string(), x: z.number().default(3) }), '}', 3],
    ['a repeated key', z.looseObject({ q: z.string() }), ',"x":2}', 2, ',"x":1,"y":""'],
    [
      'a transform',
      z.object({ q: z.string(), x: z.string().transform(Number) }),
      '}',
      4,
      ',"x":"4"',
    ],
    [
      'a value that is not JSON',
      z.object({ q: z.string(), x: z.string().transform((s) => new URL(s)) }),
      '}',
      new URL('http://a/'),
      ',"x":"http://a/"',
    ],
    ['a stripped key', z.object({ q: z.string() }), '}', undefined, ',"x":"1"'],
  ])('%s falls under the same rule', async (_, schema, rest, result, start = '') => {
    const { finish, events } = begin({ schema, early, execute: ({ x }) => x })
    expect(await finish(`{"q":"a"${start}`, rest)).toEqual(result)
    expect(events[1]).toMatch(/^discard 1: "x"/)
  })

  test('a transform of the whole object reruns the tool with what it gives', async () => {
    const { finish } = begin({
      schema: schema.transform(({ q }) => new Set([q])),
      early,
      execute: (args) => args.size,
    })
    expect(await finish('{"q":"a"', '}')).toBe(1)
  })

  test.each([
    ['field', (ctx) => ctx.field('note'), '"note":"x",', '"note":"y"}', 'y'],
    ['text', (ctx) => collect(ctx.text('note')), '"note":"x",', '"note":"xy"}', ['xy']],
    [
      'items',
      (ctx) => collect(ctx.items('tags')),
      '"tags":["x"],',
      '"tags":["x","y"]}',
      ['x', 'y'],
    ],
  ])('a read through ctx.%s is noted', async (_, read, first, second, result) => {
    const { finish, contexts } = begin({ schema, early, execute: (_, ctx) => read(ctx) })
    expect(await finish(`{"q":"a",${first}`, second)).toEqual(result)
    expect(contexts).toHaveLength(2)
  })

  test('each attempt has its own copies, and keeps its own changes', async () => {
    const execute = async (args, ctx) => {
      args.tags.push(args.limit ?? 'none')
      await ctx.confirmed()
      return args.tags
    }
    for (const [rest, result] of [
      ['"limit":5}', ['x', 5]],
      ['"note":""}', ['x', 'none']],
    ]) {
      const { finish } = begin({ schema, early, execute })
      expect(await finish('{"tags":["x"],"q":"a",', rest)).toEqual(result)
    }
  })

  test('a throw on partial arguments gets one more run, on plain ones', async () => {
    const { finish, events } = begin({ schema, early, execute: (args) => structuredClone(args) })
    expect(await finish('{"q":"a",', '"limit":5}')).toEqual({ q: 'a', limit: 5 })
    expect(events[1]).toMatch(/^discard 1: it threw/)
  })

  test('the second throw counts', async () => {
    const { finish, contexts } = begin({
      schema,
      early,
      execute: (_, { attempt }) => Promise.reject(new Error(`try ${attempt}`)),
    })
    await expect(finish('{"q":"a"', '}')).rejects.toMatchObject({
      code: 'tool_failed',
      cause: { message: 'try 2' },
    })
    expect(contexts).toHaveLength(2)
  })

  test('after confirmed() an attempt is final, even if it throws', async () => {
    const execute = (_, ctx) => ctx.confirmed().then(() => Promise.reject(new Error('disk full')))
    const { finish, events } = begin({ schema, early, execute })
    await expect(finish('{"q":"a"', '}')).rejects.toThrow('disk full')
    expect(events).toEqual(['start 1 early'])
  })

  test('confirmed() rejects for an attempt that saw wrong', async () => {
    const commits = []
    const execute = async ({ limit }, ctx) => commits.push([limit, await ctx.confirmed()])
    const { call, finish, contexts } = begin({ schema, early, execute })
    call.push('{"q":"a",')
    call.push('"limit":5}')
    await settle()
    expect(commits).toEqual([])
    await finish()
    expect(commits).toEqual([[5, { q: 'a', limit: 5 }]])
    await expect(contexts[0].confirmed()).rejects.toMatchObject({ code: 'discarded' })
  })

  test('__proto__ and constructor are ordinary fields', async () => {
    const execute = async (args, ctx) => [
      Object.keys(args),
      args.admin,
      await ctx.field('constructor'),
    ]
    const { finish } = begin({ schema: { type: 'object' }, early, execute })
    expect(await finish('{"__proto__":{"admin":true},"q":"a"', '}')).toEqual([
      ['__proto__', 'q'],
      undefined,
      undefined,
    ])
  })
})
