import { readFileSync } from 'node:fs'
import { readCassette, recordModel, replayModel } from '@forerun/replay'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { expect, test } from 'vitest'
import { finish, useFakeClock } from './helpers.js'

useFakeClock()
const version1 = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8')
const tides = defineTool({
  name: 'tides',
  description: 'Tide times.',
  schema: { type: 'object' },
  execute: () => '14:10',
})
const runOn = (model) =>
  finish(
    run(
      defineAgent({ name: 'a', instructions: 'Be brief.', model, tools: [tides] }),
      'High tide in Oslo?',
    ),
  )

test('format version 1 opens and plays', async () => {
  const result = await runOn(replayModel(readCassette(version1.replaceAll('\n', '\r\n'))))
  expect(result).toMatchObject({
    output: 'At 14:10.',
    turns: [{ usage: { inputTokens: 40 } }, { usage: { inputTokens: 60 } }],
  })
})

test('the recorder writes format version 1', async () => {
  const recorder = recordModel(replayModel(JSON.parse(version1)))
  await runOn(recorder)
  const expected = JSON.parse(version1)
  // The fake clock's timers keep to whole milliseconds.
  expected.turns[0].events[0].atMs = expect.closeTo(210.5, -0.5)
  expect(recorder.cassette).toStrictEqual(expected)
})

test.each([
  [(c) => (c.version = 2), 'version 2, and this release reads up to 1. Upgrade @forerun/replay'],
  [(c) => (c.version = '1'), 'a whole number as its version'],
  [(c) => delete c.format, 'not a cassette'],
  [(c) => (c.turns = {}), 'damaged: turns:'],
  [(c) => (c.turns[1] = null), 'damaged: turns.1:'],
  [(c) => delete c.turns[2].request.tools, /turns.2.request: .*"tools"/],
  [(c) => (c.turns[2].request.messages[0].content = 5), 'turns.2.request.messages.0.content:'],
  [(c) => (c.turns[1].events[2].atMs = -1), 'turns.1.events.2.atMs:'],
  [(c) => (c.turns[1].events[2].type = 'constructor'), 'turns.1.events.2.type:'],
  [(c) => delete c.turns[1].events[2].callId, /turns.1.events.2: .*"callId"/],
  [(c) => (c.turns[1].events[4].reason = 'done'), 'damaged: turns.1.events.4.reason:'],
  [(c) => (c.turns[0].error.retryable = 'yes'), 'turns.0.error.retryable:'],
])('damage %# is named', (damage, expected) => {
  const cassette = JSON.parse(version1)
  damage(cassette)
  const error = { code: 'invalid_cassette', message: expect.stringMatching(expected) }
  expect(() => replayModel(cassette)).toThrow(expect.objectContaining(error))
})

test.each([
  [version1.slice(0, 900), 'not valid JSON'],
  ['[]', 'not a cassette'],
  [undefined, 'not a cassette'],
])('other input %# is refused', (source, expected) => {
  expect(() => readCassette(source)).toThrow(expected)
})
