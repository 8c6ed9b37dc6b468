import { HttpAgent } from '@ag-ui/client'
import { agUiHandler, type ToolActivity } from '@forerun/ag-ui'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads, memoryStore } from '@forerun/threads'
import { z } from 'zod'

const search = defineTool({
  name: 'search',
  schema: z.object({ query: z.string(), why: z.string() }),
  early: { triggerFields: ['query'] },
  async *execute({ query }, ctx) {
    yield `searching for ${query}`
    return `1 order, found because: ${await ctx.field('why')}`
  },
})
const refund = defineTool({
  name: 'refund',
  schema: z.object({ order: z.number() }),
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded.`,
})
const model = scriptedModel(
  [
    { toolCalls: [{ toolName: 'search', args: { query: 'kettle', why: 'It came broken.' } }] },
    { toolCalls: [{ toolName: 'refund', args: { order: 7 } }] },
    'Your kettle is refunded.',
  ],
  { delayMs: 5 },
)
const agent = defineAgent({ name: 'support', model, tools: [search, refund] })
const threads = createThreads({ agent, store: memoryStore() })
const handler = agUiHandler(threads, { userId: () => 'ann' })

// In an app, the handler is a route and the client is in a page. Here one calls the other.
const openPage = () =>
  new HttpAgent({
    url: 'http://localhost/agent',
    threadId: 'first',
    fetch: (url, init) => handler(new Request(url, init)),
  })
const client = openPage()
client.subscribe({
  onToolCallArgsEvent: ({ event }) => console.log('arguments', event.delta),
  onActivitySnapshotEvent({ event }) {
    const { toolName, status, data } = event.content as ToolActivity
    console.log('activity ', toolName, status, data ?? '')
  },
})

console.log('The model is scripted.')
client.addMessage({ id: '1', role: 'user', content: 'Refund my kettle.' })
await client.runAgent()

// A reloaded page has nothing, and gets the thread with its open question.
const reloaded = openPage()
await reloaded.runAgent()
const resume = reloaded.pendingInterrupts.map(({ id, message }) => {
  console.log('interrupt', message, 'Yes.')
  return { interruptId: id, status: 'resolved' as const, payload: { approved: true } }
})
console.log('result   ', (await reloaded.runAgent({ resume })).result)
await threads.close()
