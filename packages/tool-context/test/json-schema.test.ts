import { Validator } from '@cfworker/json-schema'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import * as mini from 'zod/mini'
import { defineTool, jsonSchemaOf, validateArguments } from '@forerun/tool-context'
import { check, chooser, list, object } from './schema-support.js'
import { begin } from './support.js'

const passes = async (x, value, more?) =>
  (await check(object({ x }, more), { x: value }, { coerce: false })).problem === undefined
const string = (more) => ({ type: 'string', ...more })

test('verdicts are those of an independent validator', async () => {
  const { below, pick } = chooser(1)
  const some = (make) => Array.from({ length: 1 + below(3) }, make)
  const key = () => pick(['a', 'b', 'ab'])
  const value = (depth) =>
    depth > 0 && below(3) > 0
      ? pick([
          () => some(() => value(depth - 1)),
          () => Object.fromEntries(some(() => [key(), value(depth - 1)])),
        ])()
      : pick([0, 1, 2, 2.5, 0.3, -3, '', 'a', 'bb', '😀', null, true])
  const schema = (depth) => {
    if (depth === 0) return pick([true, false, {}, { type: 'number' }, { const: 'a' }])
    const sub = () => schema(depth - 1)
    const member = () => (below(4) > 0 ? sub() : { $ref: '#/properties/x' })
    const makers = {
      type: () => pick(['object', 'array', 'string', 'integer', ['number', 'object']]),
      required: () => [key()],
      pattern: () => '^a',
      enum: () => [1, 'a', { a: 1 }],
      const: () => value(1),
      multipleOf: () => pick([2, 0.5, 0.1]),
      dependentRequired: () => ({ [key()]: [key()] }),
      ...Object.fromEntries(
        ['imum', 'Length', 'Items', 'Properties', 'Contains']
          .flatMap((what) => [`min${what}`, `max${what}`])
          .concat('exclusiveMinimum', 'exclusiveMaximum')
          .map((name) => [name, () => 1 + below(2)]),
      ),
      uniqueItems: () => true,
      properties: () => Object.fromEntries(some(() => [key(), member()])),
      patternProperties: () => ({ '^a': member() }),
      dependentSchemas: () => ({ [key()]: sub() }),
      prefixItems: () => some(member),
      ...Object.fromEntries(['allOf', 'anyOf', 'oneOf'].map((name) => [name, () => some(sub)])),
      ...Object.fromEntries(['not', 'if', 'then', 'else'].map((name) => [name, sub])),
      ...Object.fromEntries(
        ['items', 'contains', 'additionalProperties', 'propertyNames']
          .concat('unevaluatedProperties', 'unevaluatedItems')
          .map((name) => [name, member]),
      ),
    }
    return Object.fromEntries(some(() => pick(Object.entries(makers))).map(([k, f]) => [k, f()]))
  }
  const verdicts = []
  for (let round = 0; round < 1000; round++) {
    const x = schema(3)
    const library = new Validator(structuredClone(object({ x })), '2020-12', false)
    for (const item of [value(3), value(2), value(1)]) {
      const { valid } = library.validate({ x: item })
      verdicts.push(valid)
      if ((await passes(x, item)) !== valid) expect.fail(JSON.stringify({ x, item, valid }))
    }
  }
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(400)
  expect(verdicts.filter((valid) => !valid).length).toBeGreaterThan(400)
})

test.each([
  ['a pointer', { $ref: '#/$defs/n' }, { $defs: { n: { type: 'number' } } }],
  ['an anchor', { $ref: '#n' }, { $defs: { n: { $anchor: 'n', type: 'number' } } }],
  ['an id', { $ref: 'urn:n' }, { $defs: { n: { $id: 'urn:n', type: 'number' } } }],
  [
    'a relative id, and from there on',
    { $ref: 'parts/n.json' },
    {
      $id: 'https://example.com/root.json',
      $defs: {
        m: { type: 'string' },
        n: { $id: 'parts/n.json', $ref: '#/$defs/m', $defs: { m: { type: 'number' } } },
      },
    },
  ],
  [
    'an id of draft 4',
    { $ref: '#n' },
    {
      $schema: 'http://json-schema.org/draft-04/schema#',
      definitions: { n: { id: '#n', type: 'number' } },
    },
  ],
  [
    'a pointer behind the id that Zod writes',
    { $ref: '#/$defs/n' },
    { $defs: { n: { id: 'n', $ref: '#/$defs/m' }, m: { type: 'number' } } },
  ],
  [
    'a pointer with escapes',
    { $ref: '#/$defs/a~1b%25 é' },
    { $defs: { 'a/b% é': { type: 'number' } } },
  ],
  [
    "OpenAPI's components",
    { $ref: '#/components/n' },
    { components: { n: { $ref: '#/components/m' }, m: { type: 'number' } } },
  ],
  ['the root', { anyOf: [{ $recursiveRef: '#' }, { type: 'number' }] }, {}],
  [
    'a pointer whose siblings draft 7 ignores',
    { $ref: '#/definitions/n', minimum: 5 },
    { $schema: 'http://json-schema.org/draft-07/schema#', definitions: { n: { type: 'number' } } },
  ],
])('a reference is followed to %s', async (_, x, more) => {
  expect([await passes(x, 1, more), await passes(x, 'a', more)]).toEqual([true, false])
})

