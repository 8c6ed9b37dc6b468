import { readCassette, recordModel, replayModel } from '@forerun/replay'
import {
  defineAgent,
  defineTool,
  fallbackModel,
  ModelError,
  run,
  runStreamed,
} from '@forerun/runner'
import { runEndOf } from '@forerun/runner/adapter'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { finish, sleep, useFakeClock, wait } from './helpers.js'

useFakeClock()

const agentOn = (model, tools = []) => defineAgent({ name: 'main', model, tools })
const go = (model, tools, options, input = 'Go') =>
  finish(run(agentOn(model, tools), input, options).catch((error) => error))
const saved = ({ cassette }) => readCassette(JSON.stringify(cassette))
const calling = (toolName) => ({ toolCalls: [{ toolName }] })
const named = (modelId, script) => ({ ...scriptedModel(script), modelId })

describe('a rejected call', () => {
  const kept = { providerData: { thinking: 'signed' }, usage: { inputTokens: 7, outputTokens: 1 } }
  const piece = (delta) => [{ type: 'tool-call-delta', callId: 'c', delta }, wait(100)]
  const turn = [
    { type: 'tool-call-start', callId: 'c', toolName: 'edit' },
    ...['{"path":"a",', '"old":"b",', '"new":"c",', '"more":"d"}'].flatMap(piece),
    { type: 'finish', reason: 'tool-calls', providerData: { thinking: 'signed', whole: true } },
  ]
  const edit = (ms, rejects = true) => [
    defineTool({
      name: 'edit',
      schema: { type: 'object', properties: { path: { type: 'string' } } },
      early: { triggerFields: ['path'] },
      async execute(_, ctx) {
        await sleep(ms)
        if (rejects) ctx.reject('No such file.')
      },
    }),
  ]
  /** Saves something on a cut, as the adapters do. */
  function keeping() {
    const model = scriptedModel([turn, 'Sorry.'])
    const stream = (request) => {
      request.replySoFar(() => kept)
      return model.stream(request)
    }
    return { modelId: 'keeping', stream }
  }
  async function recorded(options, model = keeping()) {
    const recorder = recordModel(model)
    const result = await go(recorder, edit(150), options)
    return { result, cassette: saved(recorder) }
  }

  test('is cut through the recorder as without it, and replays the same', async () => {
    const plain = await go(keeping(), edit(150))
    const { result, cassette } = await recorded()
    const replayed = await go(replayModel(cassette), edit(150))

    expect(plain.messages[1].providerData).toEqual(kept.providerData)
    expect(cassette.turns[0].cut).toEqual(kept)
    for (const { messages, usage, durationMs } of [result, replayed]) {
      expect([messages, usage, durationMs]).toEqual([plain.messages, plain.usage, 150])
    }
  })

  test.each([
    ['sooner', 10, 1],
    ['later', 900, 1],
    ['while the replay does not wait', 150, Infinity],
  ])('replays when the tool rejects it %s', async (_, ms, speed) => {
    const { cassette } = await recorded()
    const replayed = await go(replayModel(cassette, { speed }), edit(ms))
    expect(replayed).toMatchObject({ output: 'Sorry.', durationMs: ms, usage: { incomplete: 2 } })
  })

  test.each(['request', 'order'])('fails at once with early off, by %s', async (match) => {
    const { cassette } = await recorded()
    const startedAt = performance.now()
    const error = await go(replayModel(cassette, { match }), edit(150), { early: false })

    expect(error.code).toBe('replay_mismatch')
    expect(error.message).toMatch(/was cut.*early start is off.*Record with early: false/)
    expect(performance.now() - startedAt).toBeLessThanOrEqual(150)
  })

  test('fails, and does not hang, if the tool no longer rejects', async () => {
    const { cassette } = await recorded()
    const error = await go(replayModel(cassette), edit(150, false))
    expect(error.code).toBe('replay_mismatch')
    expect(error.message).toContain('no call was rejected within 5150 ms')
  })

  test('that was recorded with early off replays both ways, and shows the gain', async () => {
    const { cassette } = await recorded({ early: false })
    const model = replayModel(cassette)
    expect(await go(model, edit(150), { early: false })).toMatchObject({ durationMs: 550 })
    expect(await go(model, edit(150))).toMatchObject({ output: 'Sorry.', durationMs: 150 })
  })

  test('for another reason is a mismatch', async () => {
    const { cassette } = await recorded()
    const other = { ...edit(0)[0], execute: (_, ctx) => ctx.reject('Read-only.') }
    expect((await go(replayModel(cassette), [other])).message).toMatch(/messages\[2\].content/)
  })

  test.each([{}, { early: false }])('names the fallback that wrote it, after %j', async (how) => {
    const down = named('down', () => [new ModelError('model_http', 'Down', { retryable: true })])
    const { cassette } = await recorded(how, fallbackModel([down, keeping()]))
    const { turns } = await go(replayModel(cassette), edit(150))
    expect(turns.map(({ model }) => model.modelId)).toEqual(['keeping', 'keeping'])
  })

  test('with a damaged cut is refused', async () => {
    const { cassette } = await recorded()
    cassette.turns[0].cut.usage = { inputTokens: 'many' }
    expect(() => readCassette(cassette)).toThrow('turns.0.cut.usage.inputTokens')
  })
})

