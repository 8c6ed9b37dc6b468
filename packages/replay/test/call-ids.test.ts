import { readFileSync } from 'node:fs'
import { readCassette, recordModel, replayModel } from '@forerun/replay'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { ask, timed } from './helpers.js'

const saved = readFileSync(new URL('fixtures/version-1-repeated-ids.json', import.meta.url), 'utf8')
const replay = (cassette = readCassette(saved)) => replayModel(cassette, { speed: Infinity })
const answerTo = async (model, request) =>
  (await timed(model.stream(ask('', request))))
    .slice(0, -1)
    .map(([, delta]) => delta)
    .join('')

/** The last recorded request, with these ids for its four calls and for their results. */
function withIds(callIds, resultIds = callIds) {
  const { request } = JSON.parse(saved).turns.at(-1)
  const calls = request.messages.flatMap(({ toolCalls = [] }) => toolCalls)
  const results = request.messages.filter(({ role }) => role === 'tool')
  expect(calls.map(({ callId }) => callId)).toEqual(['call_0', 'call_0', 'call_1', 'call_0'])
  calls.forEach((call, at) => (call.callId = callIds[at]))
  results.forEach((result, at) => (result.callId = resultIds[at]))
  return request
}
const renamed = ['call_0', 'call_0_2', 'call_1', 'call_0_3']

test('a version 1 cassette whose server repeated its call ids plays', async () => {
  const paid = []
  const pay = defineTool({
    name: 'pay',
    schema: { type: 'object' },
    needsApproval: true,
    execute: ({ amount }) => (paid.push(amount), `paid ${amount}`),
  })
  const agent = defineAgent({ name: 'a', model: replay(), tools: [pay] })

  expect((await run(agent, 'Pay the bills', { approve: () => true })).output).toBe('All paid.')
  expect(paid).toEqual([5, 6, 7, 8])
})

test.each([[renamed], [['a', 'b', 'c', 'd']]])('a history with the ids %j matches', async (ids) => {
  expect(await answerTo(replay(), withIds(ids))).toBe('All paid.')
})

test('results that answer each other’s calls do not match', async () => {
  const crossed = withIds(['a', 'b', 'c', 'd'], ['a', 'c', 'b', 'd'])
  await expect(answerTo(replay(), crossed)).rejects.toThrow('differs at messages[4].callId')
})

test('a mismatch names the real difference, and not a renamed id', async () => {
  const request = withIds(renamed)
  request.messages.at(-1).content = 'paid 9'
  await expect(answerTo(replay(), request)).rejects.toThrow(
    'turn 4 of 4, which differs at messages[7].content',
  )
})

test('turns that differ only in their ids keep their own answers', async () => {
  const [first, second] = [withIds(['a', 'b', 'c', 'd']), withIds(['e', 'f', 'g', 'h'])]
  const recorder = recordModel(scriptedModel(['One', 'Two']))
  for (const request of [first, second]) await answerTo(recorder, request)
  const model = replay(recorder.cassette)

  expect([await answerTo(model, second), await answerTo(model, first)]).toEqual(['Two', 'One'])
})

test('damaged calls are named', () => {
  const cassette = JSON.parse(saved)
  cassette.turns[1].request.messages[1].toolCalls = [null]
  expect(() => replay(cassette)).toThrow('messages.1.toolCalls.0:')
})
