import { otelHooks } from '@forerun/otel'
import { ModelError } from '@forerun/runner'
import { SpanKind, SpanStatusCode } from '@opentelemetry/api'
import * as conventions from '@opentelemetry/semantic-conventions/incubating'
import { expect, test, vi } from 'vitest'
import { agentOn, calling, ms, never, sleep, slowCall, tool, tracing } from './helpers.js'

const PIECES = ['{"query":"secret"', ',"limit":5}']
const statusOf = ({ status, attributes }) => [
  status.code === SpanStatusCode.ERROR,
  attributes['error.type'],
]

test('an agent, its turns and its tool get spans under the conventions', async () => {
  const t = tracing({ captureContent: true })
  const usage = {
    inputTokens: 9,
    outputTokens: 5,
    cachedInputTokens: 4,
    cacheWriteTokens: 3,
    reasoningTokens: 2,
  }
  const turn = slowCall('search', PIECES, { type: 'finish', reason: 'tool-calls', usage })
  const tools = [tool(() => sleep(250).then(() => ({ hits: 1 })), { description: 'Finds.' })]
  // The wall clock is set on, as after a laptop's sleep.
  vi.setSystemTime(Date.now() + 3_600_000)
  const start = Date.now()
  await t.run(agentOn([turn, { text: 'Done', usage }], { tools, description: 'Helps.' }))

  expect(t.tree()).toEqual([
    'invoke_agent main',
    '  chat scripted',
    '  execute_tool search',
    '  chat scripted',
  ])
  const [chat, search, , agent] = t.spans()
  const times = ({ startTime, endTime }) => [ms(startTime) - start, ms(endTime) - start]
  expect([agent, chat, search].map(times)).toEqual([
    [0, 250],
    [0, 200],
    [0, 250],
  ])
  expect([agent, chat, search].map(({ kind }) => kind)).toEqual([
    SpanKind.INTERNAL,
    SpanKind.CLIENT,
    SpanKind.INTERNAL,
  ])
  expect(agent.attributes).toMatchObject({
    'gen_ai.operation.name': conventions.GEN_AI_OPERATION_NAME_VALUE_INVOKE_AGENT,
    'gen_ai.agent.name': 'main',
    'gen_ai.usage.input_tokens': 18,
    'forerun.run.status': 'completed',
  })
  expect(chat.attributes).toEqual({
    'gen_ai.operation.name': conventions.GEN_AI_OPERATION_NAME_VALUE_CHAT,
    'gen_ai.provider.name': 'forerun',
    'gen_ai.request.model': 'scripted',
    'gen_ai.request.stream': true,
    'gen_ai.response.finish_reasons': ['tool_call'],
    'gen_ai.usage.input_tokens': 9,
    'gen_ai.usage.output_tokens': 5,
    'gen_ai.usage.cache_read.input_tokens': 4,
    'gen_ai.usage.cache_write.input_tokens': 3,
    'gen_ai.usage.cache_creation.input_tokens': 3,
    'gen_ai.usage.reasoning.output_tokens': 2,
  })
  expect(search.attributes).toMatchObject({
    'gen_ai.operation.name': conventions.GEN_AI_OPERATION_NAME_VALUE_EXECUTE_TOOL,
    'gen_ai.agent.name': 'main',
    'gen_ai.tool.name': 'search',
    'gen_ai.tool.call.id': 'c1',
    'gen_ai.tool.call.arguments': '{"query":"secret","limit":5}',
    'gen_ai.tool.call.result': '{"hits":1}',
    'forerun.tool.early': true,
    'forerun.tool.head_start_ms': 200,
    'forerun.tool.status': 'ok',
  })
  const used = t.spans().flatMap(({ attributes }) => Object.keys(attributes))
  const known = [...Object.values(conventions), 'gen_ai.usage.cache_write.input_tokens']
  expect(used.filter((name) => !name.startsWith('forerun.') && !known.includes(name))).toEqual([])
})

test('a discarded attempt is marked, and is no error', async () => {
  const t = tracing()
  await t.run(
    agentOn([slowCall('search', PIECES), 'Done'], { tools: [tool(({ limit }) => limit)] }),
  )
  const [first, second] = t.spans('execute_tool')
  expect(first.attributes).toMatchObject({
    'forerun.tool.attempt': 1,
    'forerun.tool.discarded': true,
  })
  expect(statusOf(first)).toEqual([false, undefined])
  expect(second.attributes).toMatchObject({
    'forerun.tool.attempt': 2,
    'forerun.tool.head_start_ms': 100,
  })
  expect(second.attributes).not.toHaveProperty(['forerun.tool.discarded'])
})

