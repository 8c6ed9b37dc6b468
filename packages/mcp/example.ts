import { setTimeout as sleep } from 'node:timers/promises'
import { mcpTools } from '@forerun/mcp'
import { defineAgent, formatTimeline, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { Client, InMemoryTransport } from '@modelcontextprotocol/client'
import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'

// A server in this process. Over stdio or HTTP, only the transport differs.
const server = new McpServer({ name: 'tides', version: '1.0.0' })
server.registerTool(
  'tides.lookup',
  { inputSchema: z.object({ port: z.string() }), annotations: { readOnlyHint: true } },
  async ({ port }, { mcpReq }) => {
    const progressToken = mcpReq._meta?.progressToken
    for (const progress of [1, 2, 3]) {
      await sleep(40, undefined, { signal: mcpReq.signal })
      if (progressToken === undefined) continue
      const params = { progressToken, progress, total: 3, message: port }
      await mcpReq.notify({ method: 'notifications/progress', params })
    }
    return { content: [{ type: 'text', text: `High tide in ${port} is at 14:10.` }] }
  },
)
const [near, far] = InMemoryTransport.createLinkedPair()
await server.connect(far)
const client = new Client({ name: 'example', version: '1.0.0' })
await client.connect(near)

const tools = await mcpTools(client, { early: 'read-only' })
const toolCalls = ['Oslo', 'Bergen', 'Tromsø'].map((port) => ({
  toolName: 'tides_lookup',
  args: { port },
}))
const model = scriptedModel([{ toolCalls }, 'All at 14:10.'], { delayMs: 20 })
const result = await run(defineAgent({ name: 'harbour', model, tools }), 'When is high tide?', {
  hooks: { onToolProgress: ({ callId, data }) => console.log(callId, data) },
})
console.log(`\nScripted model\n${formatTimeline(result)}`)
await client.close()
