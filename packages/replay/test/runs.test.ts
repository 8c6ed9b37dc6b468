import { recordModel, replayModel } from '@forerun/replay'
import { agentAsTool, defineAgent, defineTool, ModelError, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test, vi } from 'vitest'
import {
  ask,
  finish,
  never,
  record,
  sleep,
  stop,
  text,
  timed,
  useFakeClock,
  wait,
} from './helpers.js'

useFakeClock()
const runOn = (model, input = 'Hi', { tools, ...options } = {}) =>
  run(defineAgent({ name: 'main', model, tools }), input, options)
const failureOf = (work) =>
  finish(
    work.then(
      () => expect.unreachable(),
      (error) => error,
    ),
  )
const call = (toolName, ...pieces) => [
  { type: 'tool-call-start', callId: 'c1', toolName },
  ...pieces.flatMap((delta) => [{ type: 'tool-call-delta', callId: 'c1', delta }, wait(100)]),
  {
    type: 'finish',
    reason: 'tool-calls',
    usage: { inputTokens: 7, outputTokens: 3 },
    providerData: { sig: 's' },
  },
]

test('one recording replays with early start on and off, and shows the gain', async () => {
  const search = defineTool({
    name: 'search',
    schema: { type: 'object', properties: { query: { type: 'string' }, why: { type: 'string' } } },
    early: { triggerFields: ['query'] },
    execute: ({ query }) => sleep(150).then(() => `found ${query}`),
  })
  const tools = [search]
  const recorder = recordModel(
    scriptedModel([call('search', '{"query":"a"', ',"why":"b"}'), 'Done']),
  )
  const original = await finish(runOn(recorder, 'Hi', { tools }))
  const model = replayModel(recorder.cassette)
  const waiting = await finish(runOn(model, 'Hi', { tools, early: false }))
  const early = await finish(runOn(model, 'Hi', { tools }))

  expect([original, early, waiting].map(({ durationMs }) => durationMs)).toEqual([200, 200, 350])
  for (const { messages, usage } of [early, waiting]) {
    expect(messages).toEqual(original.messages)
    expect(usage).toEqual(original.usage)
  }
  expect(model).toMatchObject({ provider: 'forerun', modelId: 'scripted' })
})

test('concurrent runs find their own turns, in any order', async () => {
  const recorder = recordModel(
    scriptedModel(({ messages }) => ({ text: `Answer to ${messages[0].content}` }), { delayMs: 5 }),
  )
  await finish(Promise.all(['a', 'b', 'c'].map((input) => runOn(recorder, input))))
  const model = replayModel(recorder.cassette)
  const results = await finish(
    Promise.all(['c', 'a', 'b', 'a'].map((input) => runOn(model, input))),
  )
  expect(results.map(({ output }) => output)).toEqual(
    ['c', 'a', 'b', 'a'].map((x) => `Answer to ${x}`),
  )
})

test.each([true, false])(
  'an inner agent that was discarded replays with early: %s',
  async (early) => {
    const toolsOn = (model) => [
      agentAsTool(defineAgent({ name: 'inner', instructions: 'Help.', model }), {
        name: 'inner',
        early: { triggerFields: ['input'] },
      }),
    ]
    const overloaded = new ModelError('model_stream_failed', 'Overloaded', { retryable: true })
    const turn = call('inner', '{"input":"task"', '}')
    const recorder = recordModel(
      scriptedModel([
        [...turn.slice(0, 3), overloaded],
        [never],
        turn,
        [wait(300), text('Inner'), stop],
        'Done',
      ]),
    )
    const original = await finish(runOn(recorder, 'Hi', { tools: toolsOn(recorder) }))
    expect(recorder.cassette.turns.map(({ error }) => error?.code)).toEqual([
      'model_stream_failed',
      'aborted',
      undefined,
      undefined,
      undefined,
    ])

    const model = replayModel(recorder.cassette)
    const replayed = await finish(runOn(model, 'Hi', { tools: toolsOn(model), early }))
    expect(replayed.messages).toEqual(original.messages)
    expect(replayed.messages[2].content).toBe('Inner')
  },
)

