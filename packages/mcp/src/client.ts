import type { Client } from '@modelcontextprotocol/client'

/** The part of a connected client that `mcpTools` uses. */
export type McpClient = Pick<Client, 'listTools' | 'callTool'> &
  Partial<Pick<Client, 'request' | 'notification' | 'transport' | 'use'>>
