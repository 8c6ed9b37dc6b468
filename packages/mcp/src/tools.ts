import {
  defineTool,
  ForerunError,
  type ApprovalContext,
  type JsonObject,
  type Tool,
} from '@forerun/tool-context'
import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client'
import { errorText, toModelOutput } from './content.js'
import { safeNames } from './names.js'

const DEFAULT_IDLE_MS = 60_000
/** `setTimeout` takes anything longer for 1 ms. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** What a server's progress notification becomes. */
export interface McpProgress {
  progress: number
  total?: number
  message?: string
}

type Args = Record<string, unknown>
type Approval<Context> =
  boolean | ((args: Args, call: ApprovalContext<Context>) => boolean | Promise<boolean>)

/** The options of `mcpTools`. Names in them are the server's own, without the prefix. */
export interface McpToolsOptions<Context = unknown> {
  /** Put before each name as it is, such as `github_`. */
  prefix?: string | undefined
  /** The tools to keep. The default is all. */
  filter?: readonly string[] | ((tool: McpTool) => boolean) | undefined
  /**
   * The tools that may start at their own call's end, before it is confirmed. You promise that they
   * are safe to throw away and to repeat. `'read-only'` trusts the server's `readOnlyHint`.
   */
  early?: readonly string[] | 'read-only' | undefined
  /** All tools, the named ones, or a function that gives each tool's own `needsApproval`. */
  needsApproval?: boolean | readonly string[] | ((tool: McpTool) => Approval<Context>) | undefined
  /** The limit for one call, whatever progress it reports. */
  timeoutMs?: number | undefined
  /** How long a call may go without progress. The default is 60 s, unless `timeoutMs` is set. */
  idleTimeoutMs?: number | undefined
  /** Aborts the listing of the tools. */
  signal?: AbortSignal | undefined
}

/** Gives the tools of a connected MCP server. Their results, as hooks see them, are the server's. */
export async function mcpTools<Context = unknown>(
  client: Pick<Client, 'listTools' | 'callTool'>,
  options: McpToolsOptions<Context> = {},
): Promise<Tool<Context, Args, CallToolResult>[]> {
  const { prefix = '', filter, early = [], needsApproval = false, timeoutMs, signal } = options
  const { idleTimeoutMs = timeoutMs === undefined ? DEFAULT_IDLE_MS : Infinity } = options
  if (!(idleTimeoutMs > 0)) throw misuse(`idleTimeoutMs must be above 0, not ${idleTimeoutMs}.`)

  // Without a cursor, the client walks every page.
  const { tools } = await client.listTools(undefined, { signal })
  // A list that changes between pages can name a tool twice.
  const listed = new Map(tools.map((tool) => [tool.name, tool]))
  const isKept = typeof filter === 'function' ? filter : named('filter', filter ?? true, listed)
  const isEarly = early === 'read-only' ? isReadOnly : named('early', early, listed)
  const approvalOf =
    typeof needsApproval === 'function'
      ? needsApproval
      : named('needsApproval', needsApproval, listed)
  if (typeof early === 'boolean') throw misuse(`early takes tool names, or 'read-only'.`)

  const kept = [...listed.values()].filter((tool) => isKept(tool))
  const nameOf = safeNames(kept.map(({ name }) => prefix + name))
  return kept.map((tool) =>
    defineTool<JsonObject, Promise<CallToolResult>, boolean, Context>({
      name: nameOf(prefix + tool.name),
      description: tool.description ?? tool.title,
      schema: tool.inputSchema as JsonObject,
      early: isEarly(tool),
      needsApproval: approvalOf(tool),
      timeoutMs,
      toModelOutput,
      async execute(args, ctx) {
        const result = await client.callTool(
          { name: tool.name, arguments: { ...args } },
          {
            signal: ctx.signal,
            timeout: Math.min(idleTimeoutMs, LONGEST_TIMER_MS),
            resetTimeoutOnProgress: true,
            onprogress: (update) => void ctx.sendProgress(toProgress(update)),
          },
        )
        if (result.isError) throw new Error(errorText(result), { cause: result })
        return result
      },
    }),
  )
}

function toProgress({ progress, total, message }: McpProgress): McpProgress {
  return {
    progress,
    ...(total !== undefined && { total }),
    ...(message !== undefined && { message }),
  }
}

function isReadOnly(tool: McpTool): boolean {
  return tool.annotations?.readOnlyHint === true
}

/** A misspelt name is refused, or a tool that was meant to need approval would run without it. */
function named(
  option: string,
  names: boolean | readonly string[],
  listed: Map<string, McpTool>,
): (tool: McpTool) => boolean {
  if (typeof names === 'boolean') return () => names
  if (typeof names === 'string') throw misuse(`${option} takes an array of tool names.`)
  const unknown = names.find((name) => !listed.has(name))
  if (unknown !== undefined) {
    const known = [...listed.keys()].join(', ') || 'none'
    throw misuse(`${option} names "${unknown}", which the server lacks. Its tools are: ${known}.`)
  }
  return (tool) => names.includes(tool.name)
}

function misuse(problem: string): ForerunError {
  return new ForerunError('invalid_definition', `mcpTools: ${problem}`)
}
