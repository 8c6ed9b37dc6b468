import { mcpTools } from '@forerun/mcp'
import { Client, InMemoryTransport } from '@modelcontextprotocol/client'
import { Server } from '@modelcontextprotocol/server'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { calling, runTurn } from './helpers.js'

async function serve(tools, handle = ({ name }) => ({ content: [{ type: 'text', text: name }] })) {
  const server = new Server({ name: 'test', version: '1.0.0' }, { capabilities: { tools: {} } })
  server.setRequestHandler('tools/list', () => ({
    tools: tools.map((tool) => ({
      inputSchema: { type: 'object' },
      ...(tool.name ? tool : { name: tool }),
    })),
  }))
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => handle(params, mcpReq))
  const [near, far] = InMemoryTransport.createLinkedPair()
  await server.connect(far)
  const client = new Client({ name: 'test', version: '1.0.0' })
  await client.connect(near)
  onTestFinished(() => client.close())
  return client
}
const namesOf = (tools) => tools.map(({ name }) => name)
const text = (value) => ({ type: 'text', text: value })

describe('options', () => {
  const listed = [{ name: 'read', annotations: { readOnlyHint: true } }, 'write']
  const both = { toolCalls: [{ toolName: 'x_read' }, { toolName: 'x_write' }] }

  test.each([
    [undefined, [false, false]],
    ['read-only', [true, false]],
    [
      ['read', 'write'],
      [true, true],
    ],
  ])('early: %j', async (early, expected) => {
    const starts = []
    const tools = await mcpTools(await serve(listed), { early, prefix: 'x_' })
    const { told } = await runTurn(tools, both, {
      hooks: { onToolStart: (event) => starts.push(event.early) },
    })
    expect(starts).toEqual(expected)
    expect(told.map(({ content }) => content)).toEqual(['read', 'write'])
  })

  test.each([
    [true, []],
    [['write'], ['read']],
    [(tool) => !tool.annotations?.readOnlyHint, ['read']],
    [
      () =>
        (_args, { toolName }) =>
          toolName === 'x_read',
      ['write'],
    ],
  ])('needsApproval %# keeps a call from the server', async (needsApproval, expected) => {
    const handle = vi.fn(() => ({ content: [] }))
    const options = { needsApproval, early: ['read', 'write'], prefix: 'x_' }
    const { status } = await runTurn(await mcpTools(await serve(listed, handle), options), both)
    expect(status).toBe('paused')
    expect(handle.mock.calls.map(([{ name }]) => name)).toEqual(expected)
  })

  test.each([[['write']], [({ name }) => name !== 'read']])('filter %#', async (filter) => {
    expect(namesOf(await mcpTools(await serve(listed), { filter }))).toEqual(['write'])
  })

  test.each([
    [
      { needsApproval: ['wirte'] },
      'names "wirte", which the server lacks. Its tools are: read, write.',
    ],
    [{ filter: ['x'] }, 'filter names "x"'],
    [{ early: 'read' }, 'early takes an array of tool names'],
    [{ early: true }, `early takes tool names, or 'read-only'`],
    [{ idleTimeoutMs: 0 }, 'idleTimeoutMs must be above 0'],
  ])('%j is refused', async (options, message) => {
    await expect(mcpTools(await serve(listed), options)).rejects.toThrow(message)
  })
})

test('names are made safe and distinct, in any order, and still reach their tools', async () => {
  const long = 'x'.repeat(70)
  const names = ['a.b', 'a_b', 'a/b', 'files.read', '3d', '天気', '時間', `${long}1`, `${long}2`]
  const tools = await mcpTools(await serve([...names, 'a_b']))
  const safe = namesOf(tools)
  for (const name of safe) expect(name).toMatch(/^[A-Za-z_][\w-]{0,63}$/)
  expect(safe).toEqual(expect.arrayContaining(['a_b', 'files_read', '_3d']))
  expect(namesOf(await mcpTools(await serve(names.toReversed())))).toEqual(safe.toReversed())
  const { told } = await runTurn(tools, { toolCalls: safe.map((toolName) => ({ toolName })) })
  expect(told.map(({ content }) => content)).toEqual(names)
})

test('the schema and description pass through, and bad arguments never reach the server', async () => {
  const inputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
  const handle = vi.fn(() => ({ content: [] }))
  const tools = await mcpTools(
    await serve([{ name: 't', description: 'Counts.', inputSchema }], handle),
  )
  expect(tools).toMatchObject([{ description: 'Counts.', jsonSchema: inputSchema }])
  const { told } = await runTurn(tools, calling('t', { n: 'one' }, { n: 1 }))
  expect(told[0].content).toContain('do not fit the schema')
  expect(handle.mock.calls.map(([params]) => params.arguments)).toEqual([{ n: 1 }])
})

test.each([
  [{ content: [text('a'), text('b')] }, 'a\nb'],
  [{ content: [] }, '(no output)'],
  [{ content: [], structuredContent: { n: 1 } }, '{"n":1}'],
  [{ content: [text('{ "n": 1 }')], structuredContent: { n: 1 } }, '{ "n": 1 }'],
  [{ content: [text('One row.')], structuredContent: { n: 1 } }, 'One row.\n{"n":1}'],
  [{ content: [text('No such row.')], isError: true }, 'Tool "t" failed: No such row.'],
  [
    { content: [], isError: true },
    'Tool "t" failed: The server reported an error, and gave no reason.',
  ],
  [
    { content: [{ type: 'audio', data: 'AAAA', mimeType: 'audio/wav' }] },
    '[audio of type audio/wav, which cannot be shown]',
  ],
  [
    { content: [{ type: 'image', data: 'AAAA', mimeType: 'image/svg+xml' }] },
    '[image of type image/svg+xml, which cannot be shown]',
  ],
  [{ content: [{ type: 'resource_link', uri: 'x://a', name: 'A' }] }, '[resource x://a] A'],
  [
    { content: [{ type: 'resource', resource: { uri: 'x://a', text: 'Hi' } }] },
    '[resource x://a]\nHi',
  ],
  [
    {
      content: [
        text(''),
        { type: 'resource', resource: { uri: 'x://a', blob: 'AAAA', mimeType: 'image/png' } },
      ],
    },
    [{ type: 'image', data: 'AAAA', mediaType: 'image/png' }],
  ],
])('the model is told of %j', async (result, expected) => {
  const { told } = await runTurn(await mcpTools(await serve(['t'], () => result)), calling('t', {}))
  expect(told[0].content).toEqual(expected)
  expect(told[0].isError).toBe(result.isError)
})

test.each([
  ['progress keeps a long request alive', {}, 50_000, 'done'],
  ['silence ends it', {}, 70_000, 'without progress, and may have had an effect'],
  ['timeoutMs lifts the limit on silence', { timeoutMs: 300_000 }, 70_000, 'done'],
  [
    'progress does not stretch timeoutMs',
    { timeoutMs: 120_000 },
    50_000,
    'timed out after 120000 ms',
  ],
])('%s', async (_, options, pause, expected) => {
  const client = await serve(['t'], async (_params, { notify, _meta: { progressToken } }) => {
    for (const progress of [1, 2, 3]) {
      await new Promise((resolve) => setTimeout(resolve, pause))
      await notify({ method: 'notifications/progress', params: { progressToken, progress } })
    }
    return { content: [text('done')] }
  })
  const tools = await mcpTools(client, options)
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const running = runTurn(tools, calling('t', {}))
  await vi.advanceTimersByTimeAsync(250_000)
  expect((await running).told[0].content).toContain(expected)
})
