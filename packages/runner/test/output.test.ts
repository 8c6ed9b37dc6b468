import { expect, test } from 'vitest'
import { z } from 'zod'
import { OutputError, run, runStreamed } from '@forerun/runner'
import { agentOf, calls, failure, finish, gate, tool } from './support.js'

const output = z.object({ city: z.string(), days: z.number().default(1) })
const text = (delta) => ({ type: 'text-delta', delta })

test('the model gets the schema, and the result is validated', async () => {
  const agent = agentOf(
    [{ ...calls('a'), text: 'Let me look.' }, '\r\n{"city":"Oslo"}\n'],
    [tool('a')],
    { output },
  )
  expect((await runStreamed(agent, 'go').result).output).toEqual({ city: 'Oslo', days: 1 })
  expect(agent.model.requests[0].output.schema).toMatchObject({
    type: 'object',
    required: ['city'],
  })
})

test('the stream gives each field as it completes', async () => {
  const heard = gate()
  const fields = []
  const agent = agentOf(
    [[text('{"city":"Oslo"'), () => heard.opened, text(',"days":3}'), finish('stop')]],
    [],
    { output },
  )
  for await (const { type, field, value } of runStreamed(agent, 'go')) {
    if (type === 'output-field') heard.open(fields.push([field, value]))
  }
  expect(fields).toEqual([
    ['city', 'Oslo'],
    ['days', 3],
  ])
})

test.each([
  ['It is Oslo.', /not a JSON object/],
  ['{"city":"Os', /not a JSON object/],
  ['{"city":1}', /does not fit its schema: city/],
])('%s is an error that carries the text', async (answer, message) => {
  const error = await failure(run(agentOf([answer], [], { output }), 'go'))
  expect(error).toBeInstanceOf(OutputError)
  expect(error).toMatchObject({
    code: 'invalid_output',
    text: answer,
    message: expect.stringMatching(message),
  })
  expect(error.messages.at(-1).content).toBe(answer)
})

test.each([
  ['length', 'truncated'],
  ['refusal', 'refused'],
])('after %s there is no output', async (reason, status) => {
  expect(
    await run(agentOf([{ text: '{"ci', finish: reason }], [], { output }), 'go'),
  ).toMatchObject({ status, output: undefined })
})

test('a schema that is not an object fails at definition', () => {
  expect(() => agentOf([], [], { output: z.string() })).toThrow(
    'The output schema of agent "main" must describe an object',
  )
})
