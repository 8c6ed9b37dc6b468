import { setTimeout as sleep } from 'node:timers/promises'
import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk, isToolProgress, withForerun } from '@forerun/ai-sdk'
import { defineAgent, defineTool, formatTimeline, run } from '@forerun/runner'
import { startScriptedServer } from '@forerun/scripted-server'
import { isStepCount, streamText } from 'ai'
import { z } from 'zod'

const search = defineTool({
  name: 'search',
  schema: z.object({ query: z.string(), reason: z.string() }),
  early: { triggerFields: ['query'] },
  async execute({ query }, ctx) {
    await ctx.sendProgress('searching')
    await sleep(150, undefined, { signal: ctx.signal })
    return `One page on ${query}.`
  },
})

const args = { query: 'retries', reason: 'The user wants to know how failed requests are retried.' }
const server = await startScriptedServer({
  turns: [
    { toolCalls: [{ name: 'search', arguments: JSON.stringify(args) }] },
    { text: 'Found it.' },
  ],
})
const model = createOpenAI({ baseURL: server.baseURL, apiKey: 'unused' }).chat('scripted')
const prompt = 'Find the retry docs'

console.log('A Forerun tool inside streamText, on a scripted model')
const result = streamText(
  withForerun(
    { model, prompt, stopWhen: isStepCount(5) },
    {
      tools: [search],
      hooks: {
        onToolStart: ({ tool, early }) =>
          console.log(`${tool.name} starts, early: ${String(early)}`),
        onToolEnd: ({ headStartMs }) => console.log(`head start: ${Math.round(headStartMs)} ms`),
      },
    },
  ),
)
for await (const part of result.stream) {
  if (part.type === 'tool-result' && isToolProgress(part.output)) console.log(part.output.data)
}
console.log(await result.text)

console.log('\nThe same AI SDK model inside a Forerun agent')
const agent = defineAgent({ name: 'docs', model: fromAiSdk(model), tools: [search] })
console.log(formatTimeline(await run(agent, prompt)))

await server.close()
