import { openaiResponses } from '@forerun/adapter-openai'
import { defineAgent, defineTool, run } from '@forerun/runner'
import OpenAI from 'openai'

// A scripted model stands in for the API. Leave out `apiKey` and `fetch` to use the real one.
const call = { type: 'function_call', call_id: 'call_1', name: 'tides', arguments: '' }
const turns = [
  [
    { type: 'response.output_item.added', output_index: 0, item: call },
    { type: 'response.function_call_arguments.delta', output_index: 0, delta: '{"port":"Leith"' },
    { type: 'response.function_call_arguments.delta', output_index: 0, delta: ',"days":2}' },
  ],
  [{ type: 'response.output_text.delta', output_index: 0, delta: 'High water is at noon.' }],
]
const client = new OpenAI({
  apiKey: 'none',
  fetch() {
    const events = [...(turns.shift() ?? []), { type: 'response.completed' }]
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
    return Promise.resolve(new Response(body))
  },
})

const tides = defineTool({
  name: 'tides',
  schema: {
    type: 'object',
    properties: { port: { type: 'string' }, days: { type: 'number' } },
    required: ['port'],
  } as const,
  early: { triggerFields: ['port'] },
  async execute({ port }, ctx) {
    console.log(`Looking up ${port}`)
    return `High water at noon for ${(await ctx.field('days')) ?? 1} days`
  },
})

const model = openaiResponses({ client, model: 'gpt-5' })
const { output } = await run(
  defineAgent({ name: 'pilot', model, tools: [tides] }),
  'Tides at Leith?',
)
console.log(`Scripted answer: ${output}`)
