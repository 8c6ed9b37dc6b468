import { EventType, type AGUIEvent, type ToolMessage } from '@ag-ui/core'
import { activityEnded } from '../activity.js'
import { endedIn, isOuter } from '../request.js'
import type { ClientThread } from './client-thread.js'
import type { Pauses } from './pauses.js'

const NEVER_APPROVED = 'The call did not run: it was never approved.'

/**
 * A page that was reloaded has lost its interrupts, and goes on with a new message. If their pause
 * still waits, it is removed, so that its calls never run. This ends them, and gives their results.
 */
export async function* withdrawPause(
  { messages, sealer }: ClientThread,
  pauses: Pauses,
): AsyncGenerator<AGUIEvent, ToolMessage[]> {
  const turn = messages.filter(isOuter).findLast((message) => message.role === 'assistant')
  const ended = endedIn(messages)
  const isWithdrawn = new Map<string, boolean>()
  const results: ToolMessage[] = []
  for (const call of turn?.toolCalls ?? []) {
    const key = ended.has(call.id) ? undefined : (await sealer.open(call)).pause?.key
    if (key === undefined) continue
    if (!isWithdrawn.has(key)) isWithdrawn.set(key, await pauses.withdraw(key))
    if (!isWithdrawn.get(key)) continue

    const id = crypto.randomUUID()
    const metadata = { forerun: { status: 'denied', code: 'denied' } }
    const result = { toolCallId: call.id, content: NEVER_APPROVED, metadata }
    results.push({ id, role: 'tool', ...result })
    yield activityEnded(call.id, 'denied')
    yield { type: EventType.TOOL_CALL_RESULT, messageId: id, ...result }
  }
  return results
}
