import { mcpTools } from '@forerun/mcp'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { McpServer as OldServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { WebStandardStreamableHTTPServerTransport as OldTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import { McpServer, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import { describe, expect, onTestFinished, test } from 'vitest'
import { calling, runTurn } from './helpers.js'
import { text } from './in-memory.js'

describe.each([
  ['2', McpServer, WebStandardStreamableHTTPServerTransport],
  ['1', OldServer, OldTransport],
])('on a server of SDK %s', (_, Server, Transport) => {
  /** `turnAway` answers for a session that is gone. Without it, a fresh server does. */
  async function connect(turnAway, options) {
    const host = { sessions: new Map(), greeted: [], ran: [], isDown: false }
    async function openSession() {
      const server = new Server({ name: 'test', version: '1.0.0' })
      const run = (name) => () => (host.ran.push(name), { content: [text(name)] })
      server.registerTool('read', { annotations: { readOnlyHint: true } }, run('read'))
      server.registerTool('write', {}, run('write'))
      server.server.oninitialized = () => {
        host.greeted.push([server.server.getClientVersion(), server.server.getClientCapabilities()])
      }
      const transport = new Transport({
        sessionIdGenerator: () => crypto.randomUUID(),
        onsessioninitialized: (id) => host.sessions.set(id, transport),
      })
      await server.connect(transport)
      return transport
    }
    async function fetch(url, init) {
      const request = new Request(url, init)
      const id = request.headers.get('mcp-session-id')
      if (id && !host.sessions.has(id) && turnAway) return turnAway()
      if (host.isDown) return new Response('Restarting.', { status: 503 })
      return (host.sessions.get(id) ?? (await openSession())).handleRequest(request)
    }
    const client = new Client(
      { name: 'app', version: '7' },
      { capabilities: { roots: {} }, ...options },
    )
    await client.connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/'), { fetch }))
    onTestFinished(() => client.close())
    return { host, client, tools: await mcpTools(client) }
  }
  const answer = (status, body) => () => new Response(body, { status })
  const notFound = answer(404, 'Session not found')

  test.each([
    ['404', notFound],
    ['400 that names the session', answer(400, 'Bad Request: No valid session ID provided')],
    ['restart', undefined],
  ])('after a %s, reads share one new session, with the same greeting', async (_, turnAway) => {
    const { host, tools } = await connect(turnAway)
    host.sessions.clear()
    const { told } = await runTurn(tools, calling('read', {}, {}, {}))
    expect(told.map(({ content }) => content)).toEqual(['read', 'read', 'read'])
    expect(host.greeted).toEqual(Array(2).fill([{ name: 'app', version: '7' }, { roots: {} }]))
  })

  test('a write is not sent blindly into the new session, and works when repeated', async () => {
    const { host, tools } = await connect(notFound)
    host.sessions.clear()
    const { told } = await runTurn(tools, calling('write', {}))
    expect(told[0].content).toContain('session had expired, so the call did not run')
    expect(host.ran).toEqual([])
    expect((await runTurn(tools, calling('write', {}))).told[0].content).toBe('write')
  })

  test('listing begins a new session too', async () => {
    const { host, client } = await connect(notFound)
    host.sessions.clear()
    expect(await mcpTools(client)).toHaveLength(2)
    expect(host.greeted).toHaveLength(2)
  })

  test('if no session can begin, the error says so, and the next call tries again', async () => {
    const { host, tools } = await connect(notFound)
    host.sessions.clear()
    host.isDown = true
    const { told } = await runTurn(tools, calling('read', {}))
    expect(told[0].content).toMatch(
      /session has expired, and a new one could not begin.*Restarting/,
    )
    host.isDown = false
    expect((await runTurn(tools, calling('read', {}))).told[0].content).toBe('read')
  })

  test.each([answer(400, 'Bad JSON'), answer(500, 'The session store is down')])(
    'another failure begins no session: %#',
    async (turnAway) => {
      const { host, tools } = await connect(turnAway)
      host.sessions.clear()
      expect((await runTurn(tools, calling('read', {}))).told[0].isError).toBe(true)
      expect(host.greeted).toHaveLength(1)
    },
  )
})