test('a reference that leads nowhere lets nothing pass, and is named', async () => {
  const $ref = 'https://example.com/other.json'
  for (const x of [{ $ref }, { not: { $ref } }]) {
    expect((await check(object({ x }), { x: 1 })).problem).toContain($ref)
  }
})

test.each([
  [{ multipleOf: 0.01 }, 19.99, 19.995],
  [{ multipleOf: 3 }, 3 * 2 ** 51, 2 ** 53],
  [{ minimum: 1, exclusiveMinimum: true }, 2, 1],
  [{ maximum: 1, exclusiveMaximum: false }, 1, 2],
  [{ const: { a: 1, b: [2] } }, { b: [2], a: 1 }, { a: 1, b: ['2'] }],
  [{ required: ['toString'] }, { toString: 1 }, {}],
  [{ contains: { const: 1 }, minContains: 0, maxContains: 1 }, [], [1, 1]],
  [{ items: [{ type: 'string' }], additionalItems: false }, ['a'], ['a', 1]],
  [{ dependencies: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }],
  [
    { uniqueItems: true },
    [[[1], 2], [[1, 2]], 1, '1'],
    JSON.parse('[{"a":1,"b":2},{"b":2,"a":1}]'),
  ],
  [{ additionalProperties: { type: 'string' } }, { '\ud83d': 'x' }, { '\ud83d': 1 }],
  [{ propertyNames: { maxLength: 1 } }, { '\ud83d': 1 }, { '\ud83dx': 1 }],
  [
    { properties: { a: true }, unevaluatedProperties: { type: 'string' } },
    { '\ud83d': 'x', a: 1 },
    { '\ud83d': 1 },
  ],
  [{ contains: { additionalProperties: { const: 1 } } }, [{ '\ud83d': 1 }], [{ '\ud83d': 2 }]],
  [{ contains: string({ pattern: '(?i)^a\\-' }) }, ['b', 'A-'], ['b']],
])('%j tells good from bad', async (x, good, bad) => {
  expect([await passes(x, good), await passes(x, bad)]).toEqual([true, false])
})

describe('patterns and formats', () => {
  test.each([
    ['^[A-Z]{2}\\-\\d+$', 'AB-12', 'AB12'],
    ['(?i)^abc$', 'AbC', 'abd'],
    ['^[\\w-.]+$', 'a-b.c', 'a b'],
    ['^\\p{L}\\_$', 'é_', '1_'],
    ['\\A(?P<year>\\d{4})\\Z', '2024', 'A2024Z'],
    ['^{\\w+}$', '{a}', 'a'],
  ])('%s is honoured', async (pattern, good, bad) => {
    expect(await passes(string({ pattern }), good)).toBe(true)
    expect((await check(object({ x: { pattern } }), { x: bad })).problem).toMatch(/^x: .*pattern/)
    const keyed = { patternProperties: { [pattern]: true }, additionalProperties: false }
    expect([await passes(keyed, { [good]: 1 }), await passes(keyed, { [bad]: 1 })]).toEqual([
      true,
      false,
    ])
  })

  test.each(['^[[:alpha:]]+$', '^a++$', '(?x) a', '^\\p{Alnum}$', '('])(
    '%s cannot be read, and refuses nothing',
    async (pattern) => {
      for (const x of [{ pattern }, { not: { pattern } }, { oneOf: [{ pattern }, string()] }]) {
        expect(await passes(x, 'a')).toBe(true)
      }
      const keyed = { patternProperties: { [pattern]: true }, additionalProperties: false }
      expect(await passes(keyed, { a: 1 })).toBe(true)
    },
  )

  test('a format is a note, also where it tells options apart', async () => {
    expect(await passes(string({ format: 'url' }), 'http://localhost:3000')).toBe(true)
    const either = { oneOf: [string({ format: 'date' }), string({ format: 'uri' })] }
    expect([await passes(either, '2024-01-01'), await passes(either, 1)]).toEqual([true, false])
    expect(await passes(object({ format: { type: 'number' } }), { format: 'a' })).toBe(false)
  })

  test.each([
    [z.string().regex(/^abc$/i), 'ABC', ['start 1 early']],
    [z.string().regex(/^abc$/i), 'ABD', []],
    [z.url(), 'http://localhost:3000', ['start 1 early']],
  ])('Zod decides on the early start (%#)', (x, value, expected) => {
    const early = { triggerFields: ['x'] }
    const { call, events } = begin({ schema: z.object({ x }), early, execute() {} })
    call.push(`{"x":"${value}",`)
    expect(events).toEqual(expected)
  })
})

