import { agentAsTool, defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { CancelledFailure } from '@temporalio/workflow'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { watchProgress } from '../../src/index.js'
import { decideUpdate } from '../../src/workflow/index.js'
import {
  agentOf,
  byTurn,
  calls,
  failureOf,
  gate,
  historyOf,
  pendingOf,
  serve,
  toolOf,
} from './helpers.js'

const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve))

describe('a run', () => {
  test('starts a tool while the model writes, and confirms it once the reply is in the history', async () => {
    const [started, known] = [gate(), gate()]
    const seen = []
    const search = defineTool({
      name: 'search',
      schema: z.object({ query: z.string(), why: z.string() }),
      early: { triggerFields: ['query'] },
      async execute({ query }, ctx) {
        const isStored = async () => (await historyOf(await known())).bytes.includes('the reason')
        seen.push(await isStored())
        started.open()
        await ctx.confirmed()
        seen.push(await isStored())
        return query
      },
    })
    const delta = (delta) => ({ type: 'tool-call-delta', callId: 'c', delta })
    const turn = [
      { type: 'tool-call-start', callId: 'c', toolName: 'search' },
      delta('{"query":"tides","why":"'),
      started,
      delta('the reason"}'),
      { type: 'finish', reason: 'tool-calls', usage: { inputTokens: 3, outputTokens: 4 } },
    ]
    const answer = [
      { type: 'text-delta', delta: 'Done.' },
      { type: 'finish', reason: 'stop', usage: { inputTokens: 10, outputTokens: 20 } },
    ]
    const usage = { inputTokens: 13, outputTokens: 24 }
    const { start } = await serve({ agents: [agentOf([turn, answer], [search])] })
    const handle = await start('one', 'agent', 'Go', { runId: 'mine' })
    known.open(handle)
    expect(await handle.result()).toEqual({
      status: 'completed',
      output: 'Done.',
      runId: 'mine',
      lastAgent: 'agent',
      usage,
      usageByModel: [expect.objectContaining({ usage })],
      undelivered: [],
    })
    expect(seen).toEqual([false, true])
  })

  test('hands off, and gives a structured answer', async () => {
    const output = z.object({ total: z.number() })
    const billing = defineAgent({ name: 'billing', model: scriptedModel(['{"total":7}']), output })
    const script = ({ tools }) => calls(tools[0].name)
    const agent = agentOf(script, [], { name: 'triage', handoffs: [billing] })
    const { run } = await serve({ agents: { agent } })
    expect(await run('Go')).toMatchObject({ output: { total: 7 }, lastAgent: 'billing' })
  })

  test('can be refused', async () => {
    const agent = agentOf(['No.'], [], { guardrails: { input: [() => ({ reason: 'off topic' })] } })
    const { run } = await serve({ agents: [agent] })
    expect(await run('Go')).toMatchObject({ status: 'refused', refusal: { reason: 'off topic' } })
  })

  test('gives its messages to the next run of a chat', async () => {
    const { start } = await serve({ agents: [agentOf(({ messages }) => `${messages.length}`)] })
    const handle = await start('chat', 'agent', ['a', 'b\nc', '日本語'])
    expect(await handle.result()).toEqual({ answers: ['1', '3', '5'], messages: 6 })
  })

  test('has keys of its own beside a dozen others in one workflow', async () => {
    const all = gate()
    const keys = new Set()
    const write = toolOf('write', async (_, { idempotencyKey }) => {
      if (keys.add(idempotencyKey).size === 12) all.open()
      await all()
    })
    const script = (request) => byTurn(calls('write'), request.messages[0].content)(request)
    const { start } = await serve({ agents: [agentOf(script, [write])] })
    const inputs = Array.from({ length: 12 }, (_, index) => `run ${index}`)
    const runs = inputs.map((input) => ({ input }))
    const results = await (await start('several', 'agent', runs)).result()
    expect(results.map(({ output }) => output)).toEqual(inputs)
  })

  test('goes to the workers of another queue', async () => {
    const here = await serve({ agents: [agentOf(['here'])] })
    const { taskQueue } = await serve({ agents: [agentOf(['there'])] })
    expect((await here.run('Go', { taskQueue })).output).toBe('there')
  })

  test('keeps the context out of the history, also when it fails', async () => {
    const made = []
    const whoami = toolOf('whoami', async (_, ctx) => {
      await ctx.sendProgress('asking')
      return `${ctx.context.user} has a key of ${ctx.context.key.length} characters`
    })
    const { start } = await serve({
      agents: [agentOf([calls('whoami')], [whoami])],
      context(info) {
        made.push(info)
        return { user: info.data.user, key: 'sk-very-secret' }
      },
      prepareTurn({ turn, context }) {
        if (turn === 2) throw Object.assign(new Error('down', { cause: context.key }), context)
      },
    })
    const data = { user: 'ada' }
    const handle = await start('one', 'agent', 'Go', { data, runId: 'r', maxAttempts: 1 })
    expect((await failureOf(handle.result())).message).toBe('prepareTurn threw: down')
    expect(made).toEqual([{ agent: 'agent', runId: 'r', workflowId: handle.workflowId, data }])
    const { bytes } = await historyOf(handle)
    expect(bytes.includes('ada has a key of 14 characters')).toBe(true)
    expect(bytes.includes('very-secret')).toBe(false)
  })
})

