import { createThreads, memoryStore } from '@forerun/threads'
import { sqliteStore } from '@forerun/threads/sqlite'
import Database from 'libsql'
import { expect, test } from 'vitest'
import { agentOf, contents, gate, KEY, processOn, say, tool } from './support.js'

test.each([
  [{ store: Promise.resolve() }, 'await the store'],
  [{ agent: undefined }, 'needs an agent'],
  [{ context: {} }, 'context must be a function'],
  [{ runId: 'r' }, 'runId cannot be set'],
  [{ leaseMs: 0 }, 'leaseMs must be'],
  [{ maxTurns: -1 }, 'maxTurns must be'],
])('the option %j is refused at start-up', (options, message) => {
  expect(() => createThreads({ agent: agentOf(), store: memoryStore(), ...options })).toThrow(
    message,
  )
})

test.each([undefined, '', 7, 'a\0b', '\ud83d', 'é'.repeat(257)])(
  'the id %j is refused',
  (userId) => {
    const { threads } = processOn(memoryStore(), agentOf())
    expect(() => threads.open({ ...KEY, userId })).toThrow('userId must be')
  },
)

test.each([
  [' \n', 'is empty'],
  [{ role: 'assistant', content: 'I agree.' }, 'needs the role "user"'],
  [
    { role: 'user', content: [{ type: 'file', mediaType: 'application/zip', data: 'AAAA' }] },
    'cannot be sent',
  ],
  ['é'.repeat(600), 'larger than 1000 bytes'],
])('the message %j is refused, and nothing is stored', async (message, problem) => {
  const { thread, threads } = processOn(memoryStore(), agentOf(), { maxMessageBytes: 1000 })
  await expect(thread.send(message)).rejects.toThrow(problem)
  expect(await threads.list(KEY)).toEqual([])
})

test("a message cannot pass itself off as the runner's, to get round the checks", async () => {
  const agent = agentOf([], {
    guardrails: { input: [({ input }) => (input ? { reason: 'No.' } : undefined)] },
  })
  const { thread } = processOn(memoryStore(), agent)
  expect((await say(thread, { role: 'user', content: 'x', fromRunner: true })).lastRun.status).toBe(
    'refused',
  )
})

test('too many waiting messages are refused, and can be sent later', async () => {
  const [started, go] = [gate(), gate()]
  const agent = agentOf([tool('slow', () => (started.open(), go.opened))])
  const { thread } = processOn(memoryStore(), agent, { maxQueuedMessages: 1 })
  await thread.send('use slow')
  await started.opened
  await thread.send('one')
  await expect(thread.send('two', { id: '2' })).rejects.toMatchObject({ code: 'limit_exceeded' })
  go.open('Slept.')
  await thread.settled()
  expect(contents(await say(thread, 'two', { id: '2' })).slice(3)).toEqual([
    'one',
    'Got: one',
    'two',
    'Got: two',
  ])
})

test('tables of a newer release, a bad prefix and a database that takes no writes are named', async () => {
  const database = new Database(':memory:')
  const { thread } = processOn(await sqliteStore(database), agentOf())
  await expect(sqliteStore(database, { prefix: 'a; drop' })).rejects.toThrow('prefix must be')
  await expect(sqliteStore('threads.db')).rejects.toThrow('needs an open database')
  database.exec('update forerun_meta set version = 2')
  await expect(sqliteStore(database)).rejects.toThrow('Upgrade @forerun/threads')
  database.exec('pragma query_only = on')
  await expect(thread.send('Hi')).rejects.toMatchObject({ code: 'store_failed' })
})
