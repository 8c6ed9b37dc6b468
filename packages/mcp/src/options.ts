import {
  ForerunError,
  type ApprovalContext,
  type Early,
  type JsonObject,
  type ToolDefinition,
} from '@forerun/tool-context'
import type { CallToolResult, Tool as McpTool } from '@modelcontextprotocol/client'
import type { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks'

/** Whether the calls of one tool need approval. */
export type McpApproval<Context> =
  | boolean
  | ((args: Record<string, unknown>, call: ApprovalContext<Context>) => boolean | Promise<boolean>)

type Definition<Context> = ToolDefinition<JsonObject, Early, Promise<CallToolResult>, Context>

/** What can be set for one tool: every option of `defineTool` except `execute`. */
export type McpToolOptions<Context = unknown> = {
  // `Partial<Omit<…>>` would make the compiler compare definitions over every schema, and give up.
  [Key in Exclude<keyof Definition<unknown>, 'execute'>]?: Definition<Context>[Key]
}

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
  needsApproval?:
    boolean | readonly string[] | ((tool: McpTool) => McpApproval<Context>) | undefined
  /** All tools or the named ones stay out of the runner's requests until the model finds them. */
  defer?: boolean | readonly string[] | undefined
  /** The limit for one call, whatever progress it reports. */
  timeoutMs?: number | undefined
  /**
   * How long a call may go without progress, not counting a person's time at the server's
   * question. The default is 60 s, unless the tool has a `timeoutMs`
   * or the call has become a task.
   */
  idleTimeoutMs?: number | undefined
  /** Options for single tools, by name or from a function. They win over the options for all. */
  toolOptions?:
    | Readonly<Record<string, McpToolOptions<Context>>>
    | ((tool: McpTool) => McpToolOptions<Context> | undefined)
    | undefined
  /** The extension that the client was made with. A call then follows a task that it is given. */
  tasks?: TasksClientExtension | undefined
  /** Told of each tool that is left out because it cannot be used. The default is `console.warn`. */
  onUnusableTool?: ((unusable: { name: string; error: Error }) => void) | undefined
  /** Aborts the listing of the tools. */
  signal?: AbortSignal | undefined
}

/** What the options say of each of a server's tools. */
interface Choices<Context> {
  isKept: (tool: McpTool) => boolean
  optionsOf: (tool: McpTool) => McpToolOptions<Context>
}

/** Checks the options against the names that the server listed. */
export function readChoices<Context>(
  options: McpToolsOptions<Context>,
  listed: ReadonlySet<string>,
): Choices<Context> {
  const { filter = true, early = [], needsApproval = false, timeoutMs, toolOptions = {} } = options
  const isKept = typeof filter === 'function' ? filter : named('filter', filter, listed)
  const isEarly = early === 'read-only' ? isReadOnly : named('early', early, listed)
  const approvalOf =
    typeof needsApproval === 'function'
      ? needsApproval
      : named('needsApproval', needsApproval, listed)
  const isDeferred = named('defer', options.defer ?? false, listed)
  if (typeof early === 'boolean') throw misuse(`early takes tool names, or 'read-only'.`)
  const ownOf = typeof toolOptions === 'function' ? toolOptions : byName(toolOptions, listed)
  return {
    isKept,
    optionsOf(tool) {
      // An `undefined` must not take away the approval that was asked for all tools.
      const own = Object.entries<unknown>(ownOf(tool) ?? {}).filter(([, set]) => set !== undefined)
      const shared = {
        early: isEarly(tool),
        needsApproval: approvalOf(tool),
        defer: isDeferred(tool),
        timeoutMs,
      }
      const chosen: McpToolOptions<Context> = { ...shared, ...Object.fromEntries(own) }
      // Two edits of one file at once would lose one, and few servers guard against that.
      const mayOverlap = isReadOnly(tool) || Boolean(chosen.early) || Boolean(chosen.background)
      return { sequential: !mayOverlap, ...chosen }
    },
  }
}

/** The error for a mistake in how `mcpTools` was called. */
export function misuse(problem: string): ForerunError {
  return new ForerunError('invalid_definition', `mcpTools: ${problem}`)
}

/** Whether the server says that a tool changes nothing. */
export function isReadOnly(tool: McpTool): boolean {
  return tool.annotations?.readOnlyHint === true
}

function byName<Value>(
  values: Readonly<Record<string, Value>>,
  listed: ReadonlySet<string>,
): (tool: McpTool) => Value | undefined {
  const isNamed = named('toolOptions', Object.keys(values), listed)
  return (tool) => (isNamed(tool) ? values[tool.name] : undefined)
}

/** A misspelt name is refused, or a tool that was meant to need approval would run without it. */
function named(
  option: string,
  names: boolean | readonly string[],
  listed: ReadonlySet<string>,
): (tool: McpTool) => boolean {
  if (typeof names === 'boolean') return () => names
  if (typeof names === 'string') throw misuse(`${option} takes an array of tool names.`)
  const unknown = names.find((name) => !listed.has(name))
  if (unknown !== undefined) {
    const known = [...listed].join(', ') || 'none'
    throw misuse(`${option} names "${unknown}", which the server lacks. Its tools are: ${known}.`)
  }
  return (tool) => names.includes(tool.name)
}