describe('failures', () => {
  test('an error is typed again, comes at its time, and keeps nothing of its cause', async () => {
    const details = { status: 429, retryable: true, providerCode: 'rate_limit' }
    const cause = { headers: { authorization: 'Bearer sk-secret' } }
    const error = new ModelError('model_http', 'Slow down', { ...details, cause })
    const recorder = recordModel(scriptedModel([[wait(80), error]]))
    expect(await failureOf(runOn(recorder))).toBe(error)
    expect(JSON.stringify(recorder.cassette)).not.toMatch(/sk-secret|authorization/)

    const start = performance.now()
    const replayed = await failureOf(runOn(replayModel(recorder.cassette)))
    expect(performance.now() - start).toBe(80)
    expect(replayed).toBeInstanceOf(ModelError)
    expect(replayed).toMatchObject({ code: 'model_http', message: 'Slow down', ...details })
  })

  test.each([
    ['a foreign error', [text('a'), new TypeError('boom')], 'model_failed'],
    ['a stream without finish', [text('a')], 'model_stream_cut'],
    ['a silent stream', [text('a'), never], 'model_stream_idle'],
  ])('%s fails the replay as it failed the run', async (_, steps, code) => {
    const recorder = recordModel(scriptedModel([steps]))
    const { message, retryable, messages } = await failureOf(
      runOn(recorder, 'Hi', { idleTimeoutMs: 50 }),
    )
    const replayed = await failureOf(runOn(replayModel(recorder.cassette)))
    expect(replayed).toMatchObject({ code, message, retryable, messages })
  })

  test('a retried turn fails and is retried in each replay', async () => {
    const cut = new ModelError('model_stream_cut', 'Cut', { retryable: true })
    const recorder = recordModel(scriptedModel([[cut], 'Done']))
    await finish(runOn(recorder))
    const model = replayModel(recorder.cassette)
    for (const count of [1, 2]) {
      const onModelError = vi.fn()
      const result = await finish(runOn(model, 'Hi', { hooks: { onModelError } }))
      expect(result.output, `replay ${count}`).toBe('Done')
      expect(onModelError.mock.calls).toMatchObject([[{ willRetry: true }]])
    }
  })

  test('an aborted turn replays up to the abort, though the model ignored its signal', async () => {
    const controller = new AbortController()
    const inner = scriptedModel([[text('Half'), never]])
    const recorder = recordModel(inner)
    setTimeout(() => controller.abort(), 70)
    await failureOf(runOn(recorder, 'Hi', { signal: controller.signal }))
    expect(inner.requests[0].signal.aborted).toBe(true)
    expect(recorder.cassette.turns[0]).toMatchObject({ durationMs: 70, error: { code: 'aborted' } })

    const replayed = await failureOf(runOn(replayModel(recorder.cassette)))
    expect(replayed.code).toBe('aborted')
    expect(replayed.message).toContain('The recording of this turn ends here')
    expect(replayed.messages.at(-1).content).toBe('Half')
  })

  test('leaving the loop stops the model, and a finished turn does not', async () => {
    const inner = scriptedModel([[text('a'), never], [stop]])
    const recorder = recordModel(inner)
    for (const type of ['text-delta', 'finish']) {
      for await (const event of recorder.stream(ask())) if (event.type === type) break
    }
    expect(inner.requests.map(({ signal }) => signal.aborted)).toEqual([true, false])
  })
})

test('a cassette shares no object with requests, events or replays', async () => {
  const last = { ...stop, providerData: { items: ['kept'] } }
  const request = ask('Hi', { tools: [{ name: 't', schema: { type: 'object' }, early: true }] })
  const spoil = (event) => event.providerData.items.push('spoilt')
  const recorder = recordModel(scriptedModel([[last]]))
  await timed(recorder.stream(request), spoil)
  const model = replayModel(recorder.cassette)
  await timed(model.stream(request), spoil)
  spoil(last)
  request.tools[0].schema.type = 'spoilt'
  request.messages[0].content = 'spoilt'
  expect(JSON.stringify(recorder.cassette)).not.toContain('spoilt')

  spoil(recorder.cassette.turns[0].events[0])
  const again = model.stream(ask('Hi', { tools: [{ name: 't', schema: { type: 'object' } }] }))
  expect((await again.next()).value).toEqual({ ...stop, providerData: { items: ['kept'] } })
})

describe('matching', () => {
  const tool = (name, schema = { type: 'object', required: ['a'] }) => ({
    name,
    schema,
    early: false,
  })
  const base = { instructions: 'Be brief.', tools: [tool('read'), tool('list')] }
  const play = async (request, options, recorded = ask('Hi', base)) =>
    timed(replayModel(await record([text('a'), stop], recorded), options).stream(request))

  test('the order of keys and of tools is no difference', async () => {
    const tools = [tool('list', { required: ['a'], type: 'object' }), tool('read')]
    const messages = [{ content: 'Hi', role: 'user' }]
    expect(await play(ask('Hi', { ...base, tools, messages }))).toHaveLength(2)
  })

  test.each([
    [
      { instructions: 'Be kind.' },
      'instructions:\n  recorded:  "Be brief."\n  requested: "Be kind."',
    ],
    [{ tools: [tool('read')] }, /tools\.list:\n.*\n {2}requested: \(absent\)/],
    [
      { tools: [tool('read', { type: 'object', required: ['b'] }), tool('list')] },
      'tools.read.schema.required[0]:',
    ],
    [{ output: { name: 'output', schema: {} } }, 'output:\n  recorded:  (absent)'],
    [{ messages: [{ role: 'user', content: '\x1b[2J\x9b' }] }, 'requested: "\\u001b[2J\\u{9b}"'],
  ])('%j is a difference', async (change, expected) => {
    const playing = play(ask('Hi', { ...base, ...change }))
    await expect(playing).rejects.toMatchObject({ code: 'replay_mismatch' })
    await expect(playing).rejects.toThrow(expected)
  })

  test('long text is shown around its first difference', async () => {
    const long = (word) => `${'x'.repeat(5000)} ${word} ${'y'.repeat(5000)}`
    const error = await play(ask(long('new')), {}, ask(long('old'))).catch((error) => error)
    expect(error.message).toMatch(/recorded: {2}…x+ old y+…\n {2}requested: …x+ new y+…$/)
    expect(error.message.length).toBeLessThan(400)
  })

  test('a changed tool result is compared with the turn that held it', async () => {
    const clock = (time) => [
      defineTool({ name: 'clock', schema: { type: 'object' }, execute: () => time }),
    ]
    const recorder = recordModel(scriptedModel([call('clock', '{}'), call('clock', '{}'), 'Done']))
    await finish(runOn(recorder, 'Hi', { tools: clock('9:00') }))
    const error = await failureOf(
      runOn(replayModel(recorder.cassette), 'Hi', { tools: clock('9:05') }),
    )
    expect(error.message).toContain('turn 2 of 3, which differs at messages[2].content:')
  })

  test('in order, any request gets the next turn, until none is left', async () => {
    const model = replayModel(await record([text('a'), stop]), { match: 'order' })
    expect((await finish(runOn(model, 'Other'))).output).toBe('a')
    expect(await failureOf(runOn(model))).toMatchObject({
      code: 'replay_mismatch',
      message: 'The cassette has no turn left for request 2: it holds 1.',
    })
  })
})
