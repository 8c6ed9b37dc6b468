import type { CallEnd } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import { callAt, type CallKey, type Change } from './changes.js'
import type { Ledger } from './ledger.js'

/** The change that puts a call's end in the state. */
export function resultChange(ledger: Ledger, key: CallKey, end: CallEnd): Change {
  const { open, written } = callAt(ledger.saved, key)
  const { status, error, attempts, confirmedAt, endedAt, headStartMs } = end
  const at = (time: number) => ledger.elapsed(time)
  const record = {
    callId: key.callId,
    toolName: written.toolName,
    args: copy(written.args),
    status,
    ...(error?.code === 'rejected' && { rejected: true as const }),
    attempts: attempts.length,
    headStartMs,
    turn: key.turn,
    times: {
      calledAt: open.calledAt,
      ...(confirmedAt !== undefined && { confirmedAt: at(confirmedAt) }),
      endedAt: at(endedAt),
      attempts: attempts.map((a) => ({ ...a, startedAt: at(a.startedAt), endedAt: at(a.endedAt) })),
    },
  }
  return { type: 'result', message: end.message, record }
}
