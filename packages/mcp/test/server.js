// A real MCP server for the tests. It serves stdio, or with `http` a free loopback port, which it
// prints. Each call that is cancelled is reported on stderr.
import { once } from 'node:events'
import { createServer } from 'node:http'
import process from 'node:process'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import {
  createMcpHandler,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'

const { AbortController, Request, crypto } = globalThis

const handlers = {
  reply: ({ result }) => result,
  async steps({ label }, report) {
    await report({ progress: 1 })
    await report({ progress: 2, total: 2, message: label })
    return { content: [{ type: 'text', text: label }] }
  },
  async hang({ label }, report, signal) {
    const aborted = once(signal, 'abort')
    await report({ progress: 0 })
    await aborted
    process.stderr.write(`cancelled ${label}\n`)
    return { content: [] }
  },
  fail() {
    throw new Error('The disk is full.')
  },
}

function build() {
  const server = new Server({ name: 'test', version: '1.0.0' }, { capabilities: { tools: {} } })
  const names = Object.keys(handlers)
  server.setRequestHandler('tools/list', ({ params }) => {
    const page = Number(params?.cursor ?? 0)
    const tools = [{ name: names[page], inputSchema: { type: 'object' } }]
    return { tools, ...(page + 1 < names.length && { nextCursor: String(page + 1) }) }
  })
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
    const { progressToken } = mcpReq._meta
    const report = (update) =>
      mcpReq.notify({ method: 'notifications/progress', params: { progressToken, ...update } })
    return handlers[params.name](params.arguments, report, mcpReq.signal)
  })
  return server
}

async function withSession() {
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => crypto.randomUUID(),
  })
  await build().connect(transport)
  return (request) => transport.handleRequest(request)
}

const [kind, era] = process.argv.slice(2)
if (kind === 'stdio') serveStdio(build)
else {
  const handle = era === 'legacy' ? await withSession() : createMcpHandler(build).fetch
  const http = createServer(async (incoming, outgoing) => {
    const left = new AbortController()
    outgoing.on('close', () => outgoing.writableEnded || left.abort())
    const { method, headers, url } = incoming
    const body = method === 'POST' ? incoming : undefined
    const init = { method, headers, body, duplex: 'half', signal: left.signal }
    const response = await handle(new Request(`http://127.0.0.1${url}`, init))
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders()
    await pipeline(Readable.from(response.body ?? []), outgoing).catch(() => {})
  })
  http.listen(0, '127.0.0.1', () => process.stdout.write(String(http.address().port)))
}
