import type { WorkflowHandle } from '@temporalio/client'
import { ARGS_QUERY, type Excerpt } from './protocol.js'
import type { DurablePendingCall } from './workflow/definitions.js'

/** Gives a workflow's pending calls with their arguments, also those too large for `pendingQuery`. */
export async function listPending(
  handle: Pick<WorkflowHandle, 'query'>,
): Promise<DurablePendingCall[]> {
  const calls = []
  for (const listed of await handle.query<DurablePendingCall[]>('forerun.pending')) {
    const { argsOmitted, ...call } = listed
    if (!argsOmitted) {
      calls.push(call)
      continue
    }
    const args = await readArgs(handle, call)
    if (args !== undefined) calls.push({ ...call, args })
  }
  return calls
}

/** Gives nothing if the call is decided meanwhile. */
async function readArgs(
  handle: Pick<WorkflowHandle, 'query'>,
  { runId, callId }: DurablePendingCall,
): Promise<unknown> {
  let text = ''
  for (;;) {
    const address = { runId, callId }
    const excerpt = await handle.query<Excerpt | undefined, unknown[]>(
      ARGS_QUERY,
      address,
      text.length,
    )
    if (!excerpt) return undefined
    text += excerpt.text
    if (text.length >= excerpt.length) return JSON.parse(text)
  }
}