describe('cancelling the workflow', () => {
  // With heartbeats this rare, only the workflow's own word can reach the worker in time.
  const rare = [{ heartbeatTimeout: '1h' }, { maxHeartbeatThrottleInterval: '1h' }]

  test('aborts the model and an early tool, before the workflow ends', async () => {
    const started = gate()
    const stopped = []
    const slow = toolOf(
      'slow',
      (_, { signal }) => (started.open(), aborted(signal).then(() => stopped.push('tool'))),
      { early: { triggerFields: ['text'] } },
    )
    const script = ({ signal }) => [
      { type: 'tool-call-start', callId: 'c', toolName: 'slow' },
      { type: 'tool-call-delta', callId: 'c', delta: '{"text":"a",' },
      () => aborted(signal).then(() => stopped.push('model')),
    ]
    const { start } = await serve({ agents: [agentOf(script, [slow])] }, rare[1])
    const handle = await start('one', 'agent', 'Go', rare[0])
    await started()
    await handle.cancel()
    expect(await failureOf(handle.result())).toBeInstanceOf(CancelledFailure)
    expect(stopped.sort()).toEqual(['model', 'tool'])
    expect((await handle.describe()).status.name).toBe('CANCELLED')
  })

  test.each(['cancel', 'terminate'])('by %s aborts a confirmed tool', async (how) => {
    const [started, stopped] = [gate(), gate()]
    const slow = toolOf(
      'slow',
      (_, ctx) => (started.open(), aborted(ctx.signal).then(stopped.open)),
    )
    const agent = agentOf([calls('slow'), 'Done.'], [slow])
    const { start } = await serve({ agents: [agent] }, rare[1])
    const handle = await start('one', 'agent', 'Go', rare[0])
    await started()
    await handle[how]()
    await stopped()
    await expect(handle.result()).rejects.toThrow()
    expect(agent.model.requests).toHaveLength(1)
    expect((await historyOf(handle)).attempts).toBe(1)
  })

  test('leaves a run alone in a scope that cannot be cancelled', async () => {
    const [started, cancelled] = [gate(), gate()]
    const slow = toolOf('slow', () => (started.open(), cancelled()))
    const { start } = await serve({ agents: [agentOf([calls('slow'), 'Done.'], [slow])] })
    const handle = await start('shielded', 'agent', 'Go')
    await started()
    await handle.cancel()
    cancelled.open()
    expect((await handle.result()).output).toBe('Done.')
    expect((await historyOf(handle)).attempts).toBe(1)
  })
})

