import {
  Client,
  InMemoryTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { createMcpHandler, Server } from '@modelcontextprotocol/server'
import { onTestFinished } from 'vitest'

export const text = (value) => ({ type: 'text', text: value })

/** A client of a real server in this process, which lists each of `tools` on a page of its own. */
export async function serve(tools, handle = ({ name }) => ({ content: [text(name)] }), client) {
  const server = new Server({ name: 'test', version: '1.0.0' }, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', ({ params }) => {
    const page = Number(params?.cursor ?? 0)
    const entry = typeof tools[page] === 'string' ? { name: tools[page] } : tools[page]
    return {
      tools: [{ inputSchema: { type: 'object' }, ...entry }],
      ...(page + 1 < tools.length && { nextCursor: String(page + 1) }),
    }
  })
  server.setRequestHandler('tools/call', ({ params }) => handle(params))
  const [near, far] = InMemoryTransport.createLinkedPair()
  await server.connect(far)
  client ??= new Client({ name: 'test', version: '1.0.0' })
  await client.connect(near)
  onTestFinished(() => client.close())
  return client
}

/** A client of the servers that `build` makes, on the `legacy` or the `modern` protocol. */
export async function connectTo(build, era, capabilities = {}) {
  const versionNegotiation = { mode: era === 'legacy' ? 'legacy' : { pin: '2026-07-28' } }
  const client = new Client(
    { name: 'test', version: '1.0.0' },
    { capabilities, versionNegotiation },
  )
  if (era === 'legacy') {
    const [near, far] = InMemoryTransport.createLinkedPair()
    await build().connect(far)
    await client.connect(near)
  } else {
    const handler = createMcpHandler(build)
    const fetch = (url, init) => handler.fetch(new Request(url, init))
    await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/'), { fetch }))
  }
  onTestFinished(() => client.close())
  return client
}
