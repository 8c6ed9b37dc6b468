import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads, memoryStore } from '@forerun/threads'

const refund = defineTool({
  name: 'refund',
  schema: { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] },
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded.`,
})

// A script stands in for a real model.
const model = scriptedModel([
  { toolCalls: [{ toolName: 'refund', args: { order: 'A7' } }] },
  'Your refund is on its way.',
])
const agent = defineAgent({ name: 'support', model, tools: [refund] })
const store = memoryStore()
const key = { userId: 'ann', threadId: 'first' }

const before = createThreads({ agent, store })
await before.open(key).send('Refund order A7')
const { status, pending } = await before.open(key).settled()
console.log(status, pending)
await before.close()

// Another process, days later.
const after = createThreads({ agent, store })
for (const { callId } of pending) await after.open(key).decide(callId, true)
console.log((await after.open(key).settled()).lastRun)
await after.close()
