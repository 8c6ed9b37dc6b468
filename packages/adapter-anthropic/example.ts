import Anthropic from '@anthropic-ai/sdk'
import { anthropicMessages } from '@forerun/adapter-anthropic'
import { defineAgent, defineTool, run } from '@forerun/runner'

// A scripted model stands in for the API. Leave out `apiKey` and `fetch` to use the real one.
const call = { type: 'tool_use', id: 'toolu_1', name: 'tides', input: {} }
const turns = [
  [
    { type: 'content_block_start', index: 0, content_block: call },
    ...['{"port":"Leith"', ',"days":2}'].map((partial_json) => ({
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json },
    })),
  ],
  [
    {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'text', text: 'High water is at noon.' },
    },
  ],
]
const client = new Anthropic({
  apiKey: 'none',
  fetch() {
    const events = [...(turns.shift() ?? []), { type: 'message_stop' }]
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

const model = anthropicMessages({ client, model: 'claude-sonnet-4-6' })
const { output } = await run(
  defineAgent({ name: 'pilot', model, tools: [tides] }),
  'Tides at Leith?',
)
console.log(`Scripted answer: ${output}`)
