import { setTimeout as sleep } from 'node:timers/promises'
import { defineAgent, defineTool, formatTimeline, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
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
for (const early of [false, true]) {
  const model = scriptedModel([{ toolCalls: [{ toolName: 'search', args }] }, 'Found it.'], {
    delayMs: 10,
  })
  const agent = defineAgent({ name: 'docs', model, tools: [search] })
  const result = await run(agent, 'Find the retry docs', {
    early,
    hooks: { onToolProgress: ({ tool, data }) => console.log(tool.name, data) },
  })
  console.log(`Scripted model, early: ${String(early)}`)
  console.log(formatTimeline(result, { scaleMs: 500 }), '\n')
}
