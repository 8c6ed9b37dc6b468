import { agUiHandler } from '@forerun/ag-ui'
import { defineAgent } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { createThreads, memoryStore } from '@forerun/threads'
import { onTestFinished } from 'vitest'
import { connect, listen } from './helpers.js'

export const text = (delta) => ({ type: 'text-delta', delta })
export const never = () => new Promise(() => {})

/** A scripted agent's threads behind the handler on loopback. The user is in a header. */
export async function serveThreads(script, tools = [], { definition, options, ...settings } = {}) {
  const model = scriptedModel(script)
  const agent = defineAgent({ name: 'helper', model, tools, ...definition })
  const errors = []
  const onError = (error) => errors.push(error)
  const threads = createThreads({ agent, store: memoryStore(), onError, ...settings })
  onTestFinished(() => threads.close({ graceMs: 0 }))
  const userId = ({ headers }) => headers.get('user') ?? new Response('Sign in.', { status: 401 })
  const handler = agUiHandler(threads, { userId, onError, ...options })
  const url = await listen(handler)

  /** A page that has just been loaded. */
  function open(config = {}) {
    const page = connect(url, { threadId: 't', headers: { user: 'ann' }, ...config })
    const watchers = []
    page.client.subscribe({ onEvent: ({ event }) => watchers.forEach((watch) => watch(event)) })
    return {
      ...page,
      join: () => page.client.runAgent(),
      /** Resolves when the page next gets an event that fits. */
      sees: (fits) => new Promise((seen) => watchers.push((event) => fits(event) && seen())),
      /** What a chat would show, without ids. */
      lines: () => page.client.messages.flatMap(linesOf),
      activities: () =>
        page.client.messages.filter(({ role }) => role === 'activity').map((m) => m.content),
    }
  }
  const stop = (user = 'ann') => fetch(`${url}?threadId=t`, { method: 'DELETE', headers: { user } })
  const thread = threads.open({ userId: 'ann', threadId: 't' })
  return { model, errors, threads, thread, handler, url, open, stop, page: open() }
}

function linesOf({ role, content, toolCalls = [], subagentRunId }) {
  if (role === 'activity') return []
  const calls = toolCalls.map(({ function: call }) => `${call.name}(${call.arguments})`)
  const lines = [...(content ? [`${role}: ${content}`] : []), ...calls]
  return lines.map((line) => (subagentRunId ? `> ${line}` : line))
}
