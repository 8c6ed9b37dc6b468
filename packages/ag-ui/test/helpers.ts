import { once } from 'node:events'
import { createServer } from 'node:http'
import { HttpAgent } from '@ag-ui/client'
import { agUiHandler } from '@forerun/ag-ui'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { getRequestListener } from '@hono/node-server'
import { expect, onTestFinished, vi } from 'vitest'
import { z } from 'zod'

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { open, opened }
}

export const start = (callId, toolName) => ({ type: 'tool-call-start', callId, toolName })
export const delta = (callId, delta) => ({ type: 'tool-call-delta', callId, delta })
export const finish = (reason = 'tool-calls', rest = {}) => ({ type: 'finish', reason, ...rest })
export const user = (content) => ({ id: crypto.randomUUID(), role: 'user', content })
export const tool = (name, execute, rest = {}) =>
  defineTool({ name, schema: z.looseObject({}), execute, ...rest })

export async function listen(handler) {
  const server = createServer(getRequestListener(handler))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    server.closeAllConnections()
  })
  return `http://127.0.0.1:${server.address().port}/`
}

/** The official client. It fails a run whose events are out of order, and warns of what it strips. */
export function connect(url, config = {}) {
  const warn = vi.spyOn(console, 'warn')
  onTestFinished(() => expect(warn.mock.calls).toEqual([]))
  const client = new HttpAgent({ url, ...config })
  const events = []
  client.subscribe({ onEvent: ({ event }) => void events.push(structuredClone(event)) })
  return {
    client,
    events,
    ofType: (type) => events.filter((event) => event.type === type),
    say(content, subscriber) {
      client.addMessage(user(content))
      return client.runAgent({}, subscriber)
    },
    answer: (payload) => client.runAgent({ resume: answers(client.pendingInterrupts, payload) }),
  }
}

export const answers = (interrupts, payload) =>
  interrupts.map(({ id }) => ({ interruptId: id, status: 'resolved', payload }))

/** A scripted agent behind the handler on loopback, with a client. */
export async function serve(script, tools = [], options = {}, definition = {}) {
  const model = scriptedModel(script)
  const agent = defineAgent({ name: 'helper', instructions: 'Ours.', model, tools, ...definition })
  const errors = []
  const handler = agUiHandler(agent, { onError: (error) => errors.push(error), ...options })
  const url = await listen(handler)
  return { model, agent, errors, handler, url, ...connect(url) }
}

export const body = (rest = {}) => ({ threadId: 't', runId: 'r', messages: [user('Hi')], ...rest })

export const init = (data = body(), headers = {}) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json', ...headers },
  body: typeof data === 'string' ? data : JSON.stringify(data),
})

export async function eventsOf(response) {
  const lines = (await (await response).text()).split('\n\n')
  return lines.filter((line) => line.startsWith('data:')).map((line) => JSON.parse(line.slice(5)))
}
