import { serveTools } from '@forerun/mcp'
import type { Tool } from '@forerun/tool-context'
import type { McpServer } from '@modelcontextprotocol/server'
import { expectTypeOf } from 'vitest'

declare const server: McpServer
declare const search: Tool<unknown, { query: string }, string[]>
declare const refund: Tool<{ user: string }, { order: number }, void>

serveTools(server, [search])
serveTools(server, [search], { context: ({ sessionId }) => expectTypeOf(sessionId).not.toBeAny() })
serveTools(server, [search, refund], { context: { user: 'ada' } })
serveTools(server, [search, refund], {
  context: ({ http }) => ({ user: http?.authInfo?.clientId ?? 'nobody' }),
})
// @ts-expect-error The context is missing.
serveTools(server, [search, refund])
// @ts-expect-error The context is of another type.
serveTools(server, [refund], { context: () => ({ user: 1 }) })
