import { setTimeout as sleep } from 'node:timers/promises'
import { defineTool, executeToolProgressively } from '@forerun/tool-context'

const pause = () => sleep(50)

const lookup = defineTool({
  name: 'lookup',
  schema: {
    type: 'object',
    properties: { query: { type: 'string' }, limit: { type: 'number' } },
  } as const,
  execute: ({ query = '', limit }) => `q=${query}&limit=${limit ?? 20}`,
})

async function* chunks() {
  yield '{"query":"tide tables"'
  await pause()
  console.log('the second chunk arrives')
  yield ', "limit": 5}'
}

const { execution, finalArgs } = executeToolProgressively(
  lookup,
  chunks(),
  { messages: [], callId: 'call_1' },
  {
    triggerFields: ['query'],
    onStart: ({ attempt }) => console.log(`attempt ${attempt} starts`),
    onDiscard: ({ attempt, reason }) => console.log(`attempt ${attempt} is discarded: ${reason}`),
  },
)
console.log(await execution, finalArgs)
