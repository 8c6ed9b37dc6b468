import { setTimeout as sleep } from 'node:timers/promises'
import { readCassette, recordModel, replayModel } from '@forerun/replay'
import { defineAgent, defineTool, formatTimeline, run, type Model } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'

const search = defineTool({
  name: 'search',
  schema: {
    type: 'object',
    properties: { query: { type: 'string' }, reason: { type: 'string' } },
    required: ['query', 'reason'],
  },
  early: { triggerFields: ['query'] },
  execute: ({ query }, { signal }) => sleep(150, `One page on ${query}.`, { signal }),
})
const ask = (model: Model, early: boolean) =>
  run(defineAgent({ name: 'docs', model, tools: [search] }), 'Find the retry docs', { early })

// A script stands in for the real model that you would record.
const args = { query: 'retries', reason: 'The user wants to know how failed requests are retried.' }
const recorder = recordModel(
  scriptedModel([{ toolCalls: [{ toolName: 'search', args }] }, 'Found it.'], { delayMs: 10 }),
)
await ask(recorder, false)
const file = JSON.stringify(recorder.cassette)

const replay = replayModel(readCassette(file))
for (const early of [false, true]) {
  console.log(`Replay of a scripted model, early: ${String(early)}`)
  console.log(formatTimeline(await ask(replay, early), { scaleMs: 500 }), '\n')
}