describe('progress', () => {
  test("reaches the worker's hooks while the tool still runs, and onEvent has the text", async () => {
    const heard = gate()
    const work = toolOf('work', (_, ctx) => (void ctx.sendProgress('half'), heard()))
    const text = []
    const { run } = await serve({
      agents: [agentOf([calls('work'), 'Done.'], [work])],
      hooks: { onToolProgress: ({ data }) => heard.open(data) },
      onEvent: (event, { runId }) => event.type === 'text-delta' && text.push([runId, event.delta]),
    })
    await run('Go', { runId: 'r' })
    expect([await heard(), text]).toEqual(['half', [['r', 'Done.']]])
  })

  const flip = (payloads) =>
    Promise.resolve(payloads.map((each) => ({ ...each, data: each.data?.map((byte) => ~byte) })))

  test.each([
    ['', undefined],
    [', through a codec', { payloadCodecs: [{ encode: flip, decode: flip }] }],
  ])('reaches a client in order, and not the history%s', async (_, dataConverter) => {
    const steps = Array.from({ length: 60 }, (_, index) => `step ${index}`)
    const [half, all] = [gate(), gate()]
    const work = toolOf('work', async (_, ctx) => {
      for (const step of steps) {
        await ctx.sendProgress(step)
        if (step === 'step 29') await half()
      }
      for (const unfit of ['x'.repeat(3_000_000), 1n]) await ctx.sendProgress(unfit)
      await all()
    })
    const inner = agentOf([calls('work'), 'Done.'], [work], { name: 'inner' })
    const agent = agentOf(
      [{ toolCalls: [{ toolName: 'ask', callId: 'outer', args: { input: 'Go' } }] }, 'Done.'],
      [agentAsTool(inner, { name: 'ask', description: 'Asks.' })],
    )
    const { start, client } = await serve({ agents: [agent] }, { dataConverter })
    const handle = await start('one', 'agent', 'Go', { runId: 'r' })
    const got = []
    for await (const progress of watchProgress(client, handle.workflowId, { intervalMs: 20 })) {
      if (got.push(progress) === 30) half.open()
      if (got.length === 62) all.open()
    }
    expect(got.map(({ data }) => data)).toEqual([...steps, undefined, undefined])
    expect(got[0]).toMatchObject({
      runId: 'r',
      toolName: 'work',
      parentCallId: 'outer',
      attempt: 1,
    })
    const { bytes, records } = await historyOf(handle)
    expect(bytes.includes('step 1')).toBe(false)
    expect(records).toBeLessThan(15)
  })

  test('costs an idle run a heartbeat now and then, which keeps it alive', async () => {
    const third = gate()
    const times = []
    const count = (context) => {
      const { heartbeat } = context
      context.heartbeat = (details) => {
        if (times.push(performance.now()) === 3) third.open()
        heartbeat(details)
      }
      return {}
    }
    const agent = agentOf([calls('idle'), 'Done.'], [toolOf('idle', third)])
    const { run } = await serve({ agents: [agent] }, { interceptors: { activity: [count] } })
    await run('Go', { heartbeatTimeout: '4s', maxAttempts: 1 })
    expect(times[2] - times[0]).toBeGreaterThan(1500)
  })

  test('stays small in a heartbeat, however much there is', async () => {
    const seen = gate()
    const work = toolOf('work', async (_, ctx) => {
      for (let step = 1; step <= 3000; step++) await ctx.sendProgress([step, '文'.repeat(1000)])
      await seen()
    })
    const { start, client } = await serve({ agents: [agentOf([calls('work'), 'Done.'], [work])] })
    const handle = await start('one', 'agent', 'Go')
    const leave = new AbortController()
    for await (const { data } of watchProgress(client, handle.workflowId, leave)) {
      if (data[0] === 3000) leave.abort()
    }
    const [{ heartbeatDetails }] = (await handle.describe()).raw.pendingActivities
    expect(heartbeatDetails.payloads[0].data.length).toBeLessThan(33_000)
    seen.open()
    await handle.result()
  })
})

test('a summary and a found tool hold across a pause for approval', async () => {
  const find = { toolCalls: [{ toolName: 'find_tools', args: { query: 'pay' } }] }
  const turns = [find, ...Array(6).fill(calls('read')), calls('pay'), 'Done.']
  const tools = [
    toolOf('read', () => 'x'.repeat(1000)),
    toolOf('pay', () => 'Paid.', { defer: true, needsApproval: true }),
  ]
  const summary = { text: 'SUMMARY', usage: { inputTokens: 1, outputTokens: 1_000_000 } }
  const compact = { atTokens: 1000, model: scriptedModel(() => summary) }
  const agent = agentOf(turns, tools, { compact })
  const { start } = await serve({ agents: [agent] })
  const handle = await start('one', 'agent', 'Go', { maxTurns: 20 })
  const [{ callId }] = await pendingOf(handle)
  await handle.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
  const { usage } = await handle.result()
  expect(JSON.stringify(agent.model.requests.at(-1).messages)).toMatch(/SUMMARY.*Paid/)
  expect(Math.floor(usage.outputTokens / 1e6)).toBe(compact.model.requests.length)
})
