import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads, memoryStore } from '@forerun/threads'
import { sqliteStore } from '@forerun/threads/sqlite'
import Database from 'libsql'
import { inject, onTestFinished } from 'vitest'
import { z } from 'zod'

export const KEY = { userId: 'ann', threadId: 't1' }
export const never = () => new Promise(() => undefined)

/** Makers of an empty store. Under `npm run test:postgres` the same tests run on a real server. */
export const stores = inject('postgres')
  ? [['postgres', async () => (await import('./postgres/support.js')).emptyStore()]]
  : [
      ['memory', async () => memoryStore()],
      ['sqlite', () => sqliteStore(new Database(':memory:'))],
    ]

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { opened, open }
}

const schema = z.object({ n: z.number().optional() })
export const tool = (name, execute = () => `${name} done`, options = {}) =>
  defineTool({ name, schema, execute, ...options })
export const calls = (...names) => ({
  toolCalls: names.map((toolName) => ({ toolName, callId: toolName })),
})
export const text = (delta) => ({ type: 'text-delta', delta })

/**
 * An agent whose model goes by the last message alone, so that any process can play any turn.
 * "use a b" calls those tools, and whatever else it gets, it repeats.
 */
export function agentOf(tools = [], { script, ...options } = {}) {
  const model = scriptedModel((request) => {
    const { role, content } = request.messages.at(-1)
    const given = script?.(content, request)
    if (given !== undefined) return given
    return role === 'user' && /^use /.test(content)
      ? calls(...content.split(' ').slice(1))
      : `Got: ${content}`
  })
  return defineAgent({ name: 'main', model, tools, ...options })
}

/** One process, which is closed when the test ends. */
export function processOn(store, agent, options = {}) {
  const errors = []
  const threads = createThreads({
    agent,
    store,
    onError: (error) => errors.push(error),
    ...options,
  })
  onTestFinished(() => threads.close({ graceMs: 0 }))
  return { threads, thread: threads.open(KEY), errors }
}

/** A store whose every use waits while it is frozen, as that of a suspended process does. */
export function freezable(store) {
  let thawed
  const frozen = Object.fromEntries(
    Object.entries(store).map(([name, method]) => [
      name,
      name === 'subscribe' ? method : async (...args) => (await thawed?.opened, method(...args)),
    ]),
  )
  const thaw = () => {
    thawed?.open()
    thawed = undefined
  }
  return { store: frozen, freeze: () => void (thawed = gate()), thaw }
}

/** Watches a thread. `until` reads on to the next event that matches, and `events` has all so far. */
export function watching(thread) {
  const iterator = thread.watch()
  const events = []
  onTestFinished(() => iterator.return())
  async function until(wanted) {
    const matches =
      typeof wanted === 'string'
        ? ({ type, status }) => type === wanted || (type === 'status' && status === wanted)
        : wanted
    for (;;) {
      const { value, done } = await iterator.next()
      if (done) throw new Error('The watcher has ended.')
      events.push(value)
      if (matches(value)) return value
    }
  }
  return { events, until }
}

export const contents = ({ messages }) => messages.map(({ content }) => content)

export async function say(thread, message, options) {
  await thread.send(message, options)
  return thread.settled()
}
