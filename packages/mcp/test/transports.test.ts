import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { mcpTools } from '@forerun/mcp'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { calling, runTurn } from './helpers.js'

async function connect(kind, era) {
  const args = [fileURLToPath(new URL('server.js', import.meta.url)), kind, era]
  const versionNegotiation = { mode: era === 'legacy' ? 'legacy' : { pin: '2026-07-28' } }
  const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation })
  const child = kind === 'http' ? spawn(process.execPath, args) : undefined
  const transport = child
    ? new StreamableHTTPClientTransport(
        new URL(`http://127.0.0.1:${await once(child.stdout, 'data')}/`),
      )
    : new StdioClientTransport({ command: process.execPath, args, stderr: 'pipe' })
  let log = ''
  ;(child ?? transport).stderr.on('data', (text) => (log += text))
  await client.connect(transport)
  return {
    client,
    cancelled: (label) => vi.waitFor(() => expect(log).toContain(`cancelled ${label}\n`), 10_000),
    kill: () => process.kill((child ?? transport).pid, 'SIGKILL'),
    close: () => client.close().finally(() => child?.kill()),
  }
}

describe.each([
  ['stdio', 'legacy'],
  ['stdio', 'modern'],
  ['http', 'legacy'],
  ['http', 'modern'],
])('over %s, on the %s protocol', (kind, era) => {
  let server
  beforeAll(async () => void (server = await connect(kind, era)), 60_000)
  afterAll(() => server.close())
  const runOn = async (turn, options, runOptions) =>
    runTurn(await mcpTools(server.client, options), turn, runOptions)

  test('tools come from every page', async () => {
    expect(server.client.getProtocolEra()).toBe(era)
    const tools = await mcpTools(server.client)
    expect(tools.map(({ name }) => name)).toEqual(['reply', 'steps', 'hang', 'fail'])
  })

  test('progress reaches its own call, in order, before the end', async () => {
    const seen = { call_1_1: [], call_1_2: [] }
    const hooks = {
      onToolProgress: ({ callId, data }) => seen[callId].push(data),
      onToolEnd: ({ callId, result }) => seen[callId].push(result.content[0].text),
    }
    await runOn(calling('steps', { label: 'a' }, { label: 'b' }), {}, { hooks })
    const expected = (message) => [{ progress: 1 }, { progress: 2, total: 2, message }, message]
    expect(seen).toStrictEqual({ call_1_1: expected('a'), call_1_2: expected('b') })
  })

  test('an abort cancels the request on the server', async () => {
    const controller = new AbortController()
    const options = {
      signal: controller.signal,
      hooks: { onToolProgress: () => controller.abort() },
    }
    await expect(runOn(calling('hang', { label: 'abort' }), {}, options)).rejects.toMatchObject({
      code: 'aborted',
    })
    await server.cancelled('abort')
  })

  test('a discard cancels a request that started early', async () => {
    const onToolProgress = vi.fn()
    const turn = [
      { type: 'tool-call-start', callId: 'c', toolName: 'hang' },
      { type: 'tool-call-delta', callId: 'c', delta: '{"label":"discard"}' },
      () => vi.waitUntil(() => onToolProgress.mock.calls.length > 0, 10_000),
      { type: 'finish', reason: 'filtered' },
    ]
    const { status } = await runOn(turn, { early: ['hang'] }, { hooks: { onToolProgress } })
    expect(status).toBe('refused')
    await server.cancelled('discard')
  })

  test.each(['timeoutMs', 'idleTimeoutMs'])(
    '%s cancels the request on the server',
    async (label) => {
      const { told } = await runOn(calling('hang', { label }), { [label]: 500 })
      expect(told).toMatchObject([{ isError: true, content: expect.stringContaining('timed out') }])
      await server.cancelled(label)
    },
  )

  test('results and errors cross the wire', async () => {
    const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' }
    const turn = calling('reply', { result: { content: [image], structuredContent: { n: 1 } } })
    turn.toolCalls.push({ toolName: 'fail', args: {} })
    expect((await runOn(turn)).told).toMatchObject([
      { content: [{ type: 'image', data: 'AAAA', mediaType: 'image/png' }, { text: '{"n":1}' }] },
      { isError: true, content: expect.stringContaining('The disk is full.') },
    ])
  })

  test('a server that dies gives error results, and the run goes on', async () => {
    const dying = await connect(kind, era)
    // Over HTTP, the client does not fail a request whose stream breaks. Only its silence shows.
    const tools = await mcpTools(dying.client, { idleTimeoutMs: kind === 'http' ? 2000 : Infinity })
    const hooks = { onToolProgress: dying.kill }
    const during = await runTurn(tools, calling('hang', {}), { hooks })
    const after = await runTurn(tools, calling('steps', {}))
    await dying.close()
    for (const result of [during, after]) {
      expect(result).toMatchObject({ told: [{ isError: true }], output: 'Done' })
    }
    expect(during.told[0].content).toContain('may have had an effect')
    if (kind === 'stdio') expect(after.told[0].content).toContain('closed, so the call did not run')
  })
})
