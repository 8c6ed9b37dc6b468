import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { CompiledSchema } from '@forerun/tool-context/internal'
import { bothWays, check, list, object } from './schema-support.js'
import { begin, collect, settle } from './support.js'

const number = { type: 'number' }
const zod = z.object({
  n: z.number(),
  on: z.boolean(),
  ids: z.array(z.number()),
  box: z.object({ to: z.number(), from: z.number().optional() }),
  note: z.string().optional(),
})

describe.each(
  Object.entries({
    Zod: zod,
    'JSON Schema': { ...z.toJSONSchema(zod) },
    ArkType: type({
      n: 'number',
      on: 'boolean',
      ids: 'number[]',
      box: { to: 'number', 'from?': 'number' },
      'note?': 'string',
    }),
    Valibot: toStandardJsonSchema(
      v.object({
        n: v.number(),
        on: v.boolean(),
        ids: v.array(v.number()),
        box: v.object({ to: v.number(), from: v.optional(v.number()) }),
        note: v.optional(v.string()),
      }),
    ),
  }),
)('with %s', (_, schema) => {
  const meant = { n: 3, on: true, ids: [1, 2], box: { to: 9 } }
  const written = [
    { n: '3', note: null, on: 'true', ids: '[1,"2"]', box: '{"to":"9","from":null}' },
    { box: { from: null, to: ' 9 ' }, ids: ['1', 2], on: true, n: '3.0', note: null },
  ]

  test.each(written)('every read gives what was meant, in one attempt (%#)', async (args) => {
    const execute = async (live, ctx) => [
      await collect(ctx.items('ids')),
      await ctx.field('box'),
      await ctx.field('n'),
      live.n,
      await collect(ctx.text('note')),
      await ctx.confirmed(),
    ]
    const result = [[1, 2], { to: 9 }, 3, 3, [], meant]
    expect(await bothWays({ schema, execute }, args)).toEqual({
      early: result,
      waiting: result,
      attempts: 1,
    })
  })

  test('a coerced trigger starts the tool, and coerced items flow', async () => {
    const seen = []
    const execute = async ({ n }, ctx) => {
      for await (const id of ctx.items('ids')) seen.push(n + id)
    }
    const { call } = begin({ schema, execute, early: { triggerFields: ['n'] } })
    call.push('{"n":"3","ids":["1","2",')
    await settle()
    expect(seen).toEqual([4, 5])
  })

  test('approval sees what the tool will', async () => {
    let asked
    const { call } = begin({ schema, execute() {}, needsApproval: (args) => !!(asked = args) })
    call.push(JSON.stringify(written[0]))
    expect([(await call.close()).args, asked]).toEqual([meant, meant])
  })

  test('coerce: false takes nothing, early or waiting', async () => {
    const definition = { schema, execute() {}, coerce: false, early: { triggerFields: ['n'] } }
    const { finish, events } = begin(definition)
    await expect(finish(...JSON.stringify(written[0]))).rejects.toThrow(/n: /)
    expect(events).toEqual([])
  })
})

// The sibling needs coercion, so each case also shows what happens beside one that does.
const beside = (x, more) => object({ x, sibling: number }, more)

test.each([
  [{ type: ['string', 'number'] }, '3', '3'],
  [{}, '[1]', '[1]'],
  [{ type: ['number', 'null'] }, null, null],
  [{ type: ['number', 'null'] }, 'null', null],
  [{ enum: [1, 2] }, '2', 2],
  [{ anyOf: [{ const: 'auto' }, { type: 'integer' }] }, '3', 3],
  [{ allOf: [{ minimum: 1 }, number] }, '3', 3],
  [{ type: 'array', prefixItems: [{ type: 'string' }, number] }, ['1', '2'], ['1', 2]],
  [{ type: 'object', additionalProperties: number }, '{"__proto__":"1"}', { ['__proto__']: 1 }],
  [{ anyOf: [object({ a: number }), object({ b: number })] }, { a: '1' }, { a: '1' }],
])('under %j, %j gives %j', async (x, written, meant) => {
  expect(await check(beside(x), { x: written, sibling: '1' })).toEqual({
    value: { x: meant, sibling: 1 },
  })
})

test.each([
  [number, ''],
  [number, '0x10'],
  [number, '3 apples'],
  [number, '1e999'],
  [number, '12345678901234567891'],
  [number, '"3"'],
  [{ type: 'integer' }, '3.5'],
  [{ type: 'boolean' }, '1'],
  [{ type: 'string' }, 3],
  [{ type: ['string', 'number'], minLength: 2 }, '3'],
  [list(number), '[1,2'],
  [list(number), '1'],
  [list(number), [null]],
  [{ type: 'array' }, '['.repeat(5000) + ']'.repeat(5000)],
  [{ type: 'object' }, "{'a':1}"],
  [object({ a: number }, { required: ['a'] }), { a: null }],
])('what has no one meaning is refused (%#)', async (x, written) => {
  expect((await check(beside(x), { x: written, sibling: '1' })).problem).toMatch(/^x[.:]/)
})

test.each([
  [{ kind: 'count', value: '3' }, 3],
  [{ value: '3', kind: 'count' }, 3],
  [{ value: '3', kind: 'name' }, '3'],
])('a discriminator decides, wherever it comes: %j', async (args, value) => {
  const union = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('count'), value: z.number() }),
    z.object({ kind: z.literal('name'), value: z.string() }),
  ])
  for (const schema of [union, { ...z.toJSONSchema(union) }]) {
    const ends = await bothWays({ schema, execute: (_, ctx) => ctx.field('value') }, args)
    expect(ends).toEqual({ early: value, waiting: value, attempts: 1 })
  }
})

test.each([
  ['preprocess', z.preprocess((text) => JSON.parse(text), z.array(z.number())), '[1]', [1]],
  ['coerce', z.coerce.boolean(), 'false', true],
  ['coerce', z.coerce.number().optional(), null, 0],
  ['catch', z.number().catch(7), '3', 7],
  ['default', z.number().default(7), null, 7],
])("Zod's own %s has its way", async (_, x, written, value) => {
  const definition = {
    schema: z.object({ x, sibling: z.number() }),
    execute: (_, ctx) => ctx.field('x'),
  }
  expect(await bothWays(definition, { x: written, sibling: '1' })).toEqual({
    early: value,
    waiting: value,
    attempts: 1,
  })
})

test('a schema that is not a tool’s does not coerce', () => {
  const schema = new CompiledSchema(object({ n: number }), 'It')
  expect(schema.validate({ n: '3' }).problem).toMatch(/^n: /)
})
