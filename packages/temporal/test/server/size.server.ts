import { ModelError } from '@forerun/runner'
import { expect, onTestFinished, test } from 'vitest'
import { listPending } from '../../src/index.js'
import { decideUpdate, steerUpdate } from '../../src/workflow/index.js'
import {
  agentOf,
  byTurn,
  calls,
  contents,
  failureOf,
  gate,
  historyOf,
  pendingOf,
  serve,
  startDevServer,
  toolOf,
} from './helpers.js'

/** Reads 20 KB in as many turns as the input says. */
const reader = () =>
  agentOf(
    ({ messages }) =>
      contents(messages, 'tool').length < Number(messages[0].content) ? calls('read') : 'Done.',
    [toolOf('read', () => 'x'.repeat(20_000))],
  )

test('the history holds each result once, and a turn takes two updates', async () => {
  const { start } = await serve({ agents: [reader()] })
  const handle = await start('one', 'agent', '30', { maxTurns: 31 })
  await handle.result()
  const { bytes, records } = await historyOf(handle)
  expect(bytes.length / (30 * 20_000)).toSatisfy((ratio) => ratio > 1 && ratio < 1.25)
  expect(records).toBeLessThanOrEqual(2 * 30 + 3)
})

test('the calls of one turn share their updates', async () => {
  const agent = agentOf([calls(...Array(100).fill('read')), 'Done.'], [toolOf('read', () => 'ok')])
  const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
  await handle.result()
  expect(contents(agent.model.requests[1].messages, 'tool')).toEqual(Array(100).fill('ok'))
  expect((await historyOf(handle)).records).toBeLessThan(10)
})

test('a result, a journal and an output may each be larger than a payload', async () => {
  // With a period of five code units, some cut falls inside the pair.
  const text = '日本😀\n'.repeat(200_000)
  expect(Buffer.byteLength(text)).toBeGreaterThan(2 * 2 ** 20)
  const away = [new ModelError('model_connection', 'Away.', { retryable: true })]
  const agent = agentOf([calls('read'), away, text], [toolOf('read', () => text)])
  const { start } = await serve({ agents: [agent], limits: { maxResultLength: Infinity } })
  const handle = await start('compared', 'agent', '日本😀\n', 200_000)
  expect(await handle.result()).toBe(true)
  expect(contents(agent.model.requests[2].messages, 'tool')[0] === text).toBe(true)
})

test('large results of runs at once fit the messages of their workflow', async () => {
  const all = gate()
  let arrived = 0
  const text = '文'.repeat(390_000)
  const read = toolOf('read', async () => (++arrived === 6 && all.open(), await all(), text))
  const script = ({ messages }) => `${contents(messages, 'tool')[0]?.length ?? ''}` || calls('read')
  const limits = { maxResultLength: Infinity }
  const { start } = await serve({ agents: [agentOf(script, [read])], limits })
  expect(await (await start('crowd', 'agent', 6, 'Go')).result()).toEqual(Array(6).fill('390000'))
})

test('a hundred runs at once wait for each other, and their inputs fit', async () => {
  const agent = agentOf(({ messages }) => `${messages[0].content.length}`)
  let attempts = 0
  const { start } = await serve({ agents: [agent], context: () => attempts++ })
  const handle = await start('crowd', 'agent', 100, '文', 15_000)
  expect(await handle.result()).toEqual(Array(100).fill('15000'))
  expect(attempts).toBe(100)
})

test("runs go on while the workflow's own updates take every slot", async () => {
  const all = gate()
  let arrived = 0
  const write = toolOf('write', async () => (++arrived === 10 && all.open(), await all(), 'ok'))
  const script = ({ messages }) => contents(messages, 'tool')[0] ?? calls('write')
  const handle = await (
    await serve({ agents: [agentOf(script, [write])] })
  ).start('answering', 'agent')
  const answers = Array.from({ length: 10 }, () => handle.executeUpdate('ask', { args: ['Go'] }))
  expect(await Promise.all(answers)).toEqual(Array(10).fill('ok'))
  expect((await historyOf(handle)).attempts).toBe(10)
  await handle.terminate()
})

test('pending calls are listed, however large their arguments', async () => {
  const texts = ['文'.repeat(1_000_000), 'a'.repeat(900_000), 'b'.repeat(900_000), 'small']
  const toolCalls = texts.map((text) => ({ toolName: 'pay', args: { text } }))
  const agent = agentOf([{ toolCalls }], [toolOf('pay', () => 'paid', { needsApproval: true })])
  const handle = await (await serve({ agents: [agent] })).start('one', 'agent', 'Go')
  const listed = (await pendingOf(handle, 4)).map(
    (call) => call.argsOmitted ?? call.args.text.length,
  )
  expect(listed).toEqual([true, 900_000, true, 5])
  const whole = (await listPending(handle)).map(({ args }, index) => args.text === texts[index])
  expect(whole).toEqual([true, true, true, true])
  await handle.terminate()
})

test('a run can fail with more undelivered messages than fit a payload', async () => {
  const pay = toolOf('pay', () => 'paid', { needsApproval: true })
  const { start } = await serve({ agents: [agentOf([calls('pay')], [pay])] })
  const handle = await start('one', 'agent', 'Go', { maxTurns: 1 })
  const [{ callId }] = await pendingOf(handle)
  for (const message of ['a'.repeat(1_200_000), 'b'.repeat(1_200_000), 'c']) {
    await handle.executeUpdate(steerUpdate, { args: [message] })
  }
  await handle.executeUpdate(decideUpdate, { args: [{ callId, decision: true }] })
  const { type, message, details } = await failureOf(handle.result())
  expect([type, message]).toEqual(['max_turns', expect.stringContaining('too large to list: 1')])
  expect(details[0].undelivered.map(({ content }) => content[0])).toEqual(['a', 'c'])
})

test('a run fails, once and clearly, before its history is too large', async () => {
  const { start } = await serve({ agents: [reader()] })
  const handle = await start('one', 'agent', '15', { maxHistoryBytes: 100_000 })
  const message = expect.stringContaining('100000 bytes (maxHistoryBytes)')
  expect(await failureOf(handle.result())).toMatchObject({ type: 'limit_exceeded', message })
  expect((await historyOf(handle)).attempts).toBe(1)
})

test("and so it does at the server's limit of updates", async () => {
  const server = await startDevServer({ settings: { 'history.maxTotalUpdates': 8 } })
  onTestFinished(server.kill)
  const { start } = await serve({ agents: [reader()] }, { address: server.address })
  const handle = await start('one', 'agent', '15')
  const message = expect.stringMatching(/limit.*updates/)
  expect(await failureOf(handle.result())).toMatchObject({ type: 'limit_exceeded', message })
  expect((await historyOf(handle)).attempts).toBe(1)
})

test('a chat goes on in a new execution, with its messages', async () => {
  const { start } = await serve({ agents: [agentOf(byTurn('one', 'two', 'three'))] })
  const handle = await start('endless', 'agent', ['a', 'b', 'c'], [])
  expect(await handle.result()).toEqual(['a', 'one', 'b', 'two', 'c', 'three'])
})
