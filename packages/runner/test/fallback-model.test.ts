import { expect, test } from 'vitest'
import { defineAgent, fallbackModel, ModelError, run, runStreamed } from '@forerun/runner'
import { runEndOf } from '@forerun/runner/adapter'
import { scriptedModel } from '@forerun/runner/testing'
import { calls, collect, delta, failure, never, start, tool, whole } from './support.js'

const named = (modelId, turns) => ({ ...scriptedModel(turns), modelId })
const http = (status, options = {}) =>
  new ModelError('model_http', `It said ${status}.`, { status, ...options })
const busy = () => http(429, { reason: 'rate_limit', retryable: true })
const agentOn = (models, tools = [], options = {}) =>
  defineAgent({ name: 'main', model: fallbackModel(models, options), tools })
const answeredBy = ({ turns }) => turns.map(({ model }) => model.modelId)

test.each([
  busy(),
  http(503, { retryable: true }),
  http(401, { reason: 'auth' }),
  http(402, { reason: 'quota' }),
  http(400, { reason: 'context_overflow' }),
  http(404),
  new ModelError('model_connection', 'No route.', { retryable: true }),
])('the next model answers after "$message", and the next turn begins anew', async (error) => {
  const ended = []
  const hooks = { onModelEnd: ({ model }) => void ended.push(model.modelId) }
  const agent = agentOn([named('a', [[error], 'Done.']), named('b', [calls('t')])], [tool('t')])
  const result = await run(agent, 'Go', { hooks })
  expect(result.output).toBe('Done.')
  expect(answeredBy(result)).toEqual(['b', 'a'])
  expect(ended).toEqual(['b', 'a'])
})

test.each([http(400), new TypeError('A bug.')])('"$message" goes to no other', async (error) => {
  const b = named('b', ['Done.'])
  const thrown = await failure(run(agentOn([named('a', [[error]]), b]), 'Go'))
  expect(thrown.message).toContain(error.message)
  expect(b.requests).toEqual([])
})

test('`when` decides in place of the default', async () => {
  const when = (error, model) => error.status === 400 && model.modelId === 'a'
  const agent = agentOn([named('a', [[http(400)], [busy()]]), named('b', ['Done.'])], [], { when })
  expect((await run(agent, 'Go')).output).toBe('Done.')
  expect((await failure(run(agent, 'Go'))).status).toBe(429)
})

test('when all fail, the error names each, and keeps an overflow for the app', async () => {
  const errors = [http(400, { reason: 'context_overflow' }), busy()]
  const error = await failure(
    run(agentOn([named('a', [[errors[0]]]), named('b', [[errors[1]]])]), 'Go'),
  )
  expect(error.reason).toBe('context_overflow')
  expect(error.message).toBe('Every model failed.\na: It said 400.\nb: It said 429.')
  expect(error.cause.errors).toEqual(errors)
})

test('an answer that breaks off is dropped whole, and its retry goes to the next model', async () => {
  const spent = new ModelError('model_stream_failed', 'Spent.', {
    reason: 'quota',
    retryAfterMs: 1e7,
  })
  const ran = []
  const tools = ['x', 'y'].map((name) => tool(name, () => ran.push(name)))
  const a = named('a', [[{ type: 'text-delta', delta: 'Half' }, ...whole('x'), spent], 'Done.'])
  const result = await run(agentOn([a, named('b', [calls('y')])], tools), 'Go')
  expect(ran).toEqual(['y'])
  expect(answeredBy(result)).toEqual(['b', 'a'])
  expect(JSON.stringify(result.messages)).not.toContain('Half')
})

test('text that a reader has seen is not followed by a second answer, nor is a later run misled', async () => {
  const cut = new ModelError('model_stream_cut', 'Cut.', { retryable: true })
  const b = named('b', [])
  const agent = agentOn([named('a', [[{ type: 'text-delta', delta: 'Half' }, cut], 'Done.']), b])
  expect((await failure(collect(runStreamed(agent, 'Go')))).code).toBe('model_stream_cut')
  expect(answeredBy(await run(agent, 'Go'))).toEqual(['a'])
  expect(b.requests).toEqual([])
})

test('an abort asks no further model', async () => {
  const controller = new AbortController()
  const abortAndFail = () => {
    controller.abort()
    throw busy()
  }
  const b = named('b', ['Done.'])
  const agent = agentOn([named('a', [[abortAndFail]]), b])
  expect((await failure(run(agent, 'Go', { signal: controller.signal }))).code).toBe('aborted')
  expect(b.requests).toEqual([])
})

test('a cut turn keeps the name and the data of the model that wrote it, also when nested', async () => {
  const script = scriptedModel([[start('edit'), delta('edit', '{"q":"x",'), never]])
  const b = {
    modelId: 'b',
    stream(request) {
      request.replySoFar(() => ({ providerData: { b: 1 } }))
      return script.stream(request)
    },
  }
  const edit = tool('edit', (_, ctx) => ctx.reject('No.'), { early: { triggerFields: ['q'] } })
  const inner = fallbackModel([named('busy', [[busy()]]), b])
  const result = await run(agentOn([named('a', [[busy()], 'Done.']), inner], [edit]), 'Go')
  expect(answeredBy(result)).toEqual(['b', 'a'])
  expect(result.messages[1].providerData).toEqual({ b: 1 })
  expect(runEndOf(script.requests[0]).aborted).toBe(true)
})

test.each([[[]], [[undefined]], [scriptedModel([])]])(
  '%j is refused as a list of models',
  (models) => {
    expect(() => fallbackModel(models)).toThrow('needs an array of one or more models')
  },
)
