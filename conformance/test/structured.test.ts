import { defineAgent, defineTool, run } from '@forerun/runner'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { closedSchemas, recursiveSchemas } from '../src/schemas.js'
import { serveTurns } from '../src/scripted-model.js'
import { targets } from '../src/targets.js'

const text = { type: 'string' }
const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const fields = (count, schema) => ({ ...Array(count).fill(schema) })
const echo = (schema, name = 'echo') => defineTool({ name, schema, execute: (args) => args })

async function ask(target, agent, ...turns) {
  const server = await serveTurns(...turns)
  const model = targets[target](server)
  const end = await run(defineAgent({ name: 'a', model, ...agent }), 'Go').catch((error) => error)
  return { end, bodies: server.bodies }
}

async function expectRefused(target, agent, words) {
  const { end, bodies } = await ask(target, agent)
  expect(end).toMatchObject({ code: 'invalid_definition', message: expect.stringMatching(words) })
  expect(bodies).toEqual([])
}

describe.each(['claude, strict', 'chat, strict', 'responses, strict'])('%s', (target) => {
  test.each(Object.keys(closedSchemas))(
    'takes %s as a strict tool and as an answer',
    async (name) => {
      const schema = closedSchemas[name]
      const { end, bodies } = await ask(
        target,
        { tools: [echo(schema)], output: schema },
        { text: '0' },
      )
      // The server took the request, and it is the scripted answer that does not fit.
      expect(end.code).toBe('invalid_output')
      expect((bodies[0].tools[0].function ?? bodies[0].tools[0]).strict).toBe(true)
    },
  )

  test('leaves out what matches nothing, and keeps the references to the rest', async () => {
    const { bodies } = await ask(target, { tools: [echo(closedSchemas.mcp_never)] })
    const sent = JSON.stringify(bodies[0].tools)
    expect(sent).not.toMatch(/"not|gone|Never/)
    expect(sent).toMatch(/"\$defs":\{"\w+":\{"type":"number"\}\}/)
  })

  test.each([
    [object({ a: { not: {} } }, { required: ['a'] }), /"echo".*No value.*\/properties\/a/],
    [object({ a: { $ref: 'https://example.com/a' } }), /"echo".*has to be a pointer/],
  ])('refuses %j by name', (schema, words) =>
    expectRefused(target, { tools: [echo(schema)] }, words),
  )
})

describe.each(['claude', 'AI SDK claude'])("%s, with an answer's schema", (target) => {
  test("gives the schema's spelling of an enum", async () => {
    const output = z.object({ states: z.array(z.enum(['In progress', 'Done'])) })
    const { end } = await ask(target, { output }, { text: '{"states":["In Progress","Done"]}' })
    expect(end.output).toEqual({ states: ['In progress', 'Done'] })
  })

  test('sends a union as a union', async () => {
    const answer = { text: '{"op":"on"}' }
    const { end, bodies } = await ask(target, { output: closedSchemas.zod_union }, answer)
    expect(end.output).toEqual({ op: 'on' })
    expect(bodies[0].output_config.format.schema.anyOf).toHaveLength(2)
  })

  test.each([
    ...Object.values(recursiveSchemas).map((schema) => [schema, /recursive/]),
    [object(fields(25, text)), /25 optional fields/],
    [object(fields(17, { type: ['string', 'null'] })), /17 nullable or union fields/],
  ])('refuses what the server would: %#', (output, words) =>
    expectRefused(target, { output }, words),
  )
})

describe('claude, strict', () => {
  test('refuses a recursive tool by name', () =>
    expectRefused(
      'claude, strict',
      { tools: [echo(recursiveSchemas.zod_recursive)] },
      /"echo".*recursive/,
    ))

  test('makes one object of an intersection, with the fields of every part', async () => {
    const { bodies } = await ask('claude, strict', { tools: [echo(closedSchemas.mcp_extended)] })
    expect(bodies[0].tools[0].input_schema.properties.port).toMatchObject({
      properties: { name: text, depth: { type: 'number' } },
      required: ['name'],
    })
  })

  test.each([
    [21, 0, undefined, 20],
    [5, 6, undefined, 4],
    [5, 6, object(fields(6, text)), 3],
  ])(
    'of %i tools with %i optional fields, as many are strict as fit',
    async (count, optional, output, fit) => {
      const tools = Array.from({ length: count }, (_, at) =>
        echo(object(fields(optional, text)), `t${at}`),
      )
      const { end, bodies } = await ask('claude, strict', { tools, output }, { text: '{}' })
      expect(end.status).toBe('completed')
      expect(bodies[0].tools.map(({ strict }) => strict === true)).toEqual(
        tools.map((_, at) => at < fit),
      )
    },
  )
})

describe.each(['chat, strict', 'responses, strict'])('%s', (target) => {
  test('takes recursive schemas', async () => {
    const tools = Object.entries(recursiveSchemas).map(([name, schema]) => echo(schema, name))
    expect((await ask(target, { tools })).end.status).toBe('completed')
  })

  test('describes an enum that is too large, and still holds calls to it', async () => {
    const calls = ['zone 1000', 'zone 1001'].map((zone, at) => ({
      id: `c${at}`,
      name: 'echo',
      args: JSON.stringify({ zone, quote: null }),
    }))
    const { end, bodies } = await ask(
      target,
      { tools: [echo(closedSchemas.mcp_many_values)] },
      { calls },
    )
    expect(JSON.stringify(bodies[0].tools)).toContain('zone 1000')
    expect(end.calls.map(({ status }) => status)).toEqual(['ok', 'error'])
  })

  test.each([
    [object(fields(5001, text)), /5001 fields/],
    [object({ a: { const: 'x'.repeat(120_000) } }), /characters/],
    [
      Array(12)
        .fill()
        .reduce((a) => object({ a }), text),
      /11 levels/,
    ],
  ])('refuses a schema that is too large: %#', (schema, words) =>
    expectRefused(target, { tools: [echo(schema)] }, words),
  )
})
