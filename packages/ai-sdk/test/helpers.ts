import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { createOpenAI } from '@ai-sdk/openai'
import { withForerun } from '@forerun/ai-sdk'
import { defineTool } from '@forerun/tool-context'
import { isStepCount, streamText } from 'ai'
import { onTestFinished, vi } from 'vitest'
import { z } from 'zod'

export const until = (check) => vi.waitUntil(check, { interval: 2, timeout: 10_000 })

export function gate() {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { open, opened }
}

/** A loopback server whose answers the test writes, a piece at a time. */
export async function manualServer() {
  const turns = []
  const server = createServer(async (request, response) => {
    turns.push(turnOf(await json(request), response))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  const settings = { baseURL: `http://127.0.0.1:${server.address().port}/v1`, apiKey: 'unused' }
  let taken = 0
  const next = () => {
    const index = taken++
    return until(() => turns[index])
  }
  return {
    settings,
    model: createOpenAI(settings).chat('scripted'),
    turns,
    next,
    /** Ends the next turn with text, and gives the tool results that its request held. */
    async done() {
      const turn = await next()
      turn.text('Done.').finish('stop')
      return turn.body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
    },
  }
}

function turnOf(body, response) {
  let index = -1
  const choice = (delta, finish_reason = null) =>
    turn.send({ id: 'c', choices: [{ index: 0, delta, finish_reason }] })
  const turn = {
    body,
    response,
    left: false,
    send(...events) {
      if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' })
      for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`)
      return turn
    },
    text: (content) => choice({ content }),
    call: (name, text = '', id = `call_${index + 1}`) =>
      choice({
        tool_calls: [{ index: ++index, id, type: 'function', function: { name, arguments: text } }],
      }),
    args: (text) => choice({ tool_calls: [{ index, function: { arguments: text } }] }),
    finish(reason = 'tool_calls') {
      choice({}, reason)
      response.end('data: [DONE]\n\n')
    },
    refuse(status, message, headers = {}) {
      response.writeHead(status, { 'content-type': 'application/json', ...headers })
      response.end(JSON.stringify({ error: { message } }))
    },
  }
  response.on('close', () => (turn.left = !response.writableEnded))
  return turn
}

/** A search that starts on `query`, and notes each attempt. */
export function searchTool(overrides = {}) {
  const attempts = []
  const { execute = ({ query }) => `hits for ${query}`, ...rest } = overrides
  const tool = defineTool({
    name: 'search',
    schema: z.object({ query: z.string(), limit: z.number().optional() }),
    early: { triggerFields: ['query'] },
    ...rest,
    execute(args, ctx) {
      attempts.push(ctx)
      return execute(args, ctx)
    },
  })
  return { tool, attempts }
}

/** Hooks that keep their events, and a line for each. */
export function recorder() {
  const events = []
  const lines = []
  const note = (describe) => (event) => {
    events.push(event)
    lines.push(`${event.tool.name} ${describe(event)}`)
  }
  const hooks = {
    onToolStart: note(({ attempt, early }) => `start ${attempt}${early ? ' early' : ''}`),
    onToolProgress: note(({ data }) => `progress ${data}`),
    onToolDiscard: note(({ attempt }) => `discard ${attempt}`),
    onToolEnd: note(({ status, error }) => `end ${status}${error ? ` ${error.code}` : ''}`),
  }
  return { hooks, events, lines }
}

/** Runs `streamText` and reads its whole stream. */
export function read(options) {
  const result = streamText(options)
  const parts = []
  const ended = (async () => {
    try {
      for await (const part of result.stream) parts.push(part)
    } catch (error) {
      return error
    }
  })()
  /** Resolves when the SDK has passed on this argument text, so the bridge has had it too. */
  const passed = (text) => until(() => parts.some((part) => part.delta?.includes(text)))
  return { result, parts, ended, passed }
}

/** Starts a wrapped `streamText` on a manual server, up to its first request. */
export async function start(tools, options = {}, forerun = {}) {
  const server = await manualServer()
  const { hooks, events, lines } = recorder()
  const base = { model: server.model, prompt: 'go', stopWhen: isStepCount(5), onError() {} }
  const wrapped = withForerun({ ...base, ...options }, { tools, hooks, ...forerun })
  return { server, events, lines, wrapped, ...read(wrapped), turn: await server.next() }
}
