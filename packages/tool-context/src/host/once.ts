// What a host stores at a pause is only data, so a double click would resume it twice, and pay
// twice. Within a process that is refused here. Across processes, both get one idempotency key.

import { ForerunError } from '../errors.js'
import type { ScheduledCall } from '../turn/scheduled-call.js'

/** How many calls are remembered. A second click does not come that much later. */
const REMEMBERED = 100_000
/** A shorter id was written by hand, as in a test, and may well come again with other tools. */
const UNIQUE_LENGTH = 16

const ofProcess = new Set<string>()
const byTool = new WeakMap<object, Set<string>>()

/** Fails a call that is about to be confirmed, if it has been taken up from this pause before. */
export function confirmOnce(call: ScheduledCall, pauseId: string): void {
  const { tool, idempotencyKey: key } = call
  if (tool.idempotent || call.hasOutcome) return
  const confirmed = pauseId.length >= UNIQUE_LENGTH ? ofProcess : rememberedFor(tool.jsonSchema)
  if (confirmed.has(key)) {
    const message =
      'The call did not run again: its approval has been used before, and it may have had its effect then. Do not repeat it.'
    void call.fail(new ForerunError('invalid_state', message))
  }
  confirmed.add(key)
  for (const oldest of confirmed) {
    if (confirmed.size <= REMEMBERED) break
    confirmed.delete(oldest)
  }
}

function rememberedFor(tool: object): Set<string> {
  const confirmed = byTool.get(tool) ?? new Set()
  byTool.set(tool, confirmed)
  return confirmed
}
