import { defineTool } from '@forerun/tool-context'
import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { bothWays, check } from './schema-support.js'

const valibot = (a) => toStandardJsonSchema(v.object({ a }))
const piped = (...steps) => valibot(v.pipe(v.string(), ...steps))
const zod = (a) => z.object({ a })
const isOk = (value) => value === 'ok'
const text = { type: 'string' }
const day = '2030-01-02T00:00:00.000Z'

test.each([
  ['v.trim', piped(v.trim(), v.minLength(2)), { ...text, minLength: 2 }, ' ab ', 'ab', ' a '],
  [
    'v.check',
    piped(v.check(isOk), v.description('D')),
    { ...text, description: 'D' },
    'ok',
    'ok',
    'no',
  ],
  ['v.toLowerCase', piped(v.toLowerCase(), v.brand('b')), text, 'OK', 'ok', 1],
  ['v.regex with a flag', piped(v.regex(/^ok$/i)), text, 'OK', 'OK', 'no'],
  ['v.custom', valibot(v.custom(isOk)), {}, 'ok', 'ok', 'no'],
  [
    'v.undefined',
    valibot(v.union([v.string(), v.undefined()])),
    { anyOf: [text, { not: {} }] },
    'ok',
    'ok',
    1,
  ],
  [
    'v.checkAsync',
    toStandardJsonSchema(v.objectAsync({ a: v.pipeAsync(v.string(), v.checkAsync(isOk)) })),
    ...[text, 'ok', 'ok', 'no'],
  ],
  ["ArkType's narrow", type({ a: type('string').narrow(isOk) }), text, 'ok', 'ok', 'no'],
  ["ArkType's trim", type({ a: 'string.trim' }), text, ' ok ', 'ok', 1],
  [
    "ArkType's undefined",
    type({ a: 'string | undefined' }),
    { anyOf: [text, { not: {} }] },
    'ok',
    'ok',
    1,
  ],
  ['z.refine', zod(z.string().trim().refine(isOk)), text, ' ok ', 'ok', 'no'],
  ['z.custom', zod(z.custom(isOk)), {}, 'ok', 'ok', 'no'],
  [
    'z.coerce.date',
    zod(z.coerce.date().optional()),
    { ...text, format: 'date-time' },
    day,
    new Date(day),
    'no',
  ],
  ['z.coerce.bigint', zod(z.coerce.bigint()), { ...text, pattern: '^-?\\d+$' }, '12', 12n, 'no'],
  [
    'z.preprocess',
    zod(z.preprocess((value) => new Date(value), z.date())),
    ...[{ ...text, format: 'date-time' }, day, new Date(day), 'no'],
  ],
])('%s applies, and the model is shown the input', async (_, schema, shown, good, value, bad) => {
  const definition = { schema, execute: (_, ctx) => ctx.field('a') }
  expect(defineTool({ name: 't', ...definition }).jsonSchema.properties.a).toEqual(shown)
  expect(await bothWays(definition, { a: good })).toMatchObject({ early: value, waiting: value })
  expect((await check(schema, { a: bad })).problem).toMatch(/^a: /)
})

test.each([
  valibot(v.date()),
  valibot(v.pipe(v.bigint(), v.check(isOk))),
  zod(z.date().optional()),
  zod(z.array(z.instanceof(URL))),
  zod(z.map(z.string(), z.string())),
])('an input that JSON cannot hold is refused: %#', (schema) => {
  expect(() => defineTool({ name: 't', schema, execute() {} })).toThrow('types that JSON can hold')
})

const shapes = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dot') }),
  z.object({ kind: z.literal('Line'), length: z.number() }),
])

test.each([
  [z.enum(['In progress', 'Done']), 'In Progress', 'In progress'],
  [z.array(z.enum(['ÉTÉ']).nullable()), ['été', null], ['ÉTÉ', null]],
  [z.union([z.enum(['a']), z.string()]), 'A', 'A'],
  [z.enum(['mW', 'MW']), 'MW', 'MW'],
  [shapes, { kind: 'line', length: '2' }, { kind: 'Line', length: 2 }],
])('a listed value in other letter case gets its own spelling: %#', async (a, written, value) => {
  const definition = { schema: zod(a), execute: (_, ctx) => ctx.field('a') }
  expect(await bothWays(definition, { a: written })).toEqual({
    early: value,
    waiting: value,
    attempts: 1,
  })
})

test('letter case is not guessed between two values, or with coerce off', async () => {
  expect((await check(zod(z.enum(['mW', 'MW'])), { a: 'mw' })).problem).toMatch(/^a: /)
  expect((await check(zod(z.enum(['on'])), { a: 'On' }, { coerce: false })).problem).toMatch(/^a: /)
})
