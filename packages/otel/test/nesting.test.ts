import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { otelHooks } from '@forerun/otel'
import { agentAsTool, run } from '@forerun/runner'
import { context } from '@opentelemetry/api'
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks'
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base'
import { expect, onTestFinished, test, vi } from 'vitest'
import { agentOn, calling, never, sleep, slowCall, tool, tracing } from './helpers.js'

function inRequest(t, work) {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())
  onTestFinished(() => context.disable())
  return t.tracer.startActiveSpan('request', (span) => work().finally(() => span.end()))
}
const handingOff = (more) =>
  agentOn([calling('transfer_to_billing')], {
    handoffs: [agentOn(['Paid'], { name: 'billing' })],
    ...more,
  })
const agentsIn = (tree) => tree.filter((line) => /request|invoke_agent/.test(line))

test('an inner agent goes under the attempt that it served', async () => {
  const t = tracing()
  const inner = agentOn([[never], calling('search'), 'Found'], {
    name: 'inner',
    tools: [tool(() => 1)],
  })
  const tools = [agentAsTool(inner, { name: 'ask', early: { triggerFields: ['input'] } })]
  await t.run(agentOn([slowCall('ask', ['{"input":"a"', ',"input":"b"}']), 'Done'], { tools }))
  expect(t.tree()).toEqual([
    'invoke_agent main',
    '  execute_tool ask',
    '    invoke_agent inner',
    '      chat scripted',
    '  chat scripted',
    '  execute_tool ask',
    '    invoke_agent inner',
    '      chat scripted',
    '      execute_tool search',
    '      chat scripted',
    '  chat scripted',
  ])
})

test("after a handoff, both agents go under the app's active span", async () => {
  const t = tracing()
  await inRequest(t, () => t.run(handingOff()))
  expect(agentsIn(t.tree())).toEqual(['request', '  invoke_agent main', '  invoke_agent billing'])
  expect(t.spans('invoke_agent main')[0].attributes['forerun.handoff.to']).toBe('billing')
})

test('without an active span, a handoff stays in one trace', async () => {
  const t = tracing()
  await t.run(handingOff())
  expect(agentsIn(t.tree())).toEqual(['invoke_agent main', '  invoke_agent billing'])
})

test('hooks on one agent end its span at a handoff', async () => {
  const t = tracing()
  await Promise.all([run(handingOff({ hooks: t.hooks }), 'Go'), vi.runAllTimersAsync()])
  expect(agentsIn(t.tree())).toEqual(['invoke_agent main'])
})

test('concurrent runs with the same call ids keep apart', async () => {
  const t = tracing()
  const agents = [300, 200, 100].map((wait) =>
    agentOn([calling(`t${wait}`), 'Done'], {
      name: `a${wait}`,
      tools: [tool(() => sleep(wait), { name: `t${wait}` })],
    }),
  )
  await Promise.all([
    ...agents.map((agent) => run(agent, 'Go', { hooks: t.hooks })),
    vi.runAllTimersAsync(),
  ])
  expect(t.tree().filter((line) => !line.includes('chat'))).toEqual(
    [100, 200, 300].flatMap((wait) => [`invoke_agent a${wait}`, `  execute_tool t${wait}`]),
  )
})

test("a bridge's calls, which have no agent events, go under the active span", async () => {
  const t = tracing()
  const { onToolStart, onToolEnd } = t.hooks
  const agent = agentOn([calling('search'), 'Done'], { tools: [tool(() => 1)] })
  await inRequest(t, () =>
    Promise.all([run(agent, 'Go', { hooks: { onToolStart, onToolEnd } }), vi.runAllTimersAsync()]),
  )
  expect(t.tree()).toEqual(['request', '  execute_tool search'])
})

test('the hooks keep no span once runs have ended', async () => {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const spans = []
  const watcher = { onStart: (span) => spans.push(new WeakRef(span)), onEnd() {} }
  const tracer = new BasicTracerProvider({ spanProcessors: [watcher] }).getTracer('test')
  const hooks = otelHooks({ tracer, captureContent: true })
  const tools = [tool(never, { needsApproval: true })]
  const paused = agentOn([calling('search', { query: 'a' })], { tools })
  for (const agent of [handingOff(), paused, agentOn([[new Error('Down')]])]) {
    await run(agent, 'Go', { hooks }).catch(() => {})
  }
  expect(spans).toHaveLength(9)
  await vi.waitFor(() => {
    collect()
    expect(spans.filter((span) => span.deref()).length).toBe(0)
  }, 10_000)
  // In use up to here, so the hooks were not collected themselves.
  await run(agentOn(['Done']), 'Go', { hooks })
  expect(spans).toHaveLength(11)
})

test('hooks that are on the run and on its agent too make each span once', async () => {
  const { run, tree, hooks } = tracing()
  await run(agentOn([calling('search'), 'ok'], { tools: [tool(() => 'hit')], hooks }))
  expect(tree()).toEqual([
    'invoke_agent main',
    '  chat scripted',
    '  execute_tool search',
    '  chat scripted',
  ])
})
