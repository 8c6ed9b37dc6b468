import { inspect } from 'node:util'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { fallbackModel, ModelError, run, runStreamed } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  calls,
  collect,
  failure,
  finish,
  settle,
  shownText,
  text,
  tool,
} from './support.js'

const dropped = new ModelError('model_stream_failed', 'Dropped.', { retryable: true })
const breaksOff = (half) => [text(half), () => sleep(10), dropped]
const reporting = tool('a', async (_, ctx) => {
  for (let step = 0; step < 3; step++) await ctx.sendProgress(step)
})

test('no copy of an event or a question shows the context, in JSON or in a log', async () => {
  const secret = 'sk-secret'
  const seen = []
  const pay = tool('pay', undefined, { needsApproval: true })
  const model = { ...scriptedModel([calls('pay'), 'ok']), apiKey: secret }
  const stream = runStreamed(agentOf([], [pay], { model, instructions: secret }), 'go', {
    context: { secret },
    approve: (request) => seen.push(request) > 0,
    hooks: { onToolEnd: (event) => seen.push(event) },
  })
  seen.push(...(await collect(stream)))
  const copies = seen.flatMap((event) => [event, { ...event, id: 1 }, { event: { ...event } }])
  expect(
    JSON.stringify(copies) + inspect(copies, { depth: 9, maxArrayLength: null }),
  ).not.toContain(secret)
  expect(seen.map(({ context }) => context.secret)).toEqual(seen.map(() => secret))
})

test('a partial answer never changes after it is handed out', async () => {
  const output = z.object({ days: z.array(z.object({ plan: z.string() })) })
  const pieces = ['{"days":[{"plan":"Sw', 'im"},{"plan":', '"Row"}]}']
  const turn = [...pieces.flatMap((piece) => [text(piece), settle]), finish('stop')]
  const partials = await collect(runStreamed(agentOf([turn], [], { output }), 'go').partialOutput)
  expect(partials.map(({ days }) => days.map(({ plan }) => plan))).toEqual([
    ['Sw'],
    ['Swim', undefined],
    ['Swim', 'Row'],
  ])
})

test('progress is what it was when it was sent, however late its hook comes', async () => {
  const seen = []
  const counting = tool('a', (_, ctx) => {
    const state = { files: [], sizes: new Map() }
    for (const file of ['a', 'b']) {
      state.files.push(file)
      state.sizes.set(file, 1)
      void ctx.sendProgress(state)
    }
  })
  const onToolProgress = ({ data }) => settle().then(() => seen.push([data.files, data.sizes.size]))
  await run(agentOf([calls('a'), 'ok'], [counting]), 'go', { hooks: { onToolProgress } })
  expect(seen).toEqual([
    [['a'], 1],
    [['a', 'b'], 2],
  ])
})

test(`a second reader is refused, and takes nothing from the first`, async () => {
  const stream = runStreamed(agentOf([calls('a'), 'All of it.'], [reporting]), 'go')
  const [events, error] = await Promise.all([collect(stream), failure(collect(stream))])
  expect([shownText(events), error.code]).toEqual(['All of it.', 'invalid_input'])
})

test.each([
  ['the result', (stream) => () => stream.result],
  [
    'a promise that was made from it before',
    (stream) => {
      const saved = stream.result.then(() => 'saved')
      return () => saved
    },
  ],
  ['the partial output', (stream) => () => collect(stream.partialOutput)],
])('a loop that awaits %s misses no event', async (_, waitFor) => {
  const progress = await onFakeClock(async () => {
    const stream = runStreamed(agentOf([calls('a'), 'ok'], [reporting]), 'go')
    const wait = waitFor(stream)
    const seen = []
    for await (const event of stream) {
      if (event.type === 'tool-progress') seen.push(event.data)
      await wait()
    }
    return seen
  })
  expect(progress).toEqual([0, 1, 2])
})

test('an event that is read late has the history as it was sent', async () => {
  const agent = agentOf([calls('a'), calls('a'), 'ok'], [tool('a')])
  const prepareTurn = ({ turn }) =>
    turn === 3 ? { history: [{ role: 'user', content: 'Summary' }] } : undefined
  const stream = runStreamed(agent, 'go', { prepareTurn })
  await stream.result
  const starts = (await collect(stream)).filter(({ type }) => type === 'model-start')
  expect(starts.map(({ messages }) => messages)).toEqual(
    agent.model.requests.map(({ messages }) => messages),
  )
})

describe('after a turn breaks off in its text', () => {
  const read = (agent, options) =>
    onFakeClock(() => collect(runStreamed(agent, 'go', options)).catch(({ code }) => code))
  const withBackup = (options) => {
    const model = fallbackModel([scriptedModel([breaksOff('Hal')]), scriptedModel(['Whole.'])])
    return agentOf([], [], { model, ...options })
  }

  test.each([
    ['the same model', () => agentOf([breaksOff('Hal'), 'Whole.'])],
    ['a backup', withBackup],
  ])('retryAfterText asks %s, and model-error marks what to drop', async (_, makeAgent) => {
    expect(await read(makeAgent())).toBe('model_stream_failed')
    const events = await read(makeAgent(), { retryAfterText: true })
    const at = events.findIndex(({ type, willRetry }) => type === 'model-error' && willRetry)
    expect([shownText(events.slice(0, at)), shownText(events.slice(at))]).toEqual(['Hal', 'Whole.'])
  })

  test('text that checks had held back forbids no retry', async () => {
    const events = await read(withBackup({ guardrails: { output: [() => undefined] } }))
    expect(shownText(events)).toBe('Whole.')
  })

  test('a reader that comes late gets only the answer that counts', async () => {
    const stream = runStreamed(withBackup(), 'go')
    await stream.result
    expect(shownText(await collect(stream))).toBe('Whole.')
  })

  test('the partial output starts afresh', async () => {
    const output = z.object({ a: z.number().optional(), b: z.number().optional() })
    const agent = agentOf([breaksOff('{"a":1,'), '{"b":2}'], [], { output })
    const partials = await onFakeClock(() =>
      collect(runStreamed(agent, 'go', { retryAfterText: true }).partialOutput),
    )
    expect([partials[0], partials.at(-1)]).toEqual([{ a: 1 }, { b: 2 }])
  })
})
