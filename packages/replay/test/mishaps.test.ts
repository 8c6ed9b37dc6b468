import { readFileSync } from 'node:fs'
import { readCassette, recordModel, replayModel } from '@forerun/replay'
import { defineAgent, fallbackModel, ModelError, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { finish, never, text, useFakeClock } from './helpers.js'
import { unluckyAgent } from './mishaps.js'

useFakeClock()

test('a cassette plays though the runner now adds advice to some of its failures', async () => {
  const saved = readFileSync(new URL('fixtures/version-1-mishaps.json', import.meta.url), 'utf8')
  const approve = () => ({ reason: 'Too much.' })
  const result = await finish(
    run(unluckyAgent(replayModel(readCassette(saved))), 'Go', { approve }),
  )
  expect(result.output).toEqual({ n: 1 })
  expect(JSON.stringify(result.messages)).toMatch(/had an effect.*3 times.*fromRunner/)
})

const named = (modelId, script) => ({ ...scriptedModel(script), modelId })
const dropped = new ModelError('model_stream_failed', 'Dropped.', { retryable: true })
const afterFailure = (steps) => () => fallbackModel([named('a', [steps]), named('b', ['ok'])])
const noSecret = ({ output }) => (output.includes('secret') ? { reason: 'No.' } : undefined)

test.each([
  ['an empty answer', () => scriptedModel(['', 'ok'])],
  ['a fallback after silence', afterFailure([never])],
  ['a fallback after text', afterFailure([text('Half'), dropped])],
  [
    'withheld prose',
    () => scriptedModel([{ text: 'secret', toolCalls: [{ toolName: 'x' }] }, 'ok']),
  ],
])('a run with %s replays to the same history and usage', async (_, makeModel) => {
  const runOn = (model) => {
    const agent = defineAgent({ name: 'a', model, guardrails: { output: [noSecret] } })
    return finish(run(agent, 'Go', { idleTimeoutMs: 100, maxRetries: 0 }))
  }
  const recorder = recordModel(makeModel())
  const { messages, usageByModel } = await runOn(recorder)
  for (const speed of [1, Infinity]) {
    const replayed = await runOn(replayModel(recorder.cassette, { speed }))
    expect(replayed).toMatchObject({ output: 'ok', messages, usageByModel })
  }
})
