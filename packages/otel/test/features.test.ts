import { agentAsTool, fallbackModel, ModelError, resume, run, runStreamed } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { SpanStatusCode } from '@opentelemetry/api'
import * as conventions from '@opentelemetry/semantic-conventions/incubating'
import { expect, test, vi } from 'vitest'
import { agentOn, calling, ms, never, sleep, slowCall, tool, tracing } from './helpers.js'

const slow = (execute) => tool(execute, { name: 'tests', background: { afterMs: 100 } })
const reporting = slow(async (_, ctx) => {
  await sleep(500)
  await ctx.sendProgress('half')
  await sleep(500)
})
const failed = (spans) =>
  spans.filter(({ status }) => status.code === SpanStatusCode.ERROR).map(({ name }) => name)

test("a background call's span outlives its turn", async () => {
  const { run, spans } = tracing()
  await run(agentOn([calling('tests'), 'Started.', 'Green.'], { tools: [reporting] }))

  const [span, ...others] = spans('execute_tool')
  const since = (time) => ms(time) - ms(span.startTime)
  expect(others).toEqual([])
  expect(ms(span.duration)).toBe(1000)
  expect(spans('chat').map(({ startTime }) => since(startTime))).toEqual([0, 100, 1000])
  expect(span.attributes).toMatchObject({ 'forerun.tool.background': true })
  expect(span.events.map(({ name, time }) => [name, since(time)])).toEqual([
    ['forerun.tool.background', 100],
    ['forerun.tool.progress', 500],
  ])
})

test.each(['run', 'first agent'])('it outlives a handoff, with hooks on the %s', async (on) => {
  const { run, spans, hooks } = tracing()
  const next = agentOn(['Waiting.', 'Green.'], { name: 'next' })
  const script = [calling('tests'), calling('transfer_to_next')]
  const agent = agentOn(script, {
    tools: [reporting],
    handoffs: [next],
    ...(on !== 'run' && { hooks }),
  })
  if (on === 'run') await run(agent)
  else await Promise.all([runStreamed(agent, 'Go').result, vi.runAllTimersAsync()])

  expect(spans('invoke_agent main')[0].attributes['forerun.handoff.to']).toBe('next')
  expect(
    spans('execute_tool tests').map(({ duration, attributes }) => [
      ms(duration),
      attributes['forerun.tool.status'],
    ]),
  ).toEqual([[1000, 'ok']])
})

test('it ends when the model cancels the call, or the run fails', async () => {
  const { run, spans } = tracing()
  const cancel = calling('cancel_call', { call_id: 'call_1_1' })
  await run(agentOn([calling('tests'), cancel, 'Stopped.'], { tools: [slow(never)] }))
  await run(agentOn([calling('tests'), [new Error('Down')]], { tools: [slow(never)] }))

  const statuses = spans('execute_tool tests').map((span) => span.attributes['forerun.tool.status'])
  expect(statuses).toEqual(['aborted', 'aborted'])
})

test('a cut turn is marked, and only its call has failed', async () => {
  const { run, spans } = tracing()
  const tools = [tool((_, ctx) => sleep(50).then(() => ctx.reject('No such index.')))]
  await run(agentOn([slowCall('search', ['{"query":"a",', '"limit":5}']), 'Sorry.'], { tools }))

  const chats = spans('chat')
  expect(chats.map(({ attributes }) => attributes['forerun.model.cut'])).toEqual([true, undefined])
  expect(ms(chats[0].duration)).toBe(50)
  expect(spans('invoke_agent')[0].attributes['forerun.run.cut_turns']).toBe(1)
  expect(failed(spans())).toEqual(['execute_tool search'])
  expect(spans('execute_tool').map(({ attributes }) => attributes)).toMatchObject([
    { 'forerun.tool.discarded': true },
    { 'error.type': 'rejected' },
  ])
})

test('steering is an event, without its words', async () => {
  const { hooks, spans } = tracing({ captureContent: true })
  const model = scriptedModel(['Yes', 'Oui'], { delayMs: 100 })
  const stream = runStreamed(agentOn([], { model }), 'Go', { hooks })
  setTimeout(() => stream.steer('In French.'), 50)
  await Promise.all([stream.result, vi.runAllTimersAsync()])

  const [{ events, startTime }] = spans('invoke_agent')
  expect(
    events.map(({ name, time, attributes }) => [name, ms(time) - ms(startTime), attributes]),
  ).toEqual([['forerun.steer', 100, {}]])
})

