import { once } from 'node:events'
import { chatHandler } from '@forerun/ai-sdk/chat'
import { defineAgent, defineTool } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads, memoryStore } from '@forerun/threads'
import { serve } from '@hono/node-server'
import { AbstractChat, DefaultChatTransport, validateUIMessages } from 'ai'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'

export const never = () => new Promise(() => undefined)
export const plain = (value) => JSON.parse(JSON.stringify(value))
export const text = (delta) => ({ type: 'text-delta', delta })
export const finish = (reason = 'stop') => ({ type: 'finish', reason })

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { opened, open }
}

const schema = z.object({ n: z.number().optional() })
export const tool = (name, execute = () => `${name} done`, options = {}) =>
  defineTool({ name, schema, execute, ...options })

/** An agent that goes by the last message: "use a b" calls those tools, and all else is repeated. */
export function agentOf(tools = [], { script, ...options } = {}) {
  const model = scriptedModel((request) => {
    const { role, content } = request.messages.at(-1)
    const given = script?.(content, request)
    if (given !== undefined) return given
    if (role !== 'user' || !/^use /.test(content)) return role === 'user' ? 'Heard.' : 'Done.'
    const names = content.split(' ').slice(1)
    return { toolCalls: names.map((toolName) => ({ toolName, callId: toolName, args: { n: 1 } })) }
  })
  return defineAgent({ name: 'main', model, tools, ...options })
}

/** One process with a handler, whose user is named by a header. */
export function handlerOf(agent, { store = memoryStore(), handler: options, ...settings } = {}) {
  const errors = []
  const onError = (error) => errors.push(error)
  const threads = createThreads({ agent, store, onError, ...settings })
  onTestFinished(() => threads.close({ graceMs: 0 }))
  const userId = (request) => request.headers.get('x-user') ?? new Response(null, { status: 401 })
  const handler = chatHandler(threads, { userId, onError, ...options })
  return { handler, threads, errors, thread: threads.open({ userId: 'ann', threadId: 'c1' }) }
}

/** The same over loopback. `open` is a page that loads the chat, and then rejoins it. */
export async function serverOf(agent, settings) {
  const process = handlerOf(agent, settings)
  const server = serve({ fetch: process.handler, hostname: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const cut = () => server.closeAllConnections()
  onTestFinished(() => void (server.close(), cut()))
  const api = `http://127.0.0.1:${server.address().port}/api/chat`
  const request = (path, { user = 'ann', headers, ...init } = {}) =>
    fetch(api + path, { ...init, headers: { 'x-user': user, ...headers } })
  const load = async (user) => (await request('/c1', { user })).json()
  async function open({ user = 'ann', fetch, resume = true, ...init } = {}) {
    const transport = new DefaultChatTransport({ api, headers: { 'x-user': user }, fetch })
    const page = new Page({ id: 'c1', transport, messages: await load(user), ...init })
    if (resume) page.rejoined = page.resumeStream()
    if (page.messages.length === 0) await page.rejoined
    return page
  }
  /** Checks that a page has what a reload would give, and that the SDK takes it as valid. */
  async function expectCurrent(page) {
    const messages = await load()
    expect(plain(page.messages)).toEqual(messages)
    await validateUIMessages({ messages })
  }
  const stop = () => request('/c1/stream', { method: 'DELETE' })
  return { ...process, request, load, open, expectCurrent, stop, cut }
}

/** The SDK's chat, with its state kept as `useChat` keeps it in React. */
export class Page extends AbstractChat {
  constructor({ messages = [], ...init }) {
    const listeners = new Set()
    const snapshot = (message) =>
      message && { ...message, parts: message.parts.map((part) => ({ ...part })) }
    const state = {
      status: 'ready',
      messages,
      snapshot,
      pushMessage: (message) => change([...state.messages, message]),
      replaceMessage: (at, message) => change(state.messages.with(at, snapshot(message))),
    }
    function change(next) {
      state.messages = next
      for (const listener of listeners) listener()
    }
    super({ ...init, state })
    this.listeners = listeners
    onTestFinished(() => this.stop())
  }

  get parts() {
    return this.messages.flatMap(({ parts }) => parts)
  }

  /** The status of each answer. */
  get statuses() {
    return this.messages.flatMap(({ metadata }) => metadata?.status ?? [])
  }

  get texts() {
    return this.parts.filter(({ type }) => type === 'text').map((part) => part.text)
  }

  call(id) {
    return this.parts.findLast(({ toolCallId }) => toolCallId === id)
  }

  progress(id) {
    return this.parts.findLast((part) => part.type === 'data-progress' && part.id === id)?.data
  }

  say(words) {
    return this.sendMessage({ text: words })
  }

  async answer(id, approved, reason) {
    await this.addToolApprovalResponse({ id: this.call(id).approval.id, approved, reason })
    await this.sendMessage()
  }

  /** Resolves once the messages pass this test. */
  until(holds) {
    return new Promise((resolve) => {
      const check = () => holds() && (this.listeners.delete(check), resolve())
      this.listeners.add(check)
      check()
    })
  }
}
