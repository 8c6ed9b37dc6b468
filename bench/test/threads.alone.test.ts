import { createThreads, memoryStore } from '@forerun/threads'
import { expect, it, onTestFinished, vi } from 'vitest'
import { percentile } from '../src/measure.js'
import { auditWrites } from '../src/steps.js'
import { reporter } from '../src/threads/agents.js'
import { benchmarkThreads } from '../src/threads/index.js'
import { delaysOf } from '../src/threads/progress.js'

vi.mock('../../scripts/src/postgres-server.js', () => ({
  findPrograms() {
    throw new Error('PostgreSQL was not found.')
  },
}))

it('is skipped without PostgreSQL, and says why', async () => {
  expect((await benchmarkThreads()).skipped).toBe('PostgreSQL was not found.')
})

it('finds runs that are lost, and writes that are doubled or in doubt', () => {
  const log = ['good 1', 'good 2', 'twice 1', 'twice 1', 'twice 2', 'untrue 1', 'doubt 1', '']
  const told = new Map([
    ['good', [2, 2]],
    ['twice', [2, 2]],
    ['untrue', [2, 2]],
    ['doubt', [0, 0]],
    ['unanswered', undefined],
  ])
  expect(auditWrites(log.join('\n'), told, 2)).toEqual({
    lost: 2,
    doubled: 1,
    made: 6,
    doubtMade: 1,
    doubtNotMade: 1,
  })
})

it('times every update, also those that a slow watcher skips', async () => {
  const threads = createThreads({ agent: reporter(3), store: memoryStore() })
  onTestFinished(() => threads.close())
  const thread = threads.open({ userId: 'ann', threadId: 'one' })
  // The watcher reads on only after the run.
  const delays = await delaysOf(thread, () => thread.send('1').then(() => thread.settled()))
  expect(delays).toHaveLength(3)
  expect(delays[0]).toBeGreaterThan(delays[2])
  expect(delays[2]).toBeGreaterThan(0)
})

it('takes a percentile by rank', () => {
  const values = Array.from({ length: 20 }, (_, at) => 20 - at)
  expect([percentile(values, 0.95), percentile(values, 1)]).toEqual([19, 20])
})
