import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { createToolContext, defineTool, toModelContent } from '@forerun/tool-context'
import { begin, collect } from './support.js'

const execute = (args) => args
const schemas = {
  'JSON Schema': {
    type: 'object',
    properties: {
      q: { type: 'string' },
      box: { type: 'object', properties: { y: { type: 'number' }, x: { type: 'number' } } },
    },
    required: ['q', 'box'],
  },
  Zod: z.object({ q: z.string(), box: z.object({ y: z.number(), x: z.number() }) }),
  ArkType: type({ q: 'string', box: { y: 'number', x: 'number' } }),
  Valibot: toStandardJsonSchema(
    v.object({ q: v.string(), box: v.object({ y: v.number(), x: v.number() }) }),
  ),
}

describe.each(Object.entries(schemas))('with %s', (_, schema) => {
  test('the model is shown an object schema', () => {
    const { jsonSchema } = defineTool({ name: 't', schema, execute })
    expect(jsonSchema).toMatchObject({ type: 'object', properties: { q: { type: 'string' } } })
    expect(jsonSchema).not.toHaveProperty('$schema')
  })

  test('a violation names its field', async () => {
    await expect(
      begin({ schema, execute }).finish('{"q":"a","box":{"x":1,"y":"two"}}'),
    ).rejects.toMatchObject({
      code: 'invalid_arguments',
      message: expect.stringContaining('box.y: '),
    })
  })

  test.each(['{"x":1,"y":2}', '{"y":2,"x":1}'])('key order %s causes no rerun', async (box) => {
    const definition = { schema, execute: (args) => JSON.stringify(args) }
    const early = begin({ ...definition, early: { triggerFields: ['box', 'q'] } })
    const chunks = [`{"box":${box},"q":"a"`, '}']
    expect(await early.finish(...chunks)).toBe(await begin(definition).finish(...chunks))
    expect(early.events).toEqual(['start 1 early'])
  })
})

test.each([
  [
    'a trigger that the schema lacks',
    { early: { triggerFields: ['qeury'] } },
    /"qeury".*fields are: q, box/,
  ],
  ['a malformed early', { early: ['q'] }, /triggerFields/],
  ['a schema of a string', { schema: z.string() }, /must describe an object/],
  ['a schema of an array', { schema: { type: 'array' } }, /must describe an object/],
  ['no schema', { schema: undefined }, /must be a JSON Schema object or a Standard Schema/],
  ['unwrapped Valibot', { schema: v.object({}) }, /toStandardJsonSchema/],
  [
    'a type that JSON lacks',
    { schema: z.object({ at: z.date() }) },
    /date.*pass plain JSON Schema/,
  ],
  ['a misspelt needsApproval', { requiresApproval: true }, /"requiresApproval".*needsApproval/],
  ...[
    [{ type: 'str' }, /#\/properties\/q has the unknown type "str"/],
    [{ type: 'array', items: { $ref: '#/no' } }, /q\/items refers to "#\/no"/],
    [z.string(), /q is not plain JSON Schema/],
  ].map(([q, message]) => [
    'a broken JSON Schema',
    { schema: { type: 'object', properties: { q } } },
    message,
  ]),
  ['a timeout of 0', { timeoutMs: 0 }, /timeoutMs 0/],
  ['no function', { execute: undefined }, /execute function/],
])('%s fails at definition, naming the tool', (_, change, message) => {
  const define = () => defineTool({ name: 'lookup', schema: schemas.Zod, execute, ...change })
  expect(define).toThrow(message)
  expect(define).toThrow(
    expect.objectContaining({
      code: 'invalid_definition',
      message: expect.stringContaining('"lookup"'),
    }),
  )
})

test.each([undefined, { triggerFields: ['url'] }])(
  'an async refinement that throws fails only the call (%j)',
  async (early) => {
    const schema = z.object({
      url: z.string().refine(async (url) => new URL(url).protocol === 'https:'),
    })
    await expect(
      begin({ schema, early, execute }).finish('{"url":"no"', '}'),
    ).rejects.toMatchObject({
      code: 'invalid_arguments',
      message: expect.stringContaining('Invalid URL'),
    })
  },
)

test('a frozen JSON Schema works, and its default is only a note', async () => {
  const limit = Object.freeze({ type: 'number', default: 20 })
  const schema = Object.freeze({ type: 'object', properties: Object.freeze({ limit }) })
  expect(await begin({ schema, execute }).finish('{}')).toEqual({})
})

test('a wrong value is not also called a forbidden key', async () => {
  const schema = {
    type: 'object',
    properties: { größe: { type: 'number' } },
    additionalProperties: false,
  }
  const error = await begin({ schema, execute })
    .finish('{"größe":"x","a/b":1}')
    .catch((e) => e)
  expect(error.cause).toEqual([
    { path: ['größe'], message: expect.stringContaining('Expected "number"') },
    { path: ['a/b'], message: 'The schema does not allow this.' },
  ])
})

test('triggers are found through references and unions', async () => {
  const union = z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('a') }),
    z.object({ kind: z.literal('b'), n: z.number() }),
  ])
  const referring = {
    $ref: '#/$defs/args',
    $defs: { args: { type: 'object', properties: { n: { type: 'number' } } } },
  }
  for (const schema of [union, referring]) {
    const { finish, events } = begin({
      schema,
      early: { triggerFields: ['n'] },
      execute: ({ n }) => n,
    })
    expect(await finish('{"n":1,', '"kind":"b"}')).toBe(1)
    expect(events).toEqual(['start 1 early'])
  }
})

test('createToolContext runs a tool in a unit test', async () => {
  const progress = []
  const controller = new AbortController()
  const args = { body: 'hi', list: [1, 2] }
  const ctx = createToolContext({
    args,
    context: 'me',
    signal: controller.signal,
    onProgress: ({ data }) => progress.push(data),
  })
  await ctx.sendProgress('half')
  expect(progress).toEqual(['half'])
  expect([ctx.context, ctx.attempt, await ctx.field('body'), await ctx.confirmed()]).toEqual([
    'me',
    1,
    'hi',
    args,
  ])
  expect([await collect(ctx.text('body')), await collect(ctx.items('list'))]).toEqual([
    ['hi'],
    [1, 2],
  ])
  controller.abort(new Error('stop'))
  await expect(ctx.field('body')).rejects.toThrow('stop')
})

describe('toModelContent', () => {
  const tool = defineTool({ name: 't', schema: { type: 'object' }, execute })
  const parts = [{ type: 'image', data: 'AAAA', mediaType: 'image/png' }]
  const cycle = {}
  cycle.self = cycle

  test.each([
    ['text', 'text'],
    [{ a: [1] }, '{"a":[1]}'],
    [null, 'null'],
    [undefined, '(no output)'],
    [parts, JSON.stringify(parts)],
  ])('shows %j as %j', async (result, content) => {
    expect(await toModelContent(tool, result)).toBe(content)
  })

  test('takes parts only from toModelOutput', async () => {
    expect(await toModelContent({ ...tool, toModelOutput: () => parts }, 1)).toEqual(parts)
  })

  test.each([
    [cycle, /circular/],
    [1n, /BigInt/],
    [() => 1, /function/],
    [new Map([[1, 2]]), /Map/],
  ])('refuses what cannot be JSON (%#)', async (result, message) => {
    await expect(toModelContent(tool, result)).rejects.toMatchObject({
      code: 'invalid_result',
      message: expect.stringMatching(message),
    })
  })
})