test('progress is capped, and keeps its own times behind a slow hook', async () => {
  const t = tracing({ maxProgressEvents: 3, captureContent: true })
  const search = tool(async (_, ctx) => {
    for (const data of [{ n: 1 }, 'two', 3n, 4, 5])
      await sleep(10).then(() => void ctx.sendProgress(data))
  })
  await t.run(agentOn([calling('search'), 'Done'], { tools: [search] }), {
    hooks: { onToolProgress: () => sleep(500) },
  })
  const [{ events, attributes, startTime, duration }] = t.spans('execute_tool')
  expect(
    events.map((event) => [
      ms(event.time) - ms(startTime),
      event.attributes['forerun.progress.data'],
    ]),
  ).toEqual([
    [10, '{"n":1}'],
    [20, 'two'],
    [30, '(not JSON)'],
  ])
  expect(attributes['forerun.tool.progress_count']).toBe(5)
  expect(ms(duration)).toBe(50)
})

test.each([
  [undefined, []],
  [true, ['progress', 'thrown', 'argument', 'result', 'model'].sort()],
])('with captureContent: %s, spans hold the content %j', async (captureContent, expected) => {
  const t = tracing({ captureContent })
  const search = tool(async ({ query }, ctx) => {
    await ctx.sendProgress('secret-progress')
    if (query) throw new Error('secret-thrown')
    return 'secret-result'
  })
  const turns = [
    slowCall('search', ['{"query":"secret-argument"', '}']),
    calling('search'),
    [new Error('secret-model')],
  ]
  await t.run(agentOn(turns, { tools: [search] }))
  const exported = JSON.stringify(
    t.spans().map(({ name, attributes, events, status }) => [name, attributes, events, status]),
  )
  expect([...new Set(exported.match(/(?<=secret-)\w+/g))].sort()).toEqual(expected)
  expect(t.spans('execute_tool').map(({ events }) => events.length)).toEqual([1, 1, 1])
})

test('calls that never start get a span that says why', async () => {
  const t = tracing()
  const toolCalls = [
    { toolName: 'made up' },
    { toolName: 'search', args: { query: 1 } },
    { toolName: 'search' },
  ]
  const agent = agentOn([{ toolCalls }, 'Done'], { tools: [tool(never, { needsApproval: true })] })
  await t.run(agent, { approve: () => false })
  const seen = t
    .spans('execute_tool')
    .map((span) => [span.name, span.attributes['forerun.tool.status'], ...statusOf(span)])
  expect(seen.sort()).toEqual([
    ['execute_tool search', 'denied', false, undefined],
    ['execute_tool search', 'error', true, 'invalid_arguments'],
    ['execute_tool', 'error', true, 'unknown_tool'],
  ])
})

test('a retried turn has a span for each try', async () => {
  const t = tracing()
  const cut = new ModelError('model_stream_cut', 'Cut', { retryable: true })
  await t.run(agentOn([slowCall('search', [PIECES[0]], cut), 'Done'], { tools: [tool(never)] }))
  expect(t.spans('chat').map(statusOf)).toEqual([
    [true, 'model_stream_cut'],
    [false, undefined],
  ])
  expect(t.spans('chat')[0].attributes['forerun.model.will_retry']).toBe(true)
  expect(t.spans('invoke_agent').map(statusOf)).toEqual([[false, undefined]])
})

test('usage that the server did not report is marked as an estimate', async () => {
  const t = tracing()
  await t.run(agentOn(['Done']))
  const counts = t.spans().map(({ attributes }) => attributes['forerun.usage.estimated'])
  expect(counts).toEqual([true, true])
})

test.each([
  ['in mid-stream', 50, undefined],
  ['while a tool runs', 500, undefined],
  ['while another hook hangs', 500, { onToolStart: never }],
  ['while another hook is slower than the run waits', 500, { onToolStart: () => sleep(9000) }],
])('an abort %s ends every span', async (_, after, hooks) => {
  const t = tracing()
  const controller = new AbortController()
  setTimeout(() => controller.abort(), after)
  await t.run(agentOn([slowCall('search', PIECES)], { tools: [tool(never)] }), {
    signal: controller.signal,
    hooks,
  })
  expect(t.tree().filter((line) => !line.startsWith(' '))).toEqual(['invoke_agent main'])
  expect(statusOf(t.spans().at(-1))).toEqual([true, 'aborted'])
  expect(statusOf(t.spans('execute_tool').at(-1))).toEqual([true, 'aborted'])
})

test('a paused run ends its span', async () => {
  const t = tracing({ captureContent: true })
  await t.run(
    agentOn([calling('search', { query: 'a' })], { tools: [tool(never, { needsApproval: true })] }),
  )
  expect(t.tree()).toEqual(['invoke_agent main', '  chat scripted'])
  expect(t.spans().at(-1).attributes['forerun.run.status']).toBe('paused')
})

test('a missing tracer is named', () => {
  expect(() => otelHooks({})).toThrow('otelHooks needs a tracer')
})
