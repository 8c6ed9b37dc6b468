import { fallbackModel, ModelError } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { ApplicationFailure } from '@temporalio/activity'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { steerUpdate } from '../../src/workflow/index.js'
import {
  agentOf,
  byTurn,
  calls,
  contents,
  failureOf,
  gate,
  historyOf,
  intercept,
  serve,
  toolOf,
} from './helpers.js'

const refused = (status, more) => [
  new ModelError('model_http', `Status ${status}`, { status, ...more }),
]
const busy = (retryAfterMs) => refused(429, { retryable: true, reason: 'rate_limit', retryAfterMs })

function counter(name = 'write') {
  const tool = toolOf(name, () => `write ${++counted.count}`)
  const counted = { tool, count: 0 }
  return counted
}

test('what a retry cannot mend is tried once, also under a retry policy', async () => {
  const { client, taskQueue } = await serve({
    agents: {
      key: agentOf(() => refused(401, { reason: 'auth' })),
      endless: agentOf(() => calls('write'), [counter().tool]),
      prose: agentOf(() => 'Seven.', [], { output: z.object({ total: z.number() }) }),
      bigint: agentOf(() => '{"n":1}', [], {
        output: z.object({ n: z.number().transform(BigInt) }),
      }),
    },
    maxTurns: 2,
    context({ data }) {
      if (data === 'gone') throw ApplicationFailure.nonRetryable('No such user.')
    },
  })
  const cases = [
    [['key', 'Go'], { type: 'model_http', details: [{ status: 401, reason: 'auth' }] }],
    [['endless', 'Go'], { type: 'max_turns' }],
    [['prose', 'Go'], { type: 'invalid_output' }],
    [['bigint', 'Go'], { type: 'invalid_output', message: expect.stringMatching('must be JSON') }],
    [['key', 5], { type: 'invalid_input' }],
    [['other', 'Go'], { message: expect.stringMatching('no agent "other". It has: key, endless') }],
    [['key', 'Go', { data: 'gone' }], { message: 'context threw: No such user.' }],
  ]
  for (const [index, [args, expected]] of cases.entries()) {
    const workflowId = `${taskQueue}/${index}`
    const retry = { maximumAttempts: 3 }
    const handle = await client.workflow.start('one', { taskQueue, workflowId, args, retry })
    expect.soft(await failureOf(handle.result())).toMatchObject(expected)
    expect.soft((await handle.describe()).runId).toBe(handle.firstExecutionRunId)
    expect.soft((await historyOf(handle)).attempts).toBe(1)
  }
})

test('a bad option fails the workflow before any activity, and names its cause', async () => {
  const { start, run } = await serve({ agents: [agentOf(['Hi'])] })
  const options = { maxAttempts: 0, maxTurns: '3', maxHistoryBytes: -1, heartbeatTimeout: 0 }
  for (const [name, value] of Object.entries(options)) {
    const message = expect.stringContaining(name)
    const failure = await failureOf(run('Go', { [name]: value }))
    expect.soft(failure).toMatchObject({ type: 'invalid_input', message })
  }
  const nameless = await start('one', { name: 'agent' }, 'Go')
  expect((await failureOf(nameless.result())).message).toMatch('takes the name of an agent')
  expect((await historyOf(nameless)).attempts).toBe(0)
  const twins = await start('several', 'agent', Array(2).fill({ input: 'Go', runId: 'r' }))
  expect((await failureOf(twins.result())).message).toMatch('"r" is already under way')
})

