import fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { adapters } from '../../../conformance/src/adapters.js'
import { chat, chatTurn, fetchInPieces, readTurn, responses, responsesTurn } from './helpers.js'

const Step = z.object({
  note: z.string().optional(),
  cost: z.number().nullable(),
  get next() {
    return Step.optional()
  },
})
const schema = z.toJSONSchema(
  z.object({
    limit: z.number().optional(),
    query: z.string(),
    owner: z.string().nullish(),
    units: z.enum(['c', 'f']).default('c'),
    marks: z.array(z.number().nullable()).optional(),
    steps: z.array(Step).optional(),
    edit: z
      .discriminatedUnion('kind', [
        z.object({ kind: z.literal('cut'), to: z.string().optional() }),
        z.object({ kind: z.literal('move'), to: z.string().nullable() }),
      ])
      .optional(),
  }),
  { io: 'input' },
)
const tool = { name: 'search', schema, early: false }

async function argsOf(pieces, { api = 'chat', end = true } = {}) {
  const adapter = adapters[api]
  const body =
    adapter.call('a', 'search') + pieces.map(adapter.args).join('') + (end ? adapter.end() : '')
  const fetch = fetchInPieces([Buffer.from(body)])
  const model = adapter.model({ url: 'http://127.0.0.1', fetch }, { strict: true })
  return (await readTurn(model, { tools: [tool] })).calls[0].args
}

test('sends a closed schema in which optional fields are required and nullable', async () => {
  const before = structuredClone(schema)
  const viaChat = (await chatTurn([chat.end()], { tools: [tool] }, { strict: true })).body.tools[0]
    .function
  const viaResponses = (await responsesTurn([responses.end()], { tools: [tool] }, { strict: true }))
    .body.tools[0]
  expect(viaResponses).toMatchObject(viaChat)
  expect(viaChat).toMatchObject({
    strict: true,
    parameters: {
      additionalProperties: false,
      required: ['limit', 'query', 'owner', 'units', 'marks', 'steps', 'edit'],
      properties: {
        limit: { anyOf: [{ type: 'number' }, { type: 'null' }] },
        query: { type: 'string' },
      },
    },
  })
  expect(JSON.stringify(viaChat)).not.toContain('oneOf')
  expect(schema).toEqual(before)
})

test('names the tool whose schema cannot be strict', async () => {
  const open = { name: 'tag', schema: { type: 'object', additionalProperties: { type: 'string' } } }
  const { error, body } = await chatTurn([], { tools: [open] }, { strict: true })
  expect(error.code).toBe('invalid_definition')
  expect(error.message).toMatch(/"tag".*strict mode.*additionalProperties/)
  expect(body).toBeUndefined()
})

test.each(['chat', 'responses'])('%s: a null for an optional field is absence', async (api) => {
  const text = '{"limit":null,"query":"a","owner":null,"units":null}'
  expect(await argsOf([...text], { api })).toBe('{"query":"a","owner":null}')
})

test('a null is kept where the field is required, and where strict is off', async () => {
  expect(await argsOf(['{"query":null,"constructor":null}'])).toBe(
    '{"query":null,"constructor":null}',
  )
  const events = [chat.call({ id: 'a', name: 'search', args: '{"limit":null}' }), chat.end()]
  expect((await chatTurn(events, { tools: [tool] })).calls[0].args).toBe('{"limit":null}')
})

test('values go on streaming, and a number is ended before the next key is known', async () => {
  expect(await argsOf(['{"limit":null,"query":"tid'], { end: false })).toBe('{"query":"tid')
  expect(await argsOf(['{"limit":5,'], { end: false })).toBe('{"limit":5 ')
})

test.each([
  '{"query":"a","limit":nul',
  '{"query":"a","limit":nil}',
  '{"query":"a","limit":null,}',
  '{"limit":null,}',
  '{"limit":null "query":"a"}',
  '{"limit":5,"units":null5}',
  '{,"query":"a"}',
  '{"limit":null}{"query":"a"}',
])('does not mend %s', async (text) => {
  const args = await argsOf([...text])
  expect(() => JSON.parse(args)).toThrow()
})

test('a structured answer loses its nulls too', async () => {
  const request = { output: { name: 'answer', schema } }
  const text = '{"limit":null,"query":"a"}'
  const viaChat = await chatTurn([[...text].map(chat.text), chat.end()], request, { strict: true })
  const deltas = [...text].map((char) => responses.text(0, char))
  const viaResponses = await responsesTurn([deltas, responses.end()], request, { strict: true })
  expect([viaChat.text, viaResponses.text]).toEqual(['{"query":"a"}', '{"query":"a"}'])
  expect(viaChat.body.response_format.json_schema.strict).toBe(true)
})

test('at any depth, spacing and cut, exactly the absent fields go', async () => {
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
  const nullable = (arbitrary) => fc.option(arbitrary, { freq: 2 })
  const text = fc.string({
    unit: fc.constantFrom('"', '\\', ',', '}', 'null', ':', 'é', '😀', ' '),
  })
  const step = (depth) =>
    fc.record({
      note: optional(text),
      cost: nullable(fc.integer()),
      next: depth > 0 ? optional(step(depth - 1)) : fc.constant(undefined),
    })
  const args = fc.record({
    limit: optional(fc.integer()),
    query: text,
    owner: nullable(text),
    marks: optional(fc.array(nullable(fc.integer()))),
    steps: optional(fc.array(step(3), { maxLength: 3 })),
    edit: optional(
      fc.oneof(
        fc.record({ kind: fc.constant('cut'), to: optional(text) }),
        fc.record({ kind: fc.constant('move'), to: nullable(text) }),
      ),
    ),
  })
  await fc.assert(
    fc.asyncProperty(
      args,
      fc.constantFrom('', ' ', '\r\t'),
      fc.integer({ min: 1, max: 30 }),
      async (value, indent, size) => {
        const written = JSON.stringify(value, (_key, each) => each ?? null, indent)
        const pieces = written.match(new RegExp(`.{1,${size}}`, 'gs'))
        expect(JSON.parse(await argsOf(pieces))).toStrictEqual(JSON.parse(JSON.stringify(value)))
      },
    ),
    { seed: 1, numRuns: 300 },
  )
})
