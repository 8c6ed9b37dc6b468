import { messageOf, onAbort, type ToolContext } from '@forerun/tool-context'
import {
  ProtocolErrorCode,
  SdkErrorCode,
  type CallToolRequestParams,
  type CallToolResult,
} from '@modelcontextprotocol/client'
import type { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks'
import type { McpClient } from './client.js'
import { IdleTimer, LONGEST_TIMER_MS } from './idle-timer.js'
import { toProgress, type McpProgress } from './progress.js'
import { inSession } from './session.js'
import { followTask } from './task.js'

const DEFAULT_IDLE_MS = 60_000

/** How one tool's calls reach the server. */
export interface Route {
  client: McpClient
  tasks: TasksClientExtension | undefined
  timeoutMs: number | undefined
  idleTimeoutMs: number | undefined
  isReadOnly: boolean
}

/** Calls a tool on the server, and waits for its result, also if that comes through a task. */
export async function callServer(
  { client, tasks, timeoutMs, idleTimeoutMs, isReadOnly }: Route,
  params: CallToolRequestParams,
  ctx: Pick<ToolContext, 'signal' | 'sendProgress'>,
): Promise<CallToolResult> {
  if ('transport' in client && !client.transport) {
    throw new Error('The connection to the MCP server is closed, so the call did not run.')
  }
  const stop = new AbortController()
  const { signal } = stop
  const unwatch = onAbort(ctx.signal, () => stop.abort(ctx.signal.reason))
  const idleMs = idleTimeoutMs ?? (timeoutMs === undefined ? DEFAULT_IDLE_MS : Infinity)
  const idle = new IdleTimer(client, idleMs, (ms) => {
    stop.abort(
      new Error(`It timed out after ${ms} ms without progress, and may have had an effect.`),
    )
  })

  function onProgress(update: McpProgress): void {
    idle.restart()
    void ctx.sendProgress(toProgress(update))
  }

  async function send(): Promise<CallToolResult> {
    // The client's own timer would count a person's time, and cannot be turned off.
    const options = { signal, timeout: LONGEST_TIMER_MS, onprogress: onProgress }
    if (!tasks) return client.callTool(params, options)
    const outcome = await tasks.callTool(params, options)
    if (outcome.kind === 'result') return outcome.result
    idle.restart(idleTimeoutMs ?? Infinity)
    return followTask(tasks, outcome.task, signal, onProgress)
  }

  try {
    return await inSession(client, send, isReadOnly ? send : refuseInNewSession)
  } catch (error) {
    throw signal.aborted ? signal.reason : explain(error)
  } finally {
    idle.stop()
    unwatch()
  }
}

/** A write may rely on what earlier calls set up, such as the open page or the chosen database. */
function refuseInNewSession(): never {
  throw new Error(
    'The MCP session had expired, so the call did not run. A new session has begun. If the call relies on something that earlier calls opened or selected, do that again. Then repeat the call.',
  )
}

function explain(cause: unknown): unknown {
  if ((cause as { code?: unknown } | undefined)?.code === SdkErrorCode.ConnectionClosed) {
    const message = 'The connection to the MCP server closed, and the call may have had an effect.'
    return new Error(message, { cause })
  }
  if (!isAboutTasks(cause)) return cause
  const message = `The server runs this call as an MCP task, which this client cannot follow. Make the client with { extensions: [tasks], versionNegotiation: { mode: 'auto' } }, where tasks is a TasksClientExtension, and give mcpTools { tasks }. (${messageOf(cause)})`
  return new Error(message, { cause })
}

/** The server found that the client lacks the extension, or sent a task to a plain `callTool`. */
function isAboutTasks(error: unknown): boolean {
  const { code, data } = (error ?? {}) as {
    code?: unknown
    data?: { resultType?: unknown; requiredCapabilities?: { extensions?: object } }
  }
  if (code === SdkErrorCode.UnsupportedResultType) return data?.resultType === 'task'
  return (
    code === ProtocolErrorCode.MissingRequiredClientCapability &&
    Object.hasOwn(data?.requiredCapabilities?.extensions ?? {}, 'io.modelcontextprotocol/tasks')
  )
}
