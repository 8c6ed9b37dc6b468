// What an operator may do to a run: pause, unpause and reset its activity, reset its workflow, and
// shut its worker down.
import { randomUUID } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { decideUpdate, pendingQuery, steerUpdate } from '../../src/workflow/index.js'
import {
  agentOf,
  byTurn,
  calls,
  contents,
  failureOf,
  gate,
  historyOf,
  intercept,
  pendingOf,
  serve,
  toolOf,
} from './helpers.js'

const namespace = 'default'
const [SIGNALS, UPDATES] = [1, 2]
const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve))
const activitiesOf = async (handle) => (await handle.describe()).raw.pendingActivities

/** Pays, and then reads. The first reading lasts until its attempt is stopped. */
function shop(pay = {}) {
  const seen = { payments: 0, readings: 0, reading: gate() }
  const read = (_, { signal }) => {
    if (++seen.readings > 1) return 'read'
    seen.reading.open()
    return aborted(signal)
  }
  const tools = [
    toolOf('pay', () => `payment ${++seen.payments}`, pay),
    toolOf('read', read, { idempotent: true }),
  ]
  const script = (request) =>
    byTurn(calls('pay'), calls('read'))(request) ??
    [...contents(request.messages, 'tool'), ...contents(request.messages, 'user')].join('|')
  return Object.assign(seen, { agent: agentOf(script, tools) })
}

describe('a second delivery of the activity', () => {
  const QUICK = { heartbeatTimeout: '5s', maxAttempts: 1 }

  async function pause({ workflowService }, handle) {
    const [{ activityId: id }] = await activitiesOf(handle)
    const activity = { namespace, execution: { workflowId: handle.workflowId }, id }
    await workflowService.pauseActivity(activity)
    const PAUSED = 4
    await expect.poll(() => activitiesOf(handle)).toMatchObject([{ state: PAUSED }])
    return activity
  }

  test.each(['unpauseActivity', 'resetActivity'])(
    'after %s goes on from the journal',
    async (how) => {
      const seen = shop()
      const { start, client } = await serve({ agents: [seen.agent] })
      const handle = await start('one', 'agent', 'Go', QUICK)
      await seen.reading()
      await client.workflowService[how](await pause(client, handle))
      expect((await handle.result()).output).toBe('payment 1|read|Go')
      expect([seen.payments, seen.agent.model.requests.length]).toEqual([1, 3])
      expect(await historyOf(handle)).toMatchObject({ attempts: 2, timers: [] })
    },
  )

  test('confirms nothing, even if it takes itself for the first', async () => {
    const seen = shop()
    const disguise = ({ info }) => {
      Object.assign(info, { attempt: 1, scheduledTimestampMs: 0 })
      info.currentAttemptScheduledTimestampMs = 0
      return {}
    }
    const settings = { interceptors: { activity: [disguise] } }
    const { start, client } = await serve({ agents: [seen.agent] }, settings)
    const handle = await start('one', 'agent', 'Go', QUICK)
    await seen.reading()
    await client.workflowService.unpauseActivity(await pause(client, handle))
    expect((await handle.result()).output).toBe('payment 1|read|Go')
    expect(seen.payments).toBe(1)
  })
})

describe('resetting the workflow', () => {
  /** Resets to the end of the workflow task with this index, and gives the new execution. */
  async function reset(client, handle, index, more = {}) {
    const { workflowId } = handle
    const { events } = await handle.fetchHistory()
    const tasks = events.filter((event) => event.workflowTaskCompletedEventAttributes)
    const { runId } = await client.workflowService.resetWorkflowExecution({
      namespace,
      workflowExecution: { workflowId, runId: (await handle.describe()).runId },
      workflowTaskFinishEventId: tasks.at(index).eventId,
      requestId: randomUUID(),
      reason: 'A test.',
      ...more,
    })
    return client.workflow.getHandle(workflowId, runId)
  }

  function recording(isSignalled) {
    let count = 0
    const channels = intercept((name, send) =>
      name === 'forerun.record' && isSignalled(++count) ? Promise.reject(new Error('No.')) : send(),
    )
    // With no cache, each workflow task also proves that the history so far replays.
    return { ...channels, maxCachedWorkflows: 0 }
  }

  const CHANNELS = [
    ['update', () => false],
    ['signal', () => true],
    ['either', (count) => count % 2 === 0],
  ]

  test.each(CHANNELS)(
    'to any point of a run repeats nothing that it recorded by %s',
    async (_, isSignalled) => {
      const seen = shop({ needsApproval: true })
      const { start, client } = await serve({ agents: [seen.agent] }, recording(isSignalled))
      const { workflowId, firstExecutionRunId } = await start('one', 'agent', 'Go')
      const first = client.workflow.getHandle(workflowId, firstExecutionRunId)
      const [{ callId }] = await pendingOf(first)
      await first.executeUpdate(steerUpdate, { args: ['Thanks'] })
      await first.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
      await seen.reading()
      const { tasks } = await historyOf(first)
      expect(tasks).toBeGreaterThan(4)
      for (let index = 1; index < tasks; index++) {
        const again = await reset(client, first, index)
        const { output } = await again.result()
        expect([index, output, seen.payments]).toEqual([index, 'payment 1|read|Go|Thanks', 1])
      }
    },
  )

  test.each(CHANNELS.slice(0, 2))(
    'asks no more about a call whose run was recorded by %s',
    async (_, isSignalled) => {
      const seen = shop({ needsApproval: true })
      const { start, client } = await serve({ agents: [seen.agent] }, recording(isSignalled))
      const handle = await start('withDeadline', 'agent', 'Go', '1 day')
      const [{ callId }] = await pendingOf(handle)
      const { tasks } = await historyOf(handle)
      await handle.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
      await seen.reading()
      const again = await reset(client, handle, tasks)
      expect(await again.query(pendingQuery)).toEqual([])
      expect(await again.result()).toMatchObject({ output: 'payment 1|read|Go', asked: [callId] })
    },
  )

  test('ends a wait for approval when signals show that the run is past it', async () => {
    const seen = shop({ needsApproval: true })
    const { start, client } = await serve(
      { agents: [seen.agent] },
      recording(() => true),
    )
    const handle = await start('withDeadline', 'agent', 'Go', '1 day')
    const [{ callId }] = await pendingOf(handle)
    const { tasks } = await historyOf(handle)
    await handle.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
    await seen.reading()
    const again = await reset(client, handle, tasks, { resetReapplyExcludeTypes: [UPDATES] })
    expect((await again.result()).output).toBe('payment 1|read|Go')
  })

  test.each([
    ['to before a run', 0, {}],
    ['without its updates', 1, { resetReapplyExcludeTypes: [SIGNALS, UPDATES] }],
  ])('%s does the run again', async (_, index, more) => {
    const seen = shop()
    const { start, client } = await serve({ agents: [seen.agent] })
    const handle = await start('one', 'agent', 'Go', { runId: 'r' })
    await seen.reading()
    const { output } = await (await reset(client, handle, index, more)).result()
    expect(output).toBe('payment 2|read|Go')
  })
})

