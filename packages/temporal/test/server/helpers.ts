import { randomUUID } from 'node:crypto'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { Client, Connection } from '@temporalio/client'
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker'
import { expect, inject, onTestFinished } from 'vitest'
import { z } from 'zod'
import { forerunActivities } from '../../src/index.js'
import { pendingQuery } from '../../src/workflow/index.js'

export { startDevServer } from '../../../../examples/temporal/src/dev-server.js'

Runtime.install({
  logger: new DefaultLogger('ERROR'),
  telemetryOptions: { logging: { filter: 'ERROR', forward: {} } },
})

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return Object.assign(() => opened, { open })
}

export async function connect(address = inject('temporal').address, dataConverter = undefined) {
  const connection = await Connection.connect({ address })
  onTestFinished(() => connection.close())
  return new Client({ connection, dataConverter })
}

/** A worker in this process, on a queue of its own, for one test. */
export async function serve(options, { address = inject('temporal').address, ...settings } = {}) {
  const taskQueue = settings.taskQueue ?? randomUUID()
  const client = await connect(address, settings.dataConverter)
  const connection = await NativeConnection.connect({ address })
  const worker = await Worker.create({
    connection,
    taskQueue,
    workflowBundle: { codePath: inject('temporal').codePath },
    activities: forerunActivities(options),
    maxHeartbeatThrottleInterval: 100,
    stickyQueueScheduleToStartTimeout: '1s',
    ...settings,
  })
  const running = worker.run().finally(() => connection.close())
  const stop = () => {
    if (worker.getState() === 'RUNNING') worker.shutdown()
    return running
  }
  onTestFinished(stop)
  const start = (workflow, ...args) =>
    client.workflow.start(workflow, { taskQueue, workflowId: randomUUID(), args })
  const run = async (...args) => (await start('one', 'agent', ...args)).result()
  return { client, taskQueue, start, run, stop, worker }
}

export function agentOf(script, tools = [], more = {}) {
  const model = scriptedModel(script, { chunkSize: 100_000 })
  return defineAgent({ name: 'agent', model, tools, ...more })
}

export function toolOf(name, execute, more = {}) {
  return defineTool({ name, schema: z.object({ text: z.string().optional() }), execute, ...more })
}

export const calls = (...names) => ({ toolCalls: names.map((toolName) => ({ toolName })) })

export const contents = (messages, role) =>
  messages.filter((message) => message.role === role).map(({ content }) => content)

/** A script that goes by the history, and so holds for a request that is repeated. */
export const byTurn =
  (...turns) =>
  ({ messages }) =>
    turns[contents(messages, 'assistant').length]

export async function pendingOf(handle, count = 1) {
  await expect.poll(() => handle.query(pendingQuery)).toHaveLength(count)
  return handle.query(pendingQuery)
}

/** The `ApplicationFailure` behind a failed workflow or update. */
export async function failureOf(promise) {
  const error = await promise.then(
    () => expect.unreachable('It did not fail.'),
    (thrown) => thrown,
  )
  return error.cause
}

export async function historyOf(handle) {
  const { events } = await handle.fetchHistory()
  const of = (kind) => events.flatMap((event) => event[`${kind}EventAttributes`] ?? [])
  const updates = of('workflowExecutionUpdateAccepted').map((each) => each.acceptedRequest.input)
  const bytes = Buffer.concat(events.map((event) => event.constructor.encode(event).finish()))
  return {
    attempts: of('activityTaskScheduled').length,
    tasks: of('workflowTaskCompleted').length,
    records: updates.filter(({ name }) => name === 'forerun.record').length,
    timers: of('timerStarted').map(({ startToFireTimeout }) => Number(startToFireTimeout.seconds)),
    bytes,
  }
}

/** Worker settings that let a test stand between the worker's updates and the server. */
export function intercept(around, more = {}) {
  const startUpdate = (input, next) => around(input.updateName, () => next(input))
  return { interceptors: { client: { workflow: [{ startUpdate, ...more }] } } }
}
