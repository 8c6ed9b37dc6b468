import { recordModel, replayModel } from '@forerun/replay'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test, vi } from 'vitest'
import { ask, finish, record, sleep, stop, text, timed, useFakeClock, wait } from './helpers.js'

useFakeClock()
const steps = [wait(100), text('a'), wait(40), text('b'), wait(60), stop]
const times = (seen) => seen.map(([time]) => time)

test.each([
  [undefined, [100, 140, 200]],
  [4, [25, 35, 50]],
  [0.5, [200, 280, 400]],
  [Infinity, [0, 0, 0]],
])('speed %s plays at %j', async (speed, expected) => {
  const model = replayModel(await record(steps), { speed })
  expect(times(await finish(timed(model.stream(ask()))))).toEqual(expected)
})

test('the recorder passes each event on as it comes', async () => {
  const recorder = recordModel(scriptedModel([steps]))
  expect(times(await finish(timed(recorder.stream(ask()))))).toEqual([100, 140, 200])
})

test("a slow reader's time is not recorded as the model's", async () => {
  const recorder = recordModel(scriptedModel([steps]))
  const seen = await finish(timed(recorder.stream(ask()), () => sleep(500)))
  expect(times(seen)).toEqual([100, 600, 1100])
  expect(recorder.cassette.turns[0].events.map(({ atMs }) => atMs)).toEqual([100, 140, 200])
  expect(recorder.cassette.turns[0].durationMs).toBe(200)
})

test('a replay catches up after a slow reader', async () => {
  const model = replayModel(await record(steps))
  const seen = await finish(timed(model.stream(ask()), ({ delta }) => delta === 'a' && sleep(70)))
  expect(times(seen)).toEqual([100, 170, 200])
})

test('late timers do not add up', async () => {
  const many = Array.from({ length: 50 }, () => [wait(10), text('x')]).flat()
  const model = replayModel(await record([...many, stop]))
  const punctual = setTimeout
  vi.stubGlobal('setTimeout', (callback, ms) => punctual(callback, ms + 3))
  const seen = await finish(timed(model.stream(ask()))).finally(vi.unstubAllGlobals)
  expect(seen.at(-1)).toEqual([503, 'finish'])
})

test('an abort ends a waiting replay at once, and leaves no timer', async () => {
  const controller = new AbortController()
  const model = replayModel(await record(steps))
  const reading = timed(model.stream(ask('Hi', { signal: controller.signal })))
  await vi.advanceTimersByTimeAsync(110)
  controller.abort()
  await expect(reading).rejects.toMatchObject({ code: 'aborted' })
  expect(vi.getTimerCount()).toBe(0)
})

test('an abort also ends a replay that does not wait', async () => {
  const controller = new AbortController()
  const model = replayModel(await record(steps), { speed: Infinity })
  const onEvent = vi.fn(() => controller.abort())
  const reading = timed(model.stream(ask('Hi', { signal: controller.signal })), onEvent)
  await expect(reading).rejects.toMatchObject({ code: 'aborted' })
  expect(onEvent).toHaveBeenCalledOnce()
})

test.each([{ speed: 0 }, { speed: NaN }, { speed: '2' }, { match: 'loose' }])(
  'refuses the options %o',
  async (options) => {
    const cassette = await record(steps)
    expect(() => replayModel(cassette, options)).toThrow(`${Object.keys(options)[0]} must be`)
  },
)
