import {
  defineTool,
  messageOf,
  type Early,
  type JsonObject,
  type Tool,
} from '@forerun/tool-context'
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/client'
import { callServer, type Route } from './call.js'
import type { McpClient } from './client.js'
import { errorText, toModelOutput } from './content.js'
import { listTools, type ListedTool } from './listing.js'
import { safeNames } from './names.js'
import {
  isReadOnly,
  misuse,
  readChoices,
  type McpToolOptions,
  type McpToolsOptions,
} from './options.js'
import { inSession } from './session.js'
import { isToolForModel } from './visibility.js'

type ServerTool<Context> = Tool<Context, Record<string, unknown>, CallToolResult>

/** Gives the tools of a connected MCP server. Their results, as hooks see them, are the server's. */
export async function mcpTools<Context = unknown>(
  client: McpClient,
  options: McpToolsOptions<Context> = {},
): Promise<Tool<Context, Record<string, unknown>, CallToolResult>[]> {
  const { prefix = '', tasks, idleTimeoutMs, onUnusableTool = warn, signal } = options
  if (idleTimeoutMs !== undefined && !(idleTimeoutMs > 0)) {
    throw misuse(`idleTimeoutMs must be above 0, not ${idleTimeoutMs}.`)
  }
  checkClient(client, tasks)

  const listed = await inSession(client, () => listTools(client, signal))
  const { isKept, optionsOf } = readChoices(options, new Set(listed.keys()))
  const kept = [...listed.values()].filter(({ tool }) => isKept(tool))
  const nameOf = safeNames(kept.map(({ tool }) => prefix + tool.name))
  const tools: ServerTool<Context>[] = []
  for (const entry of kept) {
    const { tool } = entry
    if (!isToolForModel(tool)) continue
    const own = { name: nameOf(prefix + tool.name), ...optionsOf(tool) }
    const route = {
      client,
      tasks,
      idleTimeoutMs,
      timeoutMs: own.timeoutMs,
      isReadOnly: isReadOnly(tool),
    }
    const defined = protocolFlaw(entry) ?? defineIfUsable(tool, own, route)
    if (defined instanceof Error) onUnusableTool({ name: tool.name, error: defined })
    else tools.push(defined)
  }
  return tools
}

function checkClient(client: McpClient, tasks: Route['tasks']): void {
  // Version 1 takes a call's options in another place, and lists only the first page.
  if ('getServerVersion' in client && !('getProtocolEra' in client)) {
    throw misuse(
      'this is a client of @modelcontextprotocol/sdk 1. Use the Client of @modelcontextprotocol/client 2, which also talks to older servers.',
    )
  }
  try {
    if (!tasks || tasks.client === client) return
  } catch {
    // The getter throws for an extension that no client was made with.
  }
  throw misuse(
    'tasks must be the extension that this client was made with, in { extensions: [tasks] }.',
  )
}

function protocolFlaw({ tool, flaw }: ListedTool): Error | undefined {
  if (flaw) return new Error(flaw)
  if (tool.execution?.taskSupport !== 'required') return undefined
  return new Error('It runs only as a task of protocol 2025-11-25, which the MCP client lacks.')
}

/** Gives the error if the server's schema is at fault, and throws it if the app's options are. */
function defineIfUsable<Context>(
  tool: McpTool,
  options: McpToolOptions<Context> & { name: string },
  route: Route,
): ServerTool<Context> | Error {
  try {
    return define(tool, options, route)
  } catch (error) {
    try {
      if (!options.schema) define(tool, { name: options.name }, route)
    } catch (cause) {
      return new Error(messageOf(cause), { cause })
    }
    throw error
  }
}

function define<Context>(
  tool: McpTool,
  options: McpToolOptions<Context> & { name: string },
  route: Route,
): ServerTool<Context> {
  const { schema = tool.inputSchema as JsonObject, early } = options
  // With trigger fields `execute` begins on some of the arguments, but MCP sends them whole.
  const awaited = typeof early === 'object' ? Object.keys(schema.properties ?? {}) : []
  return defineTool<JsonObject, Promise<CallToolResult>, Early, Context>({
    description: tool.description ?? tool.title,
    toModelOutput: (result) => toModelOutput(result, tool),
    ...options,
    schema,
    async execute(args, ctx) {
      for (const field of awaited) await ctx.field(field)
      const result = await callServer(route, { name: tool.name, arguments: { ...args } }, ctx)
      if (result.isError) throw new Error(errorText(result, tool), { cause: result })
      return result
    },
  })
}

function warn({ name, error }: { name: string; error: Error }): void {
  // As JSON, so that a server's text cannot steer the terminal.
  console.warn(
    `Forerun: the MCP tool ${JSON.stringify(name)} was left out: ${JSON.stringify(error.message)}`,
  )
}