describe('a retry', () => {
  test('waits as long as the server asks, and repeats no write', async () => {
    const write = counter()
    const agent = agentOf([calls('write'), busy(2000), 'Done.'], [write.tool])
    const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
    expect((await handle.result()).output).toBe('Done.')
    expect(await historyOf(handle)).toMatchObject({ attempts: 2, timers: [2] })
    expect(contents(agent.model.requests[2].messages, 'tool')).toEqual(['write 1'])
    expect(write.count).toBe(1)
  })

  test('backs off, and gives up after maxAttempts that got no further', async () => {
    const agent = agentOf(
      [busy(), busy(), calls('write'), busy(), busy(), busy()],
      [counter().tool],
    )
    const { start } = await serve({ agents: [agent] })
    const handle = await start('one', 'agent', 'Go', { maxAttempts: 3 })
    const details = [{ reason: 'rate_limit' }]
    expect(await failureOf(handle.result())).toMatchObject({ type: 'model_http', details })
    expect(await historyOf(handle)).toMatchObject({ attempts: 5, timers: [1, 2, 1, 2] })
  })

  test('after a break in mid-text goes on to the fallback model, in any turn', async () => {
    const write = counter()
    const cut = new ModelError('model_stream_cut', 'Cut.', { retryable: true })
    const breaking = scriptedModel(() => [{ type: 'text-delta', delta: 'Hal' }, cut])
    const backup = scriptedModel([calls('write'), 'Whole.'])
    const agent = agentOf([], [write.tool], { model: fallbackModel([breaking, backup]) })
    const heard = []
    const onEvent = (event) => event.type === 'text-delta' && heard.push(event.delta)
    const { output } = await (await serve({ agents: [agent], onEvent })).run('Go')
    expect([output, write.count, heard.join('')]).toEqual(['Whole.', 1, 'HalHalWhole.'])
  })

  test('makes the context anew', async () => {
    let made = 0
    const context = () => (++made === 1 ? Promise.reject(new Error('The vault is away.')) : made)
    const agent = agentOf(({ instructions }) => instructions, [], { instructions: String })
    expect((await (await serve({ agents: [agent], context })).run('Go')).output).toBe('2')
  })

  test('goes to another worker when one shuts down', async () => {
    const write = counter()
    const asked = gate()
    const hang = [() => (asked.open(), new Promise(() => {}))]
    const first = await serve({ agents: [agentOf([calls('write'), hang], [write.tool])] })
    const handle = await first.start('one', 'agent', 'Go', { heartbeatTimeout: '1h' })
    await asked()
    await first.stop()
    await serve({ agents: [agentOf(['Done.'], [write.tool])] }, { taskQueue: first.taskQueue })
    expect([(await handle.result()).output, write.count]).toEqual(['Done.', 1])
  })

  test('doubles no steering message whose record was stored, but not answered', async () => {
    const [started, steered] = [gate(), gate()]
    let armed = false
    const signal = () => Promise.reject(new Error('The server is away.'))
    const settings = intercept(
      async (name, send) => {
        const answer = await send()
        if (name !== 'forerun.record' || !armed) return answer
        const { bytes } = await historyOf(handle)
        if (!bytes.includes('\\"source\\":\\"steer\\"')) return answer
        armed = false
        throw new Error('The answer was lost.')
      },
      { signal },
    )
    const work = toolOf('work', () => (started.open(), steered()))
    const script = (request) =>
      byTurn(calls('work'))(request) ?? contents(request.messages, 'user').join('|')
    const { start } = await serve({ agents: [agentOf(script, [work])] }, settings)
    const handle = await start('one', 'agent', 'Go')
    await started()
    await handle.executeUpdate(steerUpdate, { args: ['More'] })
    armed = true
    steered.open()
    expect(await handle.result()).toMatchObject({ output: 'Go|More', undelivered: [] })
    expect((await historyOf(handle)).attempts).toBe(2)
  })
})

test('a stale worker that has heard nothing is refused, and confirms nothing', async () => {
  const [streaming, replaced, refused] = [gate(), gate(), gate()]
  const writers = []
  const write = toolOf(
    'write',
    async ({ text }, ctx) => {
      if (text === 'stale') ctx.signal.addEventListener('abort', refused.open)
      await ctx.confirmed()
      writers.push(text)
      // The second attempt is still under way when the first comes back.
      replaced.open()
      if (text === 'stale') refused.open()
      await refused()
    },
    { early: { triggerFields: ['text'] } },
  )
  const stale = [
    { type: 'tool-call-start', callId: 'c', toolName: 'write' },
    { type: 'tool-call-delta', callId: 'c', delta: '{"text":"stale"}' },
    () => (streaming.open(), replaced()),
    { type: 'finish', reason: 'tool-calls' },
  ]
  const fresh = { toolCalls: [{ toolName: 'write', args: { text: 'fresh' } }] }
  const deaf = {
    maxHeartbeatThrottleInterval: '1h',
    ...intercept((name, send) => (name === 'forerun.listen' ? new Promise(() => {}) : send())),
  }
  const { start, client } = await serve(
    { agents: [agentOf([stale, fresh, 'Done.'], [write])] },
    deaf,
  )
  const handle = await start('one', 'agent', 'Go', { heartbeatTimeout: '1h' })
  await streaming()
  const { workflowId } = handle
  const [{ activityId }] = (await handle.describe()).raw.pendingActivities
  await client.activity.fail({ workflowId, activityId }, new Error('It seems lost.'))
  expect((await handle.result()).output).toBe('Done.')
  expect(writers).toEqual(['fresh'])
  expect((await historyOf(handle)).bytes.includes('stale')).toBe(false)
})
