// One turn of a small runtime, from `tool-context` and `hooks` alone, over a scripted stream.
import { setTimeout as sleep } from 'node:timers/promises'
import { dispatchHook, type RunHooks } from '@forerun/hooks'
import {
  defineTool,
  startToolCall,
  toModelContent,
  type Tool,
  type ToolCallHandle,
} from '@forerun/tool-context'
import { z } from 'zod'

/** Whatever your provider streams. Here a `name` opens a call, and `text` continues it. */
type Chunk = { id: string; name: string } | { text: string }

async function runTurn(chunks: AsyncIterable<Chunk>, tools: Tool[], hooks: RunHooks) {
  const calls: { tool: Tool; callId: string; handle: ToolCallHandle }[] = []
  const origin = { context: undefined, agent: { name: 'mine' }, runId: 'run_1' }
  try {
    for await (const chunk of chunks) {
      if ('text' in chunk) {
        calls.at(-1)?.handle.push(chunk.text)
        continue
      }
      const tool = tools.find(({ name }) => name === chunk.name)
      if (!tool) throw new Error(`There is no tool named ${chunk.name}.`)
      // The order of calls is the runtime's job: a read must not overtake a write.
      const mayStartEarly = calls.every((call) => call.tool.early && !call.tool.needsApproval)
      const handle = startToolCall(tool, {
        callId: chunk.id,
        early: mayStartEarly && tool.early,
        onStart: (event) => dispatchHook([hooks], 'onToolStart', { ...origin, tool, ...event }),
        onProgress: (event) =>
          dispatchHook([hooks], 'onToolProgress', { ...origin, tool, ...event }),
      })
      calls.push({ tool, callId: chunk.id, handle })
    }
  } catch (error) {
    for (const { handle } of calls) handle.discard(error)
    throw error
  }
  for (const { handle } of calls) await handle.confirm()
  return Promise.all(
    calls.map(async ({ tool, callId, handle }) => ({
      callId,
      content: await handle.result.then((result) => toModelContent(tool, result)).catch(String),
    })),
  )
}

const search = defineTool({
  name: 'search',
  schema: z.object({ query: z.string(), limit: z.number().default(3) }),
  early: { triggerFields: ['query'] },
  async execute({ query }, ctx) {
    const hits = ['tide tables', 'tide pools', 'trains'].filter((title) => title.includes(query))
    await ctx.sendProgress({ found: hits.length })
    return hits.slice(0, await ctx.field('limit'))
  },
})

async function* scriptedStream(): AsyncGenerator<Chunk> {
  yield { id: 'call_1', name: 'search' }
  yield { text: '{"query":"tide"' }
  await sleep(50)
  console.log('the scripted model writes the rest')
  yield { text: ',"limit":1}' }
}

const results = await runTurn(scriptedStream(), [search], {
  onToolStart: ({ tool, early }) => console.log(tool.name, early ? 'starts early' : 'starts'),
  onToolProgress: ({ data }) => console.log('progress', data),
})
console.log(JSON.stringify(results))
