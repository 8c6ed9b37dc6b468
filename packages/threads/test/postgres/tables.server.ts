import { postgresStore } from '@forerun/threads/postgres'
import pg from 'pg'
import { expect, test } from 'vitest'
import { expectVersion1Opens, version1 } from '../fixtures/version-1.js'
import { agentOf, processOn, say } from '../support.js'
import { newPool, newPrefix } from './support.js'

test('many connections make the tables at once', async () => {
  const prefix = newPrefix()
  const stores = await Promise.all(
    Array.from({ length: 8 }, () => postgresStore(newPool(), { prefix })),
  )
  expect((await say(processOn(stores[7], agentOf()).thread, 'Hi')).lastRun.output).toBe('Got: Hi')
})

test('a pool of one connection is enough', async () => {
  const store = await postgresStore(newPool(undefined, { max: 1 }), { prefix: newPrefix() })
  expect((await say(processOn(store, agentOf()).thread, 'Hi')).lastRun.output).toBe('Got: Hi')
})

test('tables of a newer release, and a server that is not there, are named', async () => {
  const [pool, prefix] = [newPool(), newPrefix()]
  await postgresStore(pool, { prefix })
  await pool.query(`update ${prefix}_meta set version = 2`)
  await expect(postgresStore(pool, { prefix })).rejects.toThrow('Upgrade @forerun/threads')
  const missing = new pg.Pool({ host: new URL('.', import.meta.url).pathname })
  await expect(postgresStore(missing)).rejects.toMatchObject({ code: 'store_failed' })
})

test('tables of version 1 open, whole', async () => {
  const pool = newPool()
  await pool.query(version1('postgres'))
  await expectVersion1Opens(await postgresStore(pool))
})