describe('size and depth', () => {
  const nest = (depth, wrap, leaf) => Array.from({ length: depth }).reduce(wrap, leaf)
  const node = { $ref: '#/$defs/node' }
  const size = { type: 'number' }
  const tagged = (kind) => object({ below: list(node), size, kind: { const: kind } })

  // Tried to their full depth, these would take 2 ** 200 steps.
  test.each([
    ['tags', { oneOf: ['a', 'b', 'c'].map(tagged) }],
    ['no tags', { anyOf: [1, 2].map((n) => object({ below: list(node), size, [n]: size })) }],
    ['allOf', { allOf: [object({ below: list(node) }), object({ below: list(node), size })] }],
  ])('a recursive schema with %s is validated, coerced and explained', async (_, definition) => {
    const schema = object({ tree: node }, { $defs: { node: definition } })
    const tree = (size) => ({
      tree: nest(200, (inner) => ({ below: [inner], kind: 'b' }), { kind: 'c', size }),
    })
    expect(await check(schema, tree(1))).toEqual({ value: tree(1) })
    expect(await check(schema, tree('1'))).toEqual({ value: tree(1) })
    expect((await check(schema, tree('big'))).problem).toMatch(/^tree(\.below\.0){200}\.size: /)
  })

  test('only the option that a tag names is explained', async () => {
    const schema = object({ x: node }, { $defs: { node: { oneOf: ['a', 'b'].map(tagged) } } })
    const x = { kind: 'a', below: [{ kind: 'b', size: true }] }
    expect((await check(schema, { x })).cause).toEqual([
      { path: ['x', 'below', '0', 'size'], message: expect.stringContaining('"number"') },
    ])
  })

  test('long lists pass under anyOf and uniqueItems, or fail briefly', async () => {
    const numbers = Array.from({ length: 100_000 }, (_, at) => at)
    const either = { anyOf: [list(string()), list(size, { uniqueItems: true })] }
    expect(await passes(either, numbers)).toBe(true)
    const { problem } = await check(object({ x: list(string()) }), { x: numbers })
    expect(problem).toMatch(/^x\.0: .*and at least 90 more$/)
  })

  const Json = z.lazy(() => z.union([z.number(), z.array(Json)]))
  const recursive = z.object({ a: Json })
  test.each([{ type: 'object' }, recursive, { ...z.toJSONSchema(recursive) }])(
    'arguments work to a depth of 512, whatever the limit (%#)',
    async (schema) => {
      const text = (depth) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}`
      const definition = { schema, early: { triggerFields: ['a'] }, execute: ({ a }) => a.length }
      const start = () => begin(definition, { maxArgumentDepth: Infinity })
      const deepest = start()
      expect([await deepest.finish(text(512), '}'), deepest.contexts.length]).toEqual([1, 1])
      await expect(start().finish(text(513), '}')).rejects.toThrow(/too large.*512 levels/)
      expect((await check(schema, JSON.parse(`${text(20_000)}}`))).problem).toMatch(/512 levels/)
    },
  )

  test('a fractional limit is rounded down', async () => {
    const limits = { maxArgumentLength: 9.5, maxArgumentDepth: 1.5 }
    const start = () => begin({ schema: { type: 'object' }, execute: () => 'ran' }, limits)
    expect(await start().finish('{"a":123}')).toBe('ran')
    await expect(start().finish('{"a":1234}')).rejects.toThrow('at most 9 characters')
    await expect(start().finish('{"a":[]}')).rejects.toThrow('at most 1 levels')
  })
})

test('a copy of a tool has one schema, compiled once, and its own coerce', async () => {
  const tool = defineTool({ name: 't', schema: object({ old: string() }), execute() {} })
  const schema = z.object({ n: z.number() })
  const shown = jsonSchemaOf({ ...tool, schema })
  expect(Object.keys(shown.properties)).toEqual(['n'])
  expect(jsonSchemaOf({ ...tool, schema })).toBe(shown)
  expect(await validateArguments({ ...tool, schema }, { n: '1' })).toEqual({ value: { n: 1 } })
  const exact = await validateArguments({ ...tool, schema, coerce: false }, { n: '1' })
  expect(exact.problem).toMatch(/^n: /)
})

test('zod/mini is told a fix that works', async () => {
  const schema = mini.object({ n: mini._default(mini.number(), 2) })
  expect(() => check(schema, {})).toThrow("z.toJSONSchema(schema, { io: 'input' })")
  const wrapped = mini.toJSONSchema(schema, { io: 'input' })
  expect(await check(wrapped, {})).toEqual({ value: { n: 2 } })
  expect(await check(wrapped, { n: '3' })).toEqual({ value: { n: 3 } })
})
