import { sqliteStore } from '@forerun/threads/sqlite'
import Database from 'libsql'
import { expect, onTestFinished, test, vi } from 'vitest'
import { expectVersion1Opens, version1 } from './fixtures/version-1.js'
import { agentOf, processOn, say, tool } from './support.js'

test('tables of version 1 open, whole', async () => {
  const database = new Database(':memory:')
  database.exec(version1('sqlite'))
  await expectVersion1Opens(await sqliteStore(database))
})

test('ten times the messages write about ten times the bytes', async () => {
  async function written(count) {
    const store = await sqliteStore(new Database(':memory:'))
    let bytes = 0
    const write = (key, change) => (
      (bytes += JSON.stringify(change).length),
      store.write(key, change)
    )
    const { thread } = processOn({ ...store, write }, agentOf([tool('find')]))
    for (let n = 0; n < count; n++) await say(thread, 'use find')
    return bytes
  }
  expect((await written(50)) / (await written(5))).toBeLessThan(11)
})

test('a driver that gives integers as bigints still looks for the writes of other processes', async () => {
  const store = await sqliteStore(new Database(':memory:').defaultSafeIntegers(true))
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const onChange = vi.fn()
  onTestFinished(store.subscribe(onChange))
  // The first look has nothing to compare with, so it counts as a change.
  await vi.advanceTimersByTimeAsync(100)
  expect(onChange).toHaveBeenCalledOnce()
})