describe('a background call', () => {
  const tools = [
    defineTool({
      name: 'tests',
      schema: { type: 'object' },
      background: true,
      execute: () => sleep(1000).then(() => 'green'),
    }),
    defineTool({ name: 'read', schema: { type: 'object' }, execute: () => 'text' }),
  ]
  async function recorded(...script) {
    const recorder = recordModel(scriptedModel(script, { delayMs: 600 }))
    return { result: await go(recorder, tools), cassette: saved(recorder) }
  }

  test('replays with its late result in the same place', async () => {
    const read = calling('read')
    const { result, cassette } = await recorded(calling('tests'), read, read, 'Done')
    const replayed = await go(replayModel(cassette), tools)

    expect(result.messages.filter(({ resultOf }) => resultOf)).toHaveLength(1)
    expect([replayed.messages, replayed.durationMs]).toEqual([result.messages, result.durationMs])
    const hurried = await go(replayModel(cassette, { speed: Infinity }), tools)
    expect(hurried.code).toBe('replay_mismatch')
    expect(hurried.message).toMatch(/background call.*speed 1/)
  })

  test('that the model waited for replays at any speed', async () => {
    const { result, cassette } = await recorded(calling('tests'), calling('wait'), 'Done')
    const replayed = await go(replayModel(cassette, { speed: Infinity }), tools)
    expect(replayed.messages).toEqual(result.messages)
  })
})

test('the recorded model knows its run, and when that ends', async () => {
  const ends = []
  const script = (request) => (ends.push(runEndOf(request)) === 1 ? calling('none') : 'Done')
  await go(recordModel(recordModel(scriptedModel(script))))
  expect(ends[0]).toBe(ends[1])
  expect(ends[0].aborted).toBe(true)
})

test('a steered run replays when it is steered again', async () => {
  const steered = (model) => {
    const stream = runStreamed(agentOn(model), 'Go')
    setTimeout(() => stream.steer('In French.'), 50)
    return finish(stream.result)
  }
  const recorder = recordModel(scriptedModel(['Yes', 'Oui'], { delayMs: 100 }))
  const { messages } = await steered(recorder)

  expect(messages.map(({ content }) => content)).toEqual(['Go', 'Yes', 'In French.', 'Oui'])
  expect((await steered(replayModel(saved(recorder)))).messages).toEqual(messages)
})

test('files are recorded, and another file is a mismatch', async () => {
  const showing = (text) => [
    { role: 'user', content: [{ type: 'file', data: btoa(text), mediaType: 'text/csv' }] },
  ]
  const recorder = recordModel(scriptedModel(['Two columns.']))
  await go(recorder, [], {}, showing('a,b'))
  const model = replayModel(saved(recorder))

  expect((await go(model, [], {}, showing('a,b'))).output).toBe('Two columns.')
  expect((await go(model, [], {}, showing('a;b'))).message).toContain('content[0].data')
})

test('a failure keeps its reason, so that a fallback takes the same way again', async () => {
  const details = { status: 429, reason: 'quota', retryAfterMs: 2000 }
  const recorders = [
    recordModel(named('first', [[new ModelError('model_http', 'No credit', details)]])),
    recordModel(named('second', ['Hello'])),
  ]
  await go(fallbackModel(recorders))
  const models = recorders.map((recorder) => replayModel(saved(recorder)))

  expect(await go(models[0])).toMatchObject({ name: 'ModelError', ...details })
  expect((await go(fallbackModel(models))).turns).toMatchObject([{ model: { modelId: 'second' } }])
})