test.each([
  ['input', true],
  ['input', false],
  ['output', true],
])('a refusal of the %s is no error; its reason is content: %s', async (side, captureContent) => {
  const { run, spans } = tracing({ captureContent })
  const model = scriptedModel(['Yes'], { delayMs: 100 })
  const check = () => sleep(10).then(() => ({ reason: 'Off topic.' }))
  await run(agentOn([], { model, guardrails: { [side]: [check] } }))

  const [{ attributes }] = spans('invoke_agent')
  expect(attributes['forerun.run.status']).toBe('refused')
  expect(attributes['forerun.run.refusal_reason']).toBe(captureContent ? 'Off topic.' : undefined)
  expect(failed(spans())).toEqual([])
})

test('an inner pause closes every span, and fails none', async () => {
  const { run, spans, hooks } = tracing()
  const tools = [tool(() => 'found', { needsApproval: true, early: false })]
  const inner = agentOn([calling('search', { query: 'a' }), 'Found.'], { name: 'inner', tools })
  const helper = agentAsTool(inner, { name: 'ask', description: 'Helps.', pause: true })
  const agent = agentOn([calling(helper.name, { input: 'Look' }), 'Done.'], { tools: [helper] })
  const { state, pending } = await run(agent)
  const resumed = resume(agent, state, { approvals: { [pending[0].callId]: true }, hooks })
  await Promise.all([resumed, vi.runAllTimersAsync()])

  const statuses = spans('invoke_agent').map(({ attributes }) => attributes['forerun.run.status'])
  expect(statuses).toEqual(['paused', 'paused', 'completed', 'completed'])
  expect(failed(spans())).toEqual([])
})

test('under a fallback, the span names the model that answered', async () => {
  const { run, spans } = tracing()
  const down = [new ModelError('model_http', 'Down', { retryable: true })]
  const model = fallbackModel([
    { ...scriptedModel([down]), provider: 'openai', modelId: 'first' },
    { ...scriptedModel(['Hi']), provider: 'amazon-bedrock', modelId: 'second' },
  ])
  await run(agentOn([], { model }))

  expect(spans('chat')[0].attributes).toMatchObject({
    [conventions.ATTR_GEN_AI_PROVIDER_NAME]: 'aws.bedrock',
    [conventions.ATTR_GEN_AI_REQUEST_MODEL]: 'first',
    [conventions.ATTR_GEN_AI_RESPONSE_MODEL]: 'second',
  })
})

test.each([
  ['openai.responses', 'OPENAI'],
  ['openai.chat', 'OPENAI'],
  ['anthropic.messages', 'ANTHROPIC'],
  ['azure.responses', 'AZURE_AI_OPENAI'],
  ['azure.ai.inference', 'AZURE_AI_INFERENCE'],
  ['bedrock.anthropic', 'AWS_BEDROCK'],
  ['google.vertex.chat', 'GCP_VERTEX_AI'],
  ['vertex.anthropic', 'GCP_VERTEX_AI'],
  ['google.generative-ai', 'GCP_GEMINI'],
  ['cohere.chat', 'COHERE'],
  ['DeepSeek', 'DEEPSEEK'],
  ['groq.chat', 'GROQ'],
  ['mistral.chat', 'MISTRAL_AI'],
  ['perplexity', 'PERPLEXITY'],
  ['xai.responses', 'X_AI'],
  ['llama.cpp', undefined],
  ['openai-compatible', undefined],
])('the provider %s has the name %s of the conventions', async (provider, constant) => {
  const { run, spans } = tracing()
  await run(agentOn([], { model: { ...scriptedModel(['Hi']), provider } }))
  const name = constant ? conventions[`GEN_AI_PROVIDER_NAME_VALUE_${constant}`] : provider
  expect(spans().map(({ attributes }) => attributes['gen_ai.provider.name'])).toEqual([name, name])
})

test("a summary has a span of its own, and is in the agent's usage", async () => {
  const t = tracing()
  const usage = { inputTokens: 1, outputTokens: 1 }
  const model = { ...scriptedModel([{ text: 'Summary', usage }]), modelId: 'small' }
  const history = [
    { role: 'user', content: 'x'.repeat(9000) },
    { role: 'assistant', content: 'Noted.' },
    { role: 'user', content: 'Go' },
  ]
  const agent = agentOn([{ text: 'Done', usage }], { compact: { atTokens: 1000, model } })
  await run(agent, history, { hooks: t.hooks })

  expect(t.tree()).toEqual(['invoke_agent main', '  chat small', '  chat scripted'])
  expect(t.spans().map(({ attributes }) => attributes)).toMatchObject([
    { 'forerun.compact.reason': 'atTokens', 'gen_ai.usage.input_tokens': 1 },
    {},
    { 'gen_ai.request.model': 'scripted', 'gen_ai.usage.input_tokens': 2 },
  ])
})
