import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { begin, collect, settle } from './support.js'

const schema = z.object({
  body: z.string().optional(),
  list: z.array(z.number().refine((n) => n > 0)).optional(),
  limit: z.number().max(50).default(20),
})
const early = { triggerFields: [] }

/** Starts a tool that copies what it reads into `seen`. */
function watch(read, definition = {}) {
  const seen = []
  const execute = async (_, ctx) => {
    for await (const value of read(ctx)) seen.push(value)
    seen.push('end')
  }
  const { call, ...rest } = begin({ schema, early, execute, ...definition })
  const push = (chunk) => (call.push(chunk), settle().then(() => seen))
  return { seen, push, call, ...rest }
}

describe('field', () => {
  const read = (ctx) => [ctx.field('limit')]

  test('resolves when the field is complete', async () => {
    const { push } = watch(read)
    expect(await push('{"limit":4')).toEqual([])
    expect(await push('0,')).toEqual([40, 'end'])
  })

  test('gives the default without a rerun', async () => {
    const { finish, seen, contexts } = watch(read)
    await finish('{"body":""', '}')
    expect([seen, contexts.length]).toEqual([[20, 'end'], 1])
  })

  test('never gives an invalid value, and the complete arguments decide', async () => {
    const { push } = watch(read)
    expect(await push('{"limit":99,')).toEqual([])
    expect(await push('"limit":9,')).toEqual([9, 'end'])
  })
})

describe('text', () => {
  test('gives pieces as they come, with whole escapes, and ends with the field', async () => {
    const { push } = watch((ctx) => ctx.text('body'))
    expect(await push('{"body":"a\\u00')).toEqual(['a'])
    expect(await push('e6\\ud83c')).toEqual(['a', 'æ'])
    expect(await push('\\udf0a",')).toEqual(['a', 'æ', '🌊', 'end'])
  })

  test('starts from the beginning for a late reader', async () => {
    const { push } = watch((ctx) => ctx.text('body'), { early: { triggerFields: ['limit'] } })
    await push('{"body":"ab')
    expect(await push('cd","limit":1,')).toEqual(['abcd', 'end'])
  })

  test('says so if the field is of another kind', async () => {
    await expect(watch((ctx) => ctx.text('limit')).finish('{}')).rejects.toThrow(
      'ctx.text("limit") needs a field that is a string',
    )
  })
})

describe('items', () => {
  test('gives each element once it is complete', async () => {
    const { push } = watch((ctx) => ctx.items('list'))
    expect(await push('{"list":[1,2')).toEqual([1])
    expect(await push('2]')).toEqual([1, 22, 'end'])
  })

  test.each(['-1', '"x"'])('stops before the invalid %s', async (bad) => {
    const { push, finish, seen } = watch((ctx) => ctx.items('list'))
    expect(await push(`{"list":[1,${bad},3]`)).toEqual([1])
    await expect(finish('}')).rejects.toThrow(/list\.1/)
    expect(seen).toEqual([1])
  })

  test('waits for the final value of an element that is coerced', async () => {
    const { push, contexts } = watch((ctx) => ctx.items('list'), {
      schema: z.object({ list: z.array(z.coerce.number()) }),
    })
    expect(await push('{"list":[1,"2",3]')).toEqual([1])
    expect(await push('}')).toEqual([1, 2, 3, 'end'])
    expect(contexts).toHaveLength(1)
  })

  test('checks an element alone, and by its place in a tuple', async () => {
    const list = z.tuple([z.string()], z.number()).nullable()
    const tuple = watch((ctx) => ctx.items('list'), { schema: z.object({ list }) })
    expect(await tuple.push('{"list":["a",1,2,"b",')).toEqual(['a', 1, 2])
    const long = watch((ctx) => ctx.items('list'), {
      schema: z.object({ list: z.array(z.number()).min(3) }),
    })
    expect(await long.push('{"list":[1,')).toEqual([1])
  })
})

test.each([undefined, true, early])('one body gives one result with early: %j', async (early) => {
  const execute = async (_, ctx) => [
    (await collect(ctx.text('body'))).join(''),
    await collect(ctx.items('list')),
    await ctx.field('limit'),
    await ctx.confirmed(),
  ]
  const full = await begin({ schema, early, execute }).finish(...'{"list":[1,2],"body":"hi"}')
  expect(full).toEqual(['hi', [1, 2], 20, { body: 'hi', list: [1, 2], limit: 20 }])
  expect(await begin({ schema, early, execute }).finish('')).toEqual(['', [], 20, { limit: 20 }])
})

describe('sendProgress', () => {
  test('does nothing when nobody listens', async () => {
    const { finish } = begin(
      { schema, execute: (_, ctx) => ctx.sendProgress(1).then(() => 'done') },
      { onProgress: undefined },
    )
    expect(await finish('{}')).toBe('done')
  })

  test('a generator yields progress and returns the result', async () => {
    const { finish, events } = begin({
      schema,
      async *execute() {
        yield 1
        yield 2
        return 'done'
      },
    })
    expect(await finish('{}')).toBe('done')
    expect(events).toEqual(['start 1', 'progress 1', 'progress 2'])
  })

  test('so does a generator that is not async', async () => {
    const { finish, events } = begin({
      schema,
      *execute() {
        yield 1
        return 'done'
      },
    })
    expect([await finish('{}'), events]).toEqual(['done', ['start 1', 'progress 1']])
  })

  test('a discarded generator is closed', async () => {
    let closed = false
    const { call } = begin(
      {
        schema,
        early,
        async *execute() {
          try {
            for (;;) yield 'tick'
          } finally {
            closed = true
          }
        },
      },
      { onProgress: () => new Promise(() => undefined) },
    )
    await settle()
    expect(closed).toBe(false)
    call.discard()
    await settle()
    expect(closed).toBe(true)
  })
})
