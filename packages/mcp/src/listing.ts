import {
  SdkErrorCode,
  specTypeSchemas,
  type StandardSchemaV1,
  type Tool as McpTool,
} from '@modelcontextprotocol/client'
import type { McpClient } from './client.js'

/** As many as the client reads by default. */
const MAX_PAGES = 64

/** A server's tool, and what is wrong with it if it breaks the protocol. */
export interface ListedTool {
  tool: McpTool
  flaw?: string | undefined
}

interface Page {
  tools?: unknown
  nextCursor?: unknown
}

const UNCHECKED_PAGE: StandardSchemaV1<unknown, Page> = {
  '~standard': { version: 1, vendor: 'forerun', validate: (value) => ({ value: value as Page }) },
}

/** Every tool of a server, by name. A list that changes between pages can name one twice. */
export async function listTools(
  client: McpClient,
  signal: AbortSignal | undefined,
): Promise<Map<string, ListedTool>> {
  let listed: ListedTool[] | undefined
  try {
    // Without a cursor, the client walks every page.
    listed = (await client.listTools(undefined, { signal })).tools.map((tool) => ({ tool }))
  } catch (error) {
    // The client refuses the whole list over one tool that breaks the protocol.
    const isRefused =
      error instanceof Error && 'code' in error && error.code === SdkErrorCode.InvalidResult
    listed = isRefused ? await listOneByOne(client, signal) : undefined
    if (!listed) throw error
  }
  return new Map(listed.map((entry) => [entry.tool.name, entry]))
}

/** Gives nothing if the list itself is broken or endless. */
async function listOneByOne(
  client: McpClient,
  signal: AbortSignal | undefined,
): Promise<ListedTool[] | undefined> {
  const pages: unknown[][] = []
  let params = {}
  while (client.request && pages.length < MAX_PAGES) {
    const page = await client.request({ method: 'tools/list', params }, UNCHECKED_PAGE, { signal })
    if (!Array.isArray(page.tools)) break
    pages.push(page.tools)
    if (typeof page.nextCursor !== 'string') return pages.flat().map(check)
    params = { cursor: page.nextCursor }
  }
  return undefined
}

function check(entry: unknown, index: number): ListedTool {
  const checked = specTypeSchemas.Tool['~standard'].validate(entry)
  if (!checked.issues) return { tool: checked.value }
  const { name } = (entry ?? {}) as { name?: unknown }
  const flaws = checked.issues.map(({ path = [], message }) => {
    const place = path.map((step) => String(typeof step === 'object' ? step.key : step))
    return `${place.join('.')}: ${message}`
  })
  return {
    // A stand-in, so that options can name it and a `filter` function can read it.
    tool: {
      name: typeof name === 'string' ? name : `#${index + 1}`,
      inputSchema: { type: 'object' },
    },
    flaw: `It is not a valid MCP tool. ${flaws.join('; ')}`,
  }
}