describe('when no worker takes workflow tasks', () => {
  /** A lone worker that shuts down while its first write is under way. */
  async function shutDown(options, script = byTurn(calls('write'), calls('write'), 'Done.')) {
    const [writing, stopping] = [gate(), gate()]
    let writes = 0
    const write = toolOf('write', async () => (writing.open(), await stopping(), `${++writes}`))
    const agent = agentOf(script, [write])
    const lone = await serve({ agents: [agent] }, { shutdownGraceTime: '1h' })
    const handle = await lone.start('one', 'agent', 'Go', { includeMessages: true, ...options })
    await writing()
    const stopped = lone.stop()
    await expect.poll(() => lone.worker.getStatus().workflowPollerState).toBe('SHUTDOWN')
    stopping.open()
    await stopped
    const requests = agent.model.requests.length
    await serve({ agents: [agent] }, { taskQueue: lone.taskQueue })
    return { handle, agent, requests }
  }

  test('a run goes on to its end, and its worker then stops', async () => {
    const { handle, agent, requests } = await shutDown()
    const { output, messages } = await handle.result()
    expect([output, contents(messages, 'tool')]).toEqual(['Done.', ['1', '2']])
    expect([requests, agent.model.requests.length]).toEqual([3, 3])
    expect((await historyOf(handle)).attempts).toBe(1)
  })

  test('maxHistoryBytes still holds', async () => {
    const long = { toolCalls: [{ toolName: 'write', args: { text: 'x'.repeat(50_000) } }] }
    const { handle } = await shutDown({ maxHistoryBytes: 40_000 }, byTurn(calls('write'), long))
    const message = expect.stringContaining('40000 bytes (maxHistoryBytes)')
    expect(await failureOf(handle.result())).toMatchObject({ type: 'limit_exceeded', message })
  })
})

describe('a record whose update fails', () => {
  const failing = (isLost) =>
    intercept(async (name, send) => {
      if (name === 'forerun.listen') return new Promise(() => {})
      if (!isLost) await send()
      throw new Error('The line is bad.')
    })

  test.each([
    ['before the server has it', true],
    ['after the server has it', false],
  ])('%s is stored once', async (_, isLost) => {
    const text = 'x'.repeat(500_000)
    const tools = [toolOf('read', () => text), toolOf('pay', () => 'paid', { needsApproval: true })]
    const agent = agentOf([calls('read'), calls('pay'), 'Done.'], tools)
    const limits = { maxResultLength: Infinity }
    const { start } = await serve({ agents: [agent], limits }, failing(isLost))
    const handle = await start('one', 'agent', 'Go')
    const [{ callId }] = await pendingOf(handle)
    await handle.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
    await handle.result()
    expect(contents(agent.model.requests[2].messages, 'tool').join() === `${text},paid`).toBe(true)
    expect((await historyOf(handle)).attempts).toBe(2)
  })

  test('confirms nothing on a worker that has been replaced', async () => {
    const [streaming, replaced, left] = [gate(), gate(), gate()]
    const writers = []
    const write = toolOf('write', async ({ text }) => {
      writers.push(text)
      replaced.open()
      await left()
    })
    const stale = [
      { type: 'tool-call-start', callId: 'c', toolName: 'write' },
      { type: 'tool-call-delta', callId: 'c', delta: '{"text":"stale"}' },
      () => (streaming.open(), replaced()),
      { type: 'finish', reason: 'tool-calls' },
    ]
    const fresh = { toolCalls: [{ toolName: 'write', args: { text: 'fresh' } }] }
    const hooks = { onAgentError: left.open, onToolStart: () => writers.length > 0 && left.open() }
    const { start, client } = await serve(
      { agents: [agentOf([stale, fresh, 'Done.'], [write])], hooks },
      { ...failing(true), maxHeartbeatThrottleInterval: '1h' },
    )
    const handle = await start('one', 'agent', 'Go', { heartbeatTimeout: '1h' })
    await streaming()
    const [{ activityId }] = await activitiesOf(handle)
    await client.activity.fail({ workflowId: handle.workflowId, activityId }, new Error('Lost.'))
    expect((await handle.result()).output).toBe('Done.')
    expect(writers).toEqual(['fresh'])
  })
})
