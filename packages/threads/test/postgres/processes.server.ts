import { setTimeout as sleep } from 'node:timers/promises'
import { expect, inject, onTestFinished, test, vi } from 'vitest'
import { startPostgres } from '../../../../scripts/src/postgres-server.js'
import { cluster, contents } from '../cluster.js'
import { newPrefix } from './support.js'

const onPostgres = (url = inject('postgres'), leaseMs = undefined) =>
  cluster({ url, prefix: newPrefix() }, leaseMs)
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 50 })

test('a process is killed in mid-stream', async () => {
  const { startAll, allow, payments } = onPostgres()
  const [a, b] = await startAll(2)
  await a.send('stream pay')
  await a.reached('stream')
  await a.kill()
  // Nobody has asked the other process for anything.
  await b.reached('stream')
  allow('stream')
  expect([contents(await b.settled()), payments().length]).toEqual([
    ['stream pay', 'On it.', 'Paid.', 'Got: Paid.'],
    1,
  ])
})

test('a process is killed in a write, with a message that it has acknowledged', async () => {
  const { startAll, payments } = onPostgres()
  const [a, b] = await startAll(2)
  await a.send('use pay_slowly')
  await a.reached('write')
  await a.send('And then?')
  await a.kill()
  expect(contents(await b.settled()).slice(2)).toEqual([
    expect.stringMatching(/may have had an effect/),
    'And then?',
    'Got: And then?',
  ])
  expect(payments()).toHaveLength(1)
})

test('a process is killed at a question, while another call runs', async () => {
  const { startAll, allow, payments } = onPostgres()
  const [a, b] = await startAll(2)
  await a.send('use job ask_and_pay')
  await until(async () => (await b.read()).pending.length)
  await a.kill()
  expect(await b.decide('ask_and_pay', true)).toBe(true)
  allow('job')
  expect([contents(await b.settled()).slice(2), payments().length]).toEqual([
    ['Done.', 'Paid.', 'Got: Paid.'],
    1,
  ])
})

test('a process is frozen past its lease, and thawed', async () => {
  const { startAll, allow, payments } = onPostgres()
  const [a, b] = await startAll(2)
  await a.send('stream pay')
  await a.reached('stream')
  a.freeze()
  allow('stream')
  const state = await b.settled()
  a.thaw()
  await a.send('Hi')
  expect(contents(await a.settled())).toEqual([...contents(state), 'Hi', 'Got: Hi'])
  expect([state.lastRun.output, payments().length]).toEqual(['Got: Paid.', 1])
})

test('the database crashes during a write, for longer than a lease', async () => {
  const server = await startPostgres()
  onTestFinished(() => server.remove())
  const { startAll, allow, payments } = onPostgres(server.url, 3000)
  const [a, b] = await startAll(2)
  await a.send('use pay_slowly')
  await a.reached('write')
  await server.crash()
  allow('write')
  await expect(b.send('Hello?', { id: 'm' })).rejects.toThrow('store_failed')
  await sleep(3500)
  await server.start()
  await b.send('Hello?', { id: 'm' })
  const all = contents(await b.settled())
  expect([all[2], all.filter((text) => text === 'Hello?'), all.at(-1)]).toEqual([
    'Paid.',
    ['Hello?'],
    'Got: Hello?',
  ])
  expect(payments()).toHaveLength(1)
})

test('a run that kills its process every time ends up failed', async () => {
  const { start, payments } = onPostgres(undefined, 1000)
  const first = await start()
  await first.send('use die').catch(() => undefined)
  await first.exited
  let state
  while (!state)
    state = await start()
      .then((next) => next.settled())
      .catch(() => undefined)
  expect([state.lastRun.error.code, payments().length]).toEqual(['process_lost', 4])
})

test('sends, decisions and stops race over three processes, of which one is killed', async () => {
  const { startAll, payments } = onPostgres()
  const workers = await startAll(3)
  let seed = 7
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below
  const threadIds = Array.from({ length: 12 }, (_, n) => `t${n}`)
  const acknowledged = new Map(threadIds.map((id) => [id, []]))
  let approvals = 0

  async function act(threadId, id) {
    const thread = workers[random(workers.length)].open(threadId)
    const kind = random(10)
    if (kind < 5) {
      await thread.send(['use ask_and_pay', 'use pay', 'Hi'][random(3)], { id })
      acknowledged.get(threadId).push(id)
    } else if (kind < 9) {
      for (const { callId } of (await thread.read()).pending) {
        const clicks = workers.map((worker) => worker.open(threadId).decide(callId, true))
        const counted = (await Promise.allSettled(clicks)).filter(({ value }) => value).length
        expect(counted).toBeLessThanOrEqual(1)
        approvals += counted
      }
    } else await thread.stop()
  }
  const unlessKilled = (error) => expect(error.message).toBe('The process has ended.')
  await Promise.all(
    threadIds.flatMap((threadId) =>
      ['a', 'b'].map(async (client) => {
        for (let step = 0; step < 25; step++) {
          if (threadId === 't0' && client === 'a' && step === 12) await workers.pop().kill()
          await act(threadId, `${client}${step}`).catch(unlessKilled)
          await sleep(random(60))
        }
      }),
    ),
  )

  let paidResults = 0
  for (const threadId of threadIds) {
    const thread = workers[0].open(threadId)
    await thread.send('Last')
    const { lastRun, details, messages } = await thread.settled()
    const ids = details.map(({ id }) => id)
    expect([lastRun.output, new Set(ids).size]).toEqual(['Got: Last', ids.length])
    expect(ids).toEqual(expect.arrayContaining(acknowledged.get(threadId)))
    paidResults += messages.filter(
      ({ role, content }) => role === 'tool' && /^Paid|may have had/.test(content),
    ).length
  }
  expect(approvals).toBeGreaterThan(0)
  expect(new Set(payments()).size).toBe(payments().length)
  expect(payments().length).toBeLessThanOrEqual(paidResults)
})
