import { setTimeout as sleep } from 'node:timers/promises'
import { otelHooks } from '@forerun/otel'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base'

const exporter = new InMemorySpanExporter()
const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] })

const search = defineTool({
  name: 'search',
  schema: { type: 'object', properties: { query: { type: 'string' }, reason: { type: 'string' } } },
  early: { triggerFields: ['query'] },
  async execute(_, ctx) {
    await ctx.sendProgress('searching')
    return sleep(100, 'One page.', { signal: ctx.signal })
  },
})
const args = { query: 'retries', reason: 'The user wants to know how failed requests are retried.' }
const model = scriptedModel([{ toolCalls: [{ toolName: 'search', args }] }, 'Found it.'], {
  delayMs: 5,
})

await run(defineAgent({ name: 'docs', model, tools: [search] }), 'Find the retry docs', {
  hooks: otelHooks({ tracer: provider.getTracer('example') }),
})

await provider.forceFlush()
console.log('The spans of a run on a scripted model:')
for (const { name, attributes } of exporter.getFinishedSpans()) console.log(name, attributes)
await provider.shutdown()
