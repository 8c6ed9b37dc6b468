// Forerun tools in a Mastra agent, with their progress as `data-progress` parts of its stream.
import type { Tool } from '@forerun/tool-context'
import { portableSchema } from '@forerun/tool-context/schema'
import { Agent } from '@mastra/core/agent'
import type { MastraModelConfig } from '@mastra/core/llm'
import { RequestContext } from '@mastra/core/request-context'
import { createTool } from '@mastra/core/tools'
import { callForModel } from './call-for-model.js'
import { scriptedCalls, tools } from './harbour.js'

function forMastra<Context>(tool: Tool<Context>) {
  return createTool({
    id: tool.name,
    description: tool.description ?? '',
    // As JSON Schema, since Mastra cannot validate with an async schema. `callTool` does that.
    inputSchema: portableSchema(tool.jsonSchema),
    execute: (args, { agent, requestContext, abortSignal, writer }) =>
      callForModel(tool, args, {
        callId: agent?.toolCallId,
        context: requestContext?.get('app') as Context,
        signal: abortSignal,
        // A transient part is streamed, and is not stored in the thread's memory.
        onProgress: ({ callId, data }) =>
          writer?.custom({ type: 'data-progress', data: { callId, data }, transient: true }),
      }),
  })
}

const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 }
const scriptedModel: MastraModelConfig = {
  specificationVersion: 'v2',
  provider: 'scripted',
  modelId: 'scripted',
  supportedUrls: {},
  doGenerate: () => Promise.reject<never>(new Error('This model only streams.')),
  async doStream({ prompt }: { prompt: { role: string }[] }) {
    const calls = prompt.at(-1)?.role === 'user' ? scriptedCalls : []
    const stream = new ReadableStream({
      start(parts) {
        for (const { id, name, args } of calls) {
          parts.enqueue({
            type: 'tool-call',
            toolCallId: id,
            toolName: name,
            input: JSON.stringify(args),
          })
        }
        parts.enqueue({
          type: 'finish',
          finishReason: calls.length > 0 ? 'tool-calls' : 'stop',
          usage,
        })
        parts.close()
      },
    })
    return { stream }
  },
}

const agent = new Agent({
  id: 'harbour',
  name: 'Harbour',
  instructions: 'Help sailors.',
  model: scriptedModel,
  tools: Object.fromEntries(tools.map((tool) => [tool.name, forMastra(tool)])),
})

const requestContext = new RequestContext()
requestContext.set('app', { user: 'Ada' })
const { fullStream } = await agent.stream('Plan my stay.', { requestContext })
for await (const part of fullStream) {
  if (part.type === 'data-progress') console.log('progress', part.data.callId, part.data.data)
  if (part.type === 'tool-result') console.log('result', JSON.stringify(part.payload.result))
  if (part.type === 'tool-error') console.log('result', JSON.stringify(String(part.payload.error)))
}
