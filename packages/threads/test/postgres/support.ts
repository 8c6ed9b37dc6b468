import { randomBytes } from 'node:crypto'
import { postgresStore } from '@forerun/threads/postgres'
import pg from 'pg'
import { inject, onTestFinished } from 'vitest'

export const newPrefix = () => `t${randomBytes(6).toString('hex')}`

export function newPool(url = inject('postgres'), options = {}) {
  const pool = new pg.Pool({ connectionString: url, ...options })
  onTestFinished(() => pool.end())
  return pool
}

export const emptyStore = () => postgresStore(newPool(), { prefix: newPrefix() })
