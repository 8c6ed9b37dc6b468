import { sqliteStore } from '@forerun/threads/sqlite'
import Database from 'libsql'
import { expect, test } from 'vitest'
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
