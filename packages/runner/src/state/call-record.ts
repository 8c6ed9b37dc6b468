import type { CallEnd } from '@forerun/tool-context'
import { copy, type ScheduledCall } from '@forerun/tool-context/internal'
import { keyOf, turnOf } from '../scope/run-scope.js'
import type { Change } from './changes.js'
import { callAt, type CallKey } from './lookups.js'
import type { Ledger } from './ledger.js'

/** Puts the call's result in the state the moment that it ends. */
export function recordEnd(call: ScheduledCall): void {
  const { ledger } = turnOf(call).run
  void call.ended.then((end) => ledger.apply(resultChange(ledger, keyOf(call), end)))
}

function resultChange(ledger: Ledger, key: CallKey, end: CallEnd): Change {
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
      attempts: attempts.map(({ startedAt, endedAt, discarded }) => ({
        startedAt: at(startedAt),
        endedAt: at(endedAt),
        ...(discarded !== undefined && { discarded }),
      })),
    },
  }
  return { type: 'result', message: end.message, record }
}
