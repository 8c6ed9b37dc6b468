import { mcpTools } from '@forerun/mcp'
import { expect, test, vi } from 'vitest'
import { runTurn } from './helpers.js'
import { serve } from './in-memory.js'

const own = { name: 'c', description: 'Mine.', sequential: true, timeoutMs: 5, coerce: false }

test.each([[{ a: own }], [({ name }) => (name === 'a' ? own : undefined)]])(
  `a tool's own options win over those for all: %#`,
  async (toolOptions) => {
    const client = await serve(['a', 'constructor'])
    const tools = await mcpTools(client, { prefix: 'x_', timeoutMs: 100, toolOptions })

    expect(tools).toMatchObject([own, { name: 'x_constructor', timeoutMs: 100 }])
  },
)

test('an undefined option does not take away approval', async () => {
  const options = { needsApproval: true, toolOptions: { a: { needsApproval: undefined } } }
  expect(await mcpTools(await serve(['a']), options)).toMatchObject([{ needsApproval: true }])
})

test.each([
  [{ b: {} }, 'toolOptions names "b", which the server lacks'],
  [{ a: { timeoutMs: -1 } }, 'timeoutMs -1'],
  [{ a: { requireApproval: true } }, 'Its name is needsApproval'],
  [{ a: { schema: { type: 'string' } } }, 'schema of tool "a"'],
])('the mistake %j is thrown, and does not drop the tool', async (toolOptions, message) => {
  await expect(mcpTools(await serve(['a']), { toolOptions })).rejects.toThrow(message)
})

test('a tool with trigger fields sends whole arguments, once, before the turn ends', async () => {
  const inputSchema = { type: 'object', properties: { path: {}, head: {} } }
  const handle = vi.fn(() => ({ content: [] }))
  const onToolStart = vi.fn()
  const tools = await mcpTools(await serve([{ name: 'read', inputSchema }], handle), {
    toolOptions: { read: { early: { triggerFields: ['path'] } } },
  })
  const turn = [
    { type: 'tool-call-start', callId: 'c', toolName: 'read' },
    { type: 'tool-call-delta', callId: 'c', delta: '{"path":"a",' },
    () => vi.waitUntil(() => onToolStart.mock.calls.length > 0),
    { type: 'tool-call-delta', callId: 'c', delta: '"head":3}' },
    () => vi.waitUntil(() => handle.mock.calls.length > 0),
    { type: 'finish', reason: 'tool-calls' },
  ]
  await runTurn(tools, turn, { hooks: { onToolStart } })

  expect(handle.mock.calls.map(([params]) => params.arguments)).toEqual([{ path: 'a', head: 3 }])
})

test.each([
  [true, [true, true]],
  [['b'], [false, true]],
])('defer: %j', async (defer, deferred) => {
  const tools = await mcpTools(await serve(['a', 'b']), { defer })
  expect(tools.map((tool) => tool.defer)).toEqual(deferred)
})
