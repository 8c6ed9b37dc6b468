import { agentAsTool, defineAgent, defineTool, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { delta, finish, gate, serve, start, tool } from './helpers.js'

const schema = z.object({ query: z.string(), limit: z.number().optional() })
const early = { triggerFields: ['query'] }
const activities = ({ ofType }) => ofType('ACTIVITY_SNAPSHOT').map(({ content }) => content)

test('progress reaches the client while the arguments still stream', async () => {
  const seen = gate()
  const search = defineTool({
    name: 'search',
    schema,
    early,
    async execute({ query }, ctx) {
      await ctx.sendProgress({ found: 2 })
      return { query, limit: await ctx.field('limit') }
    },
  })
  const usage = { inputTokens: 3, outputTokens: 4, cacheWriteTokens: 1 }
  const app = await serve(
    [
      [
        { type: 'text-delta', delta: 'Søker 🔎\n\ndata: x' },
        start('c', 'search'),
        delta('c', '{"query":"tides",'),
        () => seen.opened,
        delta('c', '"limit":1}'),
        finish('tool-calls', { usage }),
      ],
      { text: 'Done', usage },
    ],
    [search],
  )
  const { result } = await app.say('Hi', {
    onActivitySnapshotEvent: ({ event }) => void (event.content.data && seen.open()),
  })

  expect(result).toBe('Done')
  expect(app.events.map(({ type }) => type).join(' ')).toBe(
    'RUN_STARTED STEP_STARTED TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TOOL_CALL_START ' +
      'TOOL_CALL_ARGS ACTIVITY_SNAPSHOT ACTIVITY_SNAPSHOT TOOL_CALL_ARGS TEXT_MESSAGE_END ' +
      'TOOL_CALL_END STEP_FINISHED ACTIVITY_SNAPSHOT TOOL_CALL_RESULT STEP_STARTED ' +
      'TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END STEP_FINISHED RUN_FINISHED',
  )
  const call = { id: 'c', function: { name: 'search', arguments: '{"query":"tides","limit":1}' } }
  expect(app.client.messages).toMatchObject([
    { role: 'user' },
    { role: 'assistant', content: 'Søker 🔎\n\ndata: x', toolCalls: [call] },
    {
      role: 'activity',
      activityType: 'tool-progress',
      content: { toolCallId: 'c', attempt: 1, early: true, status: 'ok', data: { found: 2 } },
    },
    { role: 'tool', toolCallId: 'c', content: '{"query":"tides","limit":1}' },
    { role: 'assistant', content: 'Done' },
  ])
  expect(app.events.at(-1).usage).toEqual([
    {
      provider: 'forerun',
      model: 'scripted',
      inputTokens: 6,
      outputTokens: 8,
      cacheWriteInputTokens: 2,
    },
  ])
})

test(`a discarded attempt's progress is withdrawn`, async () => {
  const sent = gate()
  const search = defineTool({
    name: 'search',
    schema,
    early,
    async execute({ limit }, ctx) {
      if (limit === undefined) await ctx.sendProgress('stale').then(sent.open)
      return limit
    },
  })
  const turn = [start('c', 'search'), delta('c', '{"query":"a",'), () => sent.opened]
  const app = await serve([[...turn, delta('c', '"limit":1}'), finish()], 'Done'], [search])
  await app.say('Hi')

  expect(activities(app).map((a) => [a.attempt, a.status, a.data, a.reason])).toEqual([
    [1, 'running', undefined, undefined],
    [1, 'running', 'stale', undefined],
    [1, 'discarded', undefined, '"limit" differs from what the tool saw'],
    [2, 'running', undefined, undefined],
    [2, 'ok', undefined, undefined],
  ])
  expect(JSON.stringify(app.client.messages)).not.toContain('stale')
})

test('progress that cannot be JSON is left out and reported once', async () => {
  const cycle = {}
  cycle.self = cycle
  const work = tool('work', async function* () {
    yield* [1n, cycle, new Date(0), cycle]
    return 'ok'
  })
  const app = await serve([{ toolCalls: [{ toolName: 'work' }] }, 'Done'], [work])

  expect((await app.say('Hi')).result).toBe('Done')
  const epoch = '1970-01-01T00:00:00.000Z'
  expect(activities(app).map(({ data }) => data)).toEqual([undefined, epoch, epoch])
  expect(app.errors.map(({ message }) => message)).toEqual([expect.stringMatching(/"work".*JSON/)])
})

test('a call that fails in mid-stream gets its result after its arguments', async () => {
  const pause = () => new Promise(setImmediate)
  const turn = [start('c', 'work'), delta('c', '{oops'), pause, delta('c', '}'), finish()]
  const app = await serve([turn, 'Done'], [tool('work', () => 1)])
  await app.say('Hi')

  expect(app.events.map(({ type }) => type).filter((type) => type.startsWith('TOOL'))).toEqual(
    ['START', 'ARGS', 'ARGS', 'END', 'RESULT'].map((name) => `TOOL_CALL_${name}`),
  )
  expect(app.ofType('TOOL_CALL_RESULT')[0].metadata).toEqual({
    forerun: { status: 'error', code: 'invalid_json' },
  })
})

test('a retried turn is withdrawn, and stays out of the next history', async () => {
  const sent = gate()
  const work = tool('work', (_, ctx) => ctx.sendProgress('half').then(sent.open), { early: true })
  const cut = new ModelError('model_stream_cut', 'cut', { retryable: true })
  const call = [{ type: 'reasoning-delta', delta: 'Hm' }, start('c', 'work'), delta('c', '{}')]
  const app = await serve(
    [[...call, () => sent.opened, cut], [...call, finish()], 'Done', 'Again'],
    [work],
  )
  await app.say('Hi')
  await app.say('More')

  const shown = app.client.messages.filter(({ role }) => role === 'activity')
  expect(shown.map(({ content }) => [content.status, content.data])).toEqual([
    ['aborted', undefined],
    ['ok', 'half'],
  ])
  expect(app.model.requests[3].messages.slice(0, -2)).toEqual(app.model.requests[2].messages)
})

test('inner agents are subagents at any depth, and stay out of the next history', async () => {
  const callTo = (toolName) => ({ toolCalls: [{ toolName, callId: 'c', args: { input: 'go' } }] })
  const wrap = (name, inner) => {
    const model = scriptedModel([callTo(inner.name), `from ${name}`])
    return agentAsTool(defineAgent({ name, model, tools: [inner] }), { name })
  }
  const dig = tool('dig', (_, ctx) => ctx.sendProgress('deep'))
  const app = await serve([callTo('outer'), 'Done', 'Again'], [wrap('outer', wrap('inner', dig))])
  await app.say('Hi')
  await app.say('More')

  const ids = app.ofType('TOOL_CALL_START').map(({ toolCallId }) => toolCallId)
  const [outer, inner] = app.ofType('SUBAGENT_STARTED')
  expect(new Set(ids).size).toBe(3)
  expect(outer).toMatchObject({ name: 'outer', parentToolCallId: ids[0] })
  expect(inner).toMatchObject({
    parentToolCallId: ids[1],
    parentSubagentRunId: outer.subagentRunId,
  })
  expect(app.ofType('SUBAGENT_FINISHED')).toHaveLength(2)
  const progress = app.client.messages.find(({ content }) => content?.data === 'deep')
  expect(progress.subagentRunId).toBe(inner.subagentRunId)
  expect(app.model.requests[2].messages.slice(0, -2)).toEqual(app.model.requests[1].messages)
})

test(`a discarded inner agent ends in an error, and its tools' progress is withdrawn`, async () => {
  const sent = gate()
  const dig = tool('dig', (_, ctx) => ctx.sendProgress('stale').then(sent.open), { early: true })
  const model = scriptedModel([[start('i', 'dig'), delta('i', '{}'), () => new Promise(() => {})]])
  const inner = agentAsTool(defineAgent({ name: 'inner', model, tools: [dig] }), {
    name: 'inner',
    early: true,
  })
  const turn = [start('c', 'inner'), delta('c', '{"input":"go"}'), () => sent.opened]
  const app = await serve([[...turn, finish('filtered')]], [inner])
  await app.say('Hi')

  expect(activities(app).some(({ data }) => data === 'stale')).toBe(true)
  expect(JSON.stringify(app.client.messages)).not.toContain('stale')
  expect(app.ofType('SUBAGENT_ERROR')).toHaveLength(1)
  expect(app.events.at(-1)).toMatchObject({ metadata: { forerun: { status: 'refused' } } })
})

test('after a handoff the new agent speaks, and structured output is the result', async () => {
  const output = z.object({ total: z.number() })
  const billing = defineAgent({ name: 'billing', model: scriptedModel(['{"total":3}']), output })
  const script = [{ toolCalls: [{ toolName: 'transfer_to_billing' }] }]
  const app = await serve(script, [], {}, { handoffs: [billing] })

  expect((await app.say('Hi')).result).toEqual({ total: 3 })
  expect(app.ofType('STEP_STARTED').map(({ stepName }) => stepName)).toEqual(['helper', 'billing'])
  expect(app.client.messages.at(-1).name).toBe('billing')
})
