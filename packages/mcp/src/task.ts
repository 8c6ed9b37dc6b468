import type { CallToolResult } from '@modelcontextprotocol/client'
import type { Task, TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks'
import type { McpProgress } from './progress.js'

/** Polls a task to its end, and gives its result. If it gives up sooner, it cancels the task. */
export async function followTask(
  tasks: TasksClientExtension,
  task: Task,
  signal: AbortSignal,
  onProgress: (progress: McpProgress) => void,
): Promise<CallToolResult> {
  let last: McpProgress = { progress: 0 }

  function onUpdate({ status, statusMessage: message }: Task): void {
    if (status === 'input_required') {
      throw new Error('The task asked for input, which mcpTools cannot give, so it was cancelled.')
    }
    // Every poll repeats the latest message.
    if (status === 'failed' || !message || message === last.message) return
    last = { progress: last.progress + 1, message }
    onProgress(last)
  }

  let ended
  try {
    if (task.status === 'working') onUpdate(task)
    ended = await tasks.waitFor(task.taskId, { signal, onUpdate })
  } catch (error) {
    // To stop polling would leave the task working. A failure to cancel has nobody left to hear it.
    tasks.cancel(task.taskId).catch(() => undefined)
    throw error
  }
  if (ended.status === 'failed') throw new Error(ended.error.message, { cause: ended.error })
  if (ended.status === 'cancelled') throw new Error('The task was cancelled on the server.')
  // The extension has checked that this is a tool's result, but fills in no defaults.
  return { content: [], ...ended.result }
}
