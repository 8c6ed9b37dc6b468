import { otelHooks } from '@forerun/otel'
import { combineHooks, defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base'
import { expect, onTestFinished, vi } from 'vitest'

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
export const never = () => new Promise(() => {})
export const ms = ([seconds, nanos]) => Math.round(seconds * 1000 + nanos / 1e6)
export const agentOn = (script, more) =>
  defineAgent({ name: 'main', model: scriptedModel(script), ...more })
export const calling = (toolName, args = {}) => ({ toolCalls: [{ toolName, args }] })

export function tool(execute, more) {
  const schema = {
    type: 'object',
    properties: { query: { type: 'string' }, limit: { type: 'number' } },
  }
  return defineTool({
    name: 'search',
    schema,
    early: { triggerFields: ['query'] },
    execute,
    ...more,
  })
}

/** A call whose pieces come 100 ms apart. */
export function slowCall(toolName, pieces, last = { type: 'finish', reason: 'tool-calls' }) {
  const deltas = pieces.flatMap((delta) => [
    { type: 'tool-call-delta', callId: 'c1', delta },
    () => sleep(100),
  ])
  return [{ type: 'tool-call-start', callId: 'c1', toolName }, ...deltas, last]
}

/** The real SDK on a fake clock. When the test ends, every span that began must have ended. */
export function tracing(options) {
  vi.useFakeTimers()
  const exporter = new InMemorySpanExporter()
  const open = new Set()
  const counter = { onStart: (span) => open.add(span), onEnd: (span) => open.delete(span) }
  const provider = new BasicTracerProvider({
    spanProcessors: [counter, new SimpleSpanProcessor(exporter)],
  })
  const tracer = provider.getTracer('test')
  const hooks = otelHooks({ tracer, ...options })
  const onHookError = vi.fn()
  onTestFinished(() => {
    vi.useRealTimers()
    expect([...open].map(({ name }) => name)).toEqual([])
    expect(onHookError).not.toHaveBeenCalled()
  })
  const spans = (prefix = '') =>
    exporter.getFinishedSpans().filter(({ name }) => name.startsWith(prefix))
  const children = (id) => spans().filter((span) => span.parentSpanContext?.spanId === id)
  const tree = (id) =>
    children(id).flatMap((span) => [
      span.name,
      ...tree(span.spanContext().spanId).map((line) => `  ${line}`),
    ])
  return {
    tracer,
    hooks,
    spans,
    tree,
    /** Gives the result, or the error. */
    async run(agent, { hooks: others, ...more } = {}) {
      const running = run(agent, 'Go', { hooks: combineHooks(hooks, others), onHookError, ...more })
      const [outcome] = await Promise.all([running.catch((error) => error), vi.runAllTimersAsync()])
      return outcome
    },
  }
}
