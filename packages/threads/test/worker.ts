// A server process for tests that kill, freeze and race real processes. It takes the calls of a
// thread's methods as messages. Each payment is a line in a file, which no crash can take back.

import { appendFileSync, existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads } from '@forerun/threads'
import { z } from 'zod'

const { url, prefix, file, folder, leaseMs } = JSON.parse(process.argv[2])

async function openStore() {
  if (file) {
    const { sqliteStore } = await import('@forerun/threads/sqlite')
    return sqliteStore(new (await import('libsql')).default(file))
  }
  const { postgresStore } = await import('@forerun/threads/postgres')
  const { default: pg } = await import('pg')
  return postgresStore(new pg.Pool({ connectionString: url, max: 4 }), { prefix })
}

/** Tells the test where the run is, and goes on once the test has made a file of that name. */
async function reach(place) {
  process.send({ place })
  while (!existsSync(`${folder}/${place}`)) await sleep(10)
}

const pay = ({ idempotencyKey }) => appendFileSync(`${folder}/paid`, `${idempotencyKey}\n`)
const tool = (name, execute, options = {}) =>
  defineTool({ name, schema: z.object({}), execute: (_, ctx) => execute(ctx), ...options })
const tools = [
  tool('pay', (ctx) => (pay(ctx), 'Paid.')),
  tool('pay_slowly', async (ctx) => (pay(ctx), await reach('write'), 'Paid.')),
  tool('ask_and_pay', (ctx) => (pay(ctx), 'Paid.'), { needsApproval: true }),
  tool('job', async (ctx) => (await ctx.sendProgress('busy'), await reach('job'), 'Done.'), {
    idempotent: true,
  }),
  tool('die', (ctx) => (pay(ctx), process.kill(process.pid, 'SIGKILL')), { idempotent: true }),
]

const model = scriptedModel(({ messages }) => {
  const { role, content } = messages.at(-1)
  const [verb, ...names] = role === 'user' ? content.split(' ') : []
  if (verb !== 'use' && verb !== 'stream') return `Got: ${content}`
  return [
    { type: 'text-delta', delta: 'On it.' },
    ...(verb === 'stream' ? [() => reach('stream')] : []),
    ...names.map((toolName) => ({ type: 'tool-call-start', callId: toolName, toolName })),
    { type: 'finish', reason: 'tool-calls' },
  ]
})

const threads = createThreads({
  agent: defineAgent({ name: 'main', model, tools }),
  store: await openStore(),
  leaseMs,
  maxQueuedMessages: 1000,
  maxTurns: 1000,
  onError: () => undefined,
})

process.on('disconnect', () => process.exit())
process.on('message', async ({ id, threadId, method, args }) => {
  try {
    process.send({ id, value: await threads.open({ userId: 'ann', threadId })[method](...args) })
  } catch (error) {
    process.send({ id, error: error.code ?? error.message })
  }
})
process.send({ place: 'ready' })
