import { recordModel, replayModel } from '@forerun/replay'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, onTestFinished, test, vi } from 'vitest'

async function play(model, result, early) {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const execute = () => new Promise((resolve) => setTimeout(resolve, 2000, result))
  const check = defineTool({
    name: 'check',
    schema: { type: 'object' },
    expect: 'Passed.',
    execute,
  })
  const running = run(defineAgent({ name: 'a', model, tools: [check] }), 'Go', { early })
  await vi.runAllTimersAsync()
  return running
}

const cases = ['Passed.', 'Failed.'].flatMap((result) =>
  [true, false].map((early) => [result, early]),
)

test.each(cases)(
  'a run with "%s", recorded with guesses: %s, replays with and without',
  async (result, early) => {
    const script = ({ messages }) =>
      messages.length === 1
        ? { toolCalls: [{ toolName: 'check' }] }
        : `Got: ${messages.at(-1).content}`
    const recorder = recordModel(scriptedModel(script, { delayMs: 100 }))
    const { messages } = await play(recorder, result, early)
    expect(recorder.cassette.turns).toHaveLength(2)
    for (const match of ['request', 'order']) {
      for (const guesses of [true, false]) {
        const replayed = await play(replayModel(recorder.cassette, { match }), result, guesses)
        const isAhead = guesses && match === 'request' && result === 'Passed.'
        expect([replayed.messages, 'headStartMs' in replayed.turns[1]]).toEqual([messages, isAhead])
      }
    }
  },
)
